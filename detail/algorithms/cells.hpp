// A matrix whose elements device code reads or writes one at a time.
#pragma once

#include <thrand/detail/algorithms/tensor.hpp>
#include <thrand/detail/fusion/rows.hpp>

#include <cstddef>
#include <cstdint>

namespace thrand::detail {

template <class It>
struct matrix_cells {
  It first;
  std::int64_t row_stride, column_stride;

  [[nodiscard]] THRAND_DETAIL_INLINE value_of<It> operator()(std::int64_t row,
                                                             std::int64_t column) const {
    return detail::read_at(first, row * row_stride + column * column_stride);
  }

  template <class T>
  THRAND_DETAIL_INLINE void set(std::int64_t row, std::int64_t column, const T& x) const {
    detail::write_at(first, row * row_stride + column * column_stride, x);
  }
};

// A tensor of rank 1 is one row, and stands for any row.
template <class View, std::size_t Rank, bool IsDense>
  requires(Rank == 1 || Rank == 2)
auto cells_of(const tensor<View, Rank, IsDense>& given) {
  auto first = thrust::try_unwrap_contiguous_iterator(given.cells.begin());
  return matrix_cells<decltype(first)>{
      first + static_cast<difference_of<decltype(first)>>(given.start),
      Rank == 2 ? given.strides[0] : 0, given.strides[Rank - 1]};
}

template <class View, std::size_t Rank, bool IsDense>
  requires(Rank == 1 || Rank == 2)
row_extent extent_of(const tensor<View, Rank, IsDense>& given) {
  return {Rank == 2 ? given.extents[0] : 1, given.extents[Rank - 1]};
}

template <class T>
concept matrix_argument = rank_of<T> == 1 || rank_of<T> == 2;

}  // namespace thrand::detail
