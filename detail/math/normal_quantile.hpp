// The normal quantile over 2 p - 1 is a smooth function of log(4 p (1 - p)): Giles, "Approximating
// the erfinv function" (2011). The pieces and their fits are thrand's own.
#pragma once

#include <thrand/detail/math/table.hpp>
#include <thrand/detail/math/tables/quantile_table.hpp>

namespace thrand::detail {

// 4 p (1 - p)
THRAND_DETAIL_ANY_SPACE
template <class V, class T = scalar_t<V>>
THRAND_DETAIL_INLINE V spread_of(V p) {
  const V four_p = mul(p, V{T{4}});
  return fma(-four_p, p, four_p);
}

// For p between 0 and 1, given the logarithm of its spread.
THRAND_DETAIL_ANY_SPACE
template <class V, class T = scalar_t<V>>
THRAND_DETAIL_INLINE V quantile_from_log(V p, V log_spread) {
  using format = float_format<T>;
  using word = decltype(to_bits(p));
  using table = std::conditional_t<sizeof(T) == 4, float_quantile_table, double_quantile_table>;
  constexpr int row_shift = format::fraction - 1;
  constexpr int terms = stored_table<table, T, 1>::columns;

  const V t = sub(V{T{4}}, log_spread);
  const word piece = to_bits(t) >> row_shift;
  const V d = sub(t, from_bits(((piece << 1) + word{1U}) << (row_shift - 1)));
  const auto& row = row_at(table_rows<table, T>(), piece - word{format::power(2) >> row_shift});
  V ratio = row.column[terms - 1];
  THRAND_DETAIL_UNROLL
  for (int j = terms - 2; j >= 0; --j) ratio = fma(ratio, d, row.column[j]);
  return mul(ratio, fma(p, V{T{2}}, V{T{-1}}));
}

}  // namespace thrand::detail
