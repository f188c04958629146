#pragma once

#include <thrand/detail/math/polynomial.hpp>

namespace thrand::detail {

// For |x| up to log(2) / 2.
THRAND_DETAIL_ANY_SPACE
template <class V>
THRAND_DETAIL_INLINE V expm1_of_small(V x) {
  return fma(mul(x, x), polynomial<coefficients<scalar_t<V>>::exp>(x), x);
}

// x 2^exponent. Two factors reach subnormal results and infinity with one rounding.
template <real T>
THRAND_DETAIL_INLINE T times_power_of_two(T x, word_for<T> signed_exponent) {
  const auto exponent = static_cast<int>(signed_exponent);
  const int first = exponent >> 1;
  return mul(mul(x, power_of_two<T>(first)), power_of_two<T>(exponent - first));
}

template <in_lanes V, class Word>
THRAND_DETAIL_LANES V times_power_of_two(const V& x, const Word& signed_exponent) {
  using format = float_format<scalar_t<V>>;
  const Word both = signed_exponent + Word{2 * format::bias};
  const Word first = both >> 1;
  return mul(mul(x, from_bits(first << format::fraction)),
             from_bits((both - first) << format::fraction));
}

// factor * exp(x) as factor * exp(r) * 2^k, with the two-part log(2) of Cody and Waite (1980). It
// needs |x| up to `exp_limit`, just below twice the x at which exp overflows.
THRAND_DETAIL_ANY_SPACE
template <class V, class... Factor>
THRAND_DETAIL_INLINE V exp_of_moderate(V x, Factor... factor) {
  using T = scalar_t<V>;
  using c = coefficients<T>;
  // Adding this rounds to an integer, and leaves it in the low bits.
  const V rounder{T{1.5} * power_of_two<T>(float_format<T>::fraction)};
  const V shifted = fma(x, V{c::log2e}, rounder);
  const V k = sub(shifted, rounder);
  const V r = fma(k, V{-c::ln2_rest}, fma(k, V{-c::ln2}, x));
  V exp_r = add(expm1_of_small(r), V{T{1}});
  ((exp_r = mul(exp_r, factor)), ...);
  return times_power_of_two(exp_r, to_bits(shifted) - to_bits(rounder));
}

template <real T>
inline constexpr T exp_limit = sizeof(T) == 4 ? 174 : 1416;

// factor * exp(x), also where exp(x) alone would overflow or underflow.
THRAND_DETAIL_ANY_SPACE
template <class V, class... Factor>
THRAND_DETAIL_INLINE V scaled_exp(V x, Factor... factor) {
  constexpr auto limit = exp_limit<scalar_t<V>>;
  return exp_of_moderate(clamp(x, -limit, limit), factor...);
}

// exp(x) - 1, precise near zero. It is shorter than `precise_expm1`, and errs by up to 5 ulp.
template <real T>
THRAND_DETAIL_INLINE T expm1(T x) {
  return abs(x) < T{0.34375} ? expm1_of_small(x) : sub(scaled_exp(x), T{1});
}

}  // namespace thrand::detail
