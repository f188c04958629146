// The normal quantile over 2 p - 1 is a smooth function of log(4 p (1 - p)): Giles, "Approximating
// the erfinv function" (2011). The pieces and their fits are thrand's own.
#pragma once

#include <thrand/detail/math/table.hpp>
#include <thrand/detail/math/tables/quantile_table.hpp>

#include <type_traits>

namespace thrand::detail {

// 4 p (1 - p)
template <real T>
THRAND_DETAIL_INLINE T spread_of(T p) {
  const T four_p = mul(p, T{4});
  return fma(-four_p, p, four_p);
}

// For p between 0 and 1, given the logarithm of its spread.
template <real T>
THRAND_DETAIL_INLINE T quantile_from_log(T p, T log_spread) {
  using format = float_format<T>;
  using table = std::conditional_t<sizeof(T) == 4, float_quantile_table, double_quantile_table>;
  constexpr int row_shift = format::fraction - 1;
  constexpr int terms = stored_table<table, T, 1>::columns;

  const T t = sub(T{4}, log_spread);
  const auto piece = to_bits(t) >> row_shift;
  const T d = sub(t, from_bits((2 * piece + 1) << (row_shift - 1)));
  const auto& row = table_rows<table, T>()[piece - (format::power(2) >> row_shift)];
  T ratio = row.column[terms - 1];
  THRAND_DETAIL_UNROLL
  for (int j = terms - 2; j >= 0; --j) ratio = fma(ratio, d, row.column[j]);
  return mul(ratio, fma(p, T{2}, T{-1}));
}

}  // namespace thrand::detail
