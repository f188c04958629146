#pragma once

#include <thrand/detail/math/table.hpp>

namespace thrand::detail {

// A table's rows where they are stored. A kernel may pass a copy of its own instead.
template <class Table>
struct global_table {
  THRAND_DETAIL_ANY_SPACE
  template <int First, class Word>
  THRAND_DETAIL_INLINE static auto at(const Word& index) {
    return look_up<Table, First, 8>(index);
  }
};

// A function of the float |t|, from 2^FirstExponent up. The exponent and the first three fraction
// bits of t pick a cubic in the distance from the start of its piece.
THRAND_DETAIL_ANY_SPACE
template <class Rows, int FirstExponent, class V>
THRAND_DETAIL_INLINE V piecewise_cubic(const V& t) {
  using format = float_format<float>;
  using word = decltype(to_bits(t));
  constexpr int row_shift = format::fraction - 3;
  constexpr int first_row = format::power(FirstExponent) >> row_shift;

  const word start = to_bits(t) & word{0x7ff00000U};
  const V d = sub(abs(t), from_bits(start));
  const auto row = Rows::template at<first_row>(start >> row_shift);
  return fma(fma(fma(row.column[3], d, row.column[2]), d, row.column[1]), d, row.column[0]);
}

}  // namespace thrand::detail
