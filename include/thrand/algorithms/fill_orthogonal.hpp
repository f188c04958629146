#pragma once

#include <thrand/detail/algorithms/reflections.hpp>
#include <thrand/detail/algorithms/tensor.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// Copies a dense tensor of rank 3 to one with any strides.
template <class T, class Out>
struct place_entry {
  const T* entries;
  divisor middle, inner;
  axis_sizes<3> strides;
  Out out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t number) const {
    const auto [row, k] = inner.divide(static_cast<std::uint64_t>(number));
    const auto [i, j] = middle.divide(row);
    detail::write_at(out,
                     static_cast<std::int64_t>(i) * strides[0] +
                         static_cast<std::int64_t>(j) * strides[1] +
                         static_cast<std::int64_t>(k) * strides[2],
                     entries[number]);
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_orthogonal_function {
  template <class Policy, detail::any_key Key, class Matrix>
  void operator()(const thrust::execution_policy<Policy>& any, const Key& k,
                  Matrix&& matrix) const {
    constexpr std::size_t rank = detail::rank_of<Matrix>;
    const auto output = detail::output_tensor<Policy>(std::forward<Matrix>(matrix));
    using element = typename decltype(output)::value_type;
    if constexpr ((rank != 2 && rank != 3) || !std::is_convertible_v<float, element> ||
                  std::is_integral_v<element>) {
      static_assert(detail::never<Matrix>,
                    "thrand: fill_orthogonal needs a matrix of floating-point numbers, or an "
                    "mdspan of such matrices");
    } else {
      using real_type = std::conditional_t<std::is_same_v<element, double>, double, float>;
      Policy& exec = detail::policy_of(any);
      const detail::trace_range traced{"fill_orthogonal"};
      if (output.empty()) return;
      // The vectors lie along the longer axis.
      const std::size_t along =
          output.extents[rank - 2] > output.extents[rank - 1] ? rank - 2 : rank - 1;
      const std::size_t across = 2 * rank - 3 - along;
      const std::int64_t batch = rank == 3 ? output.extents[0] : 1;
      const std::int64_t count = output.extents[across];
      const std::int64_t length = output.extents[along];
      auto out = output.cells.begin() + output.start;

      detail::in_order order{exec};
      order.reads(k).writes(output.cells);
      detail::with_orthonormal_vectors<real_type>(
          exec, k, batch, count, length, [&](const real_type* vectors) {
            detail::for_each_index(
                exec, batch * count * length,
                detail::place_entry<real_type, decltype(out)>{
                    vectors,
                    {static_cast<std::uint64_t>(count)},
                    {static_cast<std::uint64_t>(length)},
                    {output.strides[0], output.strides[across], output.strides[along]},
                    out});
          });
    }
  }
};

/// fill_orthogonal(exec, key, matrix) draws uniformly among the matrices whose rows are
/// orthonormal, or whose columns are if it has more rows than columns. An mdspan of rank 3 gets an
/// independent matrix for each first index.
inline constexpr fill_orthogonal_function fill_orthogonal;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
