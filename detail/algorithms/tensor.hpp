// From an mdspan, the rows of a view, or a plain range, to cells and strides.
#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cuda/mdspan>
#include <cuda/std/array>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class T>
inline constexpr bool is_mdspan = false;
template <class... Argument>
inline constexpr bool is_mdspan<cuda::std::mdspan<Argument...>> = true;

template <class T>
concept tensor_argument = is_mdspan<std::remove_cvref_t<T>> || !not_rows<T>;

// A plain range has one axis.
template <class T>
inline constexpr std::size_t rank_of = [] {
  if constexpr (is_mdspan<std::remove_cvref_t<T>>) {
    return std::remove_cvref_t<T>::rank();
  } else {
    return not_rows<T> ? 1 : 2;
  }
}();

template <std::size_t Rank>
using axis_sizes = cuda::std::array<std::int64_t, Rank>;

// The strides of a row-major tensor whose size fits.
template <std::size_t Rank>
axis_sizes<Rank> dense_strides(const axis_sizes<Rank>& extents) {
  axis_sizes<Rank> strides{};
  std::uint64_t stride = 1;
  for (std::size_t i = Rank; i-- != 0; stride *= static_cast<std::uint64_t>(extents[i])) {
    strides[i] = static_cast<std::int64_t>(stride);
  }
  return strides;
}

// Element (i, j, ...) is cells[start + i * strides[0] + j * strides[1] + ...]. With IsDense, the
// last stride is known to be 1.
template <class View, std::size_t Rank, bool IsDense>
struct tensor {
  using value_type = typename View::value_type;
  static constexpr bool is_dense = IsDense;

  View cells;
  axis_sizes<Rank> extents;
  axis_sizes<Rank> strides = dense_strides(extents);
  std::int64_t start = 0;

  [[nodiscard]] bool empty() const {
    return std::find(extents.begin(), extents.end(), 0) != extents.end();
  }

  // An output must not have two elements in one cell. This is the standard's rule for strides.
  void require_distinct() const {
    for (std::size_t i = 0; i != Rank && !empty(); ++i) {
      std::int64_t reach = 0;
      for (std::size_t j = 0; j != Rank; ++j) {
        if (j != i && std::abs(strides[j]) <= std::abs(strides[i]))
          reach += std::abs(strides[j]) * (extents[j] - 1);
      }
      require(extents[i] == 1 || std::abs(strides[i]) > reach,
              "thrand: the strides of the output let its elements overlap");
    }
  }
};

// Whether an accessor does no more than index a pointer.
template <class Accessor>
inline constexpr bool only_indexes = false;
template <class T>
inline constexpr bool only_indexes<cuda::std::default_accessor<T>> = true;
template <class Inner>
inline constexpr bool only_indexes<cuda::restrict_accessor<Inner>> = only_indexes<Inner>;
#if CCCL_VERSION >= 3001000
template <class Inner>
inline constexpr bool only_indexes<cuda::device_accessor<Inner>> = only_indexes<Inner>;
template <class Inner>
inline constexpr bool only_indexes<cuda::managed_accessor<Inner>> = only_indexes<Inner>;
#endif

// The element of any mdspan at a row-major position.
template <class Mdspan>
struct element_at {
  Mdspan span;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE typename Mdspan::reference operator()(std::int64_t position) const {
    cuda::std::array<typename Mdspan::index_type, Mdspan::rank()> index{};
    for (std::size_t i = Mdspan::rank(); i-- != 0;) {
      const auto extent = static_cast<std::int64_t>(span.extent(i));
      index[i] = static_cast<typename Mdspan::index_type>(position % extent);
      position /= extent;
    }
    return span[index];
  }
};

inline namespace THRAND_DETAIL_BACKEND {

// As for a span, a pointer is taken to be within the policy's reach.
template <class Policy, class Mdspan>
auto tensor_of_mdspan(const Mdspan& span) {
  constexpr std::size_t rank = Mdspan::rank();
  axis_sizes<rank> extents{};
  for (std::size_t i = 0; i != rank; ++i) extents[i] = static_cast<std::int64_t>(span.extent(i));
  if constexpr (Mdspan::is_always_strided() && only_indexes<typename Mdspan::accessor_type>) {
    const auto cells = detail::view_under<Policy>(cuda::std::span<typename Mdspan::element_type>{
        span.data_handle(), static_cast<std::size_t>(span.mapping().required_span_size())});
    constexpr bool is_dense = std::is_same_v<typename Mdspan::layout_type, cuda::std::layout_right>;
    tensor<std::remove_const_t<decltype(cells)>, rank, is_dense> result{cells, extents};
    if constexpr (rank != 0) {
      if (result.empty()) return result;
      for (std::size_t i = 0; i != rank; ++i)
        result.strides[i] = static_cast<std::int64_t>(span.stride(i));
      result.start = static_cast<std::int64_t>(
          cuda::std::apply(span.mapping(), cuda::std::array<typename Mdspan::index_type, rank>{}));
    }
    return result;
  } else {
    using positions = thrust::counting_iterator<std::int64_t, thrust::device_system_tag>;
    using iterator =
        thrust::transform_iterator<element_at<Mdspan>, positions, typename Mdspan::reference,
                                   typename Mdspan::value_type>;
    const view cells{iterator{positions{0}, {span}}, static_cast<std::int64_t>(span.size())};
    return tensor<view<iterator>, rank, true>{cells, extents};
  }
}

template <class Policy, class Tensor>
auto tensor_under(Tensor&& given) {
  if constexpr (is_mdspan<std::remove_cvref_t<Tensor>>) {
    return detail::tensor_of_mdspan<Policy>(given);
  } else if constexpr (not_rows<Tensor>) {
    auto cells = detail::indexed_view<Policy>(std::forward<Tensor>(given));
    return tensor<decltype(cells), 1, true>{cells, {cells.size()}};
  } else {
    auto cells = detail::view_under<Policy>(given.elements());
    return tensor<decltype(cells), 2, true>{cells, {given.size(), given.columns()}};
  }
}

template <class Policy, class Tensor>
auto output_tensor(Tensor&& given) {
  if constexpr (is_mdspan<std::remove_cvref_t<Tensor>>) {
    require(given.empty() || given.is_unique(),
            "thrand: the layout of the output lets its elements overlap");
  }
  const auto output = detail::tensor_under<Policy>(std::forward<Tensor>(given));
  output.require_distinct();
  return output;
}

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
