#pragma once

#include <thrand/detail/math/polynomial.hpp>
#include <thrand/detail/math/table.hpp>
#include <thrand/detail/math/tables/log_table.hpp>

namespace thrand::detail {

// log(x * 2^scale) for a positive, normal x, by table look-up after Tang (1990). With x = 2^e * m
// and a tabulated v close to 1 / m, it is e log(2) - log(v) + log(1 + r), where r = m v - 1 is
// below 2^-8. The row around m = 1 has v = 1, which keeps results near zero accurate.
THRAND_DETAIL_ANY_SPACE
template <class V>
THRAND_DETAIL_INLINE V log_of_normal(const V& x, int scale = 0) {
  using T = scalar_t<V>;
  using format = float_format<T>;
  using bits = typename format::bits;
  using word = decltype(to_bits(x));
  constexpr int row_shift = format::fraction - 7;
  // m starts 74.5 rows below 1.
  constexpr bits below_one = bits{149} << (row_shift - 1);
  constexpr bits integers = format::power(format::fraction);

  const word shifted = to_bits(x) + word{below_one};
  const word fraction = shifted & word{format::fraction_mask};
  const V m = from_bits(fraction + word{format::power(0) - below_one});
  const V e = sub(from_bits((shifted >> format::fraction) | word{integers}),
                  V{from_bits(integers) + static_cast<T>(format::bias - scale)});

  const auto row = look_up<log_table>(fraction >> row_shift);
  const V r = fma(m, row.column[0], V{T{-1}});
  const V log_1_plus_r = fma(mul(r, r), polynomial<coefficients<T>::log>(r), r);
  return add(fma(e, V{coefficients<T>::ln2}, row.column[1]), log_1_plus_r);
}

// log(1 + x) for x above -1. `sum` is 1 + x, as precisely as the caller knows it.
template <real T>
THRAND_DETAIL_INLINE T log1p(T x, T sum) {
  const T rounded_off = sum > T{0.5} && sum < 2 ? sub(x, sub(sum, T{1})) : 0;
  return add(log_of_normal(sum), rounded_off);
}

template <real T>
THRAND_DETAIL_INLINE T log1p(T x) {
  return log1p(x, add(x, T{1}));
}

template <in_lanes V, class T = scalar_t<V>>
THRAND_DETAIL_LANES V log1p(const V& x, const V& sum) {
  const auto is_near_one = sum > V{T{0.5}} && sum < V{T{2}};
  return add(log_of_normal(sum), blend(is_near_one, sub(x, sub(sum, V{T{1}})), V{T{0}}));
}

// log(1 + x) - x, which near zero keeps all but about 9 bits.
template <real T>
THRAND_DETAIL_INLINE T log1p_beyond_linear(T x, T sum) {
  if (abs(x) < T{0x1p-8}) return mul(mul(x, x), polynomial<coefficients<T>::log>(x));
  return sub(log1p(x, sum), x);
}

template <in_lanes V, class T = scalar_t<V>>
THRAND_DETAIL_LANES V log1p_beyond_linear(const V& x, const V& sum) {
  return blend(abs(x) < V{T{0x1p-8}}, mul(mul(x, x), polynomial<coefficients<T>::log>(x)),
               sub(log1p(x, sum), x));
}

}  // namespace thrand::detail
