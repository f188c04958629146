// Copies the rows of a matrix in the order of a permutation.
#pragma once

#include <thrand/detail/algorithms/matrix.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/sampling/gather.hpp>

#include <thrust/iterator/counting_iterator.h>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// The element at a position of the shuffled matrix, counted row by row without padding.
template <class It>
struct shuffled_cell {
  It first;
  const std::int64_t* order;
  divisor columns;
  std::int64_t leading_dimension;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE value_of<It> apply(std::int64_t position) {
    const auto [row, column] = columns.divide(static_cast<std::uint64_t>(position));
    return detail::read_at(first,
                           order[row] * leading_dimension + static_cast<std::int64_t>(column));
  }
};

template <bool InPlace, class Policy, class It, class Out>
void move_rows(Policy& policy, const std::int64_t* order, It first, Out out,
               const matrix_shape& shape, std::int64_t out_leading_dimension) {
  const auto cells = detail::map(
      shuffled_cell<It>{first, order, divisor{static_cast<std::uint64_t>(shape.columns)},
                        shape.leading_dimension},
      detail::make_source(thrust::counting_iterator<std::int64_t>{0}));
  const matrix_shape out_shape{shape.rows, shape.columns, out_leading_dimension};
  if constexpr (InPlace) {
    const scratch<value_of<It>, Policy> dense{policy, shape.size()};
    detail::store(policy, cells, shape.size(), dense.data());
    detail::store_matrix(policy, detail::make_source(dense.data()), out_shape, out);
  } else {
    detail::store_matrix(policy, cells, out_shape, out);
  }
}

// What rows are moved in, where they consist of such.
struct __attribute__((aligned(vector_bytes), may_alias)) row_piece {
  std::uint64_t low, high;
};

template <bool InPlace, class Policy, class Key, class It, class Out>
void shuffle_matrix(Policy& policy, const Key& k, It first, Out out, const matrix_shape& shape,
                    std::int64_t out_leading_dimension) {
  if constexpr (gpu_policy<Policy>) check_on_device<It, Out>();
  if (shape.size() == 0) return;
  in_order ordered{policy};
  ordered.reads(k, first);
  const scratch<std::int64_t, Policy> order{policy, shape.rows};
  detail::store(policy, detail::make_source(make_shuffle_iterator(k, shape.rows)), shape.rows,
                order.data());

  auto from = thrust::try_unwrap_contiguous_iterator(first);
  auto to = thrust::try_unwrap_contiguous_iterator(out);
  using element = value_of<It>;
  if constexpr (plain_pointer<decltype(from)> && std::is_same_v<decltype(to), element*> &&
                packs_into_vectors<element>) {
    constexpr std::int64_t each = vector_bytes / sizeof(element);
    const auto addresses =
        reinterpret_cast<std::uintptr_t>(from) | reinterpret_cast<std::uintptr_t>(to);
    if (addresses % vector_bytes == 0 &&
        (shape.columns | shape.leading_dimension | out_leading_dimension) % each == 0) {
      return detail::move_rows<InPlace>(
          policy, order.data(), reinterpret_cast<const row_piece*>(from),
          reinterpret_cast<row_piece*>(to),
          {shape.rows, shape.columns / each, shape.leading_dimension / each},
          out_leading_dimension / each);
    }
  }
  detail::move_rows<InPlace>(policy, order.data(), from, to, shape, out_leading_dimension);
}

}  // namespace thrand::detail
