#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/algorithms/placement.hpp>
#include <thrand/detail/algorithms/fill_tensor.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand::detail {

// The row-major position of a block's first element.
template <std::size_t Rank>
std::int64_t checked_origin(const axis_sizes<Rank>& block, const placement<Rank>& where) {
  std::int64_t size = 1;
  std::int64_t position = 0;
  for (std::size_t i = 0; i != Rank; ++i) {
    const std::int64_t whole = where.shape.values[i];
    const std::int64_t origin = where.origin.values[i];
    require(whole >= 0, "thrand::fill: the shape has a negative size");
    require(
        whole != 0 || block[i] == 0,
        "thrand::fill: the shape of the whole tensor is missing or empty, so the block sticks out");
    if (origin < 0 || origin > whole - block[i]) {
      throw std::invalid_argument{"thrand::fill: the block sticks out of the tensor on axis " +
                                  std::to_string(i) + ": it has " + std::to_string(block[i]) +
                                  " elements from " + std::to_string(origin) +
                                  ", and the tensor has " + std::to_string(whole)};
    }
    require(whole == 0 || size <= std::numeric_limits<std::int64_t>::max() / whole,
            "thrand::fill: the tensor must have fewer than 2^63 elements");
    size *= max_of<std::int64_t>(whole, 1);
    position = position * whole + (block[i] == 0 ? 0 : origin);
  }
  return position;
}

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_function {
  template <class Policy, detail::any_key Key, class Dist, class Range>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, const Dist& dist,
                  Range&& range) const {
    const auto output = detail::output_tensor<Policy>(std::forward<Range>(range));
    if constexpr (detail::is_mdspan<std::remove_cvref_t<Range>>) {
      // NOLINTNEXTLINE(bugprone-use-after-move): an mdspan was only read
      (*this)(exec, k, dist, range, {output.extents});
    } else if constexpr (detail::range_argument<Range> &&
                         detail::check_fill<Key, Dist, typename decltype(output)::value_type>()) {
      copy(exec, view{make_random_iterator(k, dist), output.cells.size()}, output.cells);
    }
  }

  template <class Policy, detail::any_key Key, class Dist, class Block>
  void operator()(const thrust::execution_policy<Policy>& any, const Key& k, const Dist& dist,
                  Block&& block, const placement<detail::rank_of<Block>>& where) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"fill"};
    const auto output = detail::output_tensor<Policy>(std::forward<Block>(block));
    const auto values = make_random_iterator(k, dist);
    detail::check_in_reach<Policy, std::remove_const_t<decltype(values)>>();
    if constexpr (detail::check_fill<Key, Dist, typename decltype(output)::value_type>() &&
                  detail::check_output<detail::value_of<std::remove_const_t<decltype(values)>>,
                                       decltype(output.cells)>()) {
      const std::int64_t origin = detail::checked_origin(output.extents, where);
      if (output.empty()) return;
      detail::in_order order{exec};
      order.reads(values).writes(output.cells);
      detail::store_block(
          exec, values, detail::rows_of(output, origin, detail::dense_strides(where.shape.values)),
          output.cells.begin());
    }
  }
};

/// fill(exec, key, dist, out) sets element i of a container, span or view to element i of
/// make_random_iterator(key, dist). In a `cuda::std::mdspan` of any layout, i is an element's
/// row-major position.
///
/// fill(exec, key, dist, block, {.shape = {...}, .origin = {...}}) gives a block the values that it
/// would have as that part of a larger tensor.
inline constexpr fill_function fill;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
