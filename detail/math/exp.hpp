#pragma once

#include <thrand/detail/math/polynomial.hpp>

namespace thrand::detail {

// For |x| up to log(2) / 2.
template <real T>
THRAND_DETAIL_INLINE T expm1_of_small(T x) {
  return fma(mul(x, x), polynomial<coefficients<T>::exp>(x), x);
}

// factor * exp(x) as factor * exp(r) * 2^k, with the two-part log(2) of Cody and Waite (1980). It
// needs |x| below twice the x at which exp overflows.
template <real T, class... Factor>
THRAND_DETAIL_INLINE T exp_of_moderate(T x, Factor... factor) {
  using c = coefficients<T>;
  // Adding this rounds to an integer, and leaves it in the low bits.
  const T rounder = T{1.5} * power_of_two<T>(float_format<T>::fraction);
  const T shifted = fma(x, c::log2e, rounder);
  const T k = sub(shifted, rounder);
  const T r = fma(k, -c::ln2_rest, fma(k, -c::ln2, x));
  T exp_r = add(expm1_of_small(r), T{1});
  ((exp_r = mul(exp_r, factor)), ...);

  // Two factors reach subnormal results and infinity with one rounding.
  const auto exponent = static_cast<int>(to_bits(shifted) - to_bits(rounder));
  const int first = exponent >> 1;
  return mul(mul(exp_r, power_of_two<T>(first)), power_of_two<T>(exponent - first));
}

// factor * exp(x), also where exp(x) alone would overflow or underflow.
template <real T, class... Factor>
THRAND_DETAIL_INLINE T scaled_exp(T x, Factor... factor) {
  constexpr T limit = sizeof(T) == 4 ? 174 : 1416;
  return exp_of_moderate(clamp(x, -limit, limit), factor...);
}

// exp(x) - 1, precise near zero.
template <real T>
THRAND_DETAIL_INLINE T expm1(T x) {
  return abs(x) < T{0.34375} ? expm1_of_small(x) : sub(scaled_exp(x), T{1});
}

}  // namespace thrand::detail
