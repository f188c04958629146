#pragma once

#include <thrand/detail/math/polynomial.hpp>

namespace thrand::detail {

// exp(x) as 2^k * exp(r), with the two-part log(2) of Cody and Waite (1980). It needs |x| below
// twice the x at which exp overflows.
template <real T>
THRAND_INLINE T exp_of_moderate(T x) {
  using c = coefficients<T>;
  // Adding this rounds to an integer, and leaves it in the low bits.
  const T rounder = T{1.5} * power_of_two<T>(float_format<T>::fraction);
  const T shifted = fma(x, c::log2e, rounder);
  const T k = sub(shifted, rounder);
  const T r = fma(k, -c::ln2_rest, fma(k, -c::ln2, x));
  const T exp_r = add(fma(mul(r, r), polynomial<c::exp>(r), r), T{1});

  // Two factors reach subnormal results and infinity with one rounding.
  const auto exponent = static_cast<int>(to_bits(shifted) - to_bits(rounder));
  const int first = exponent >> 1;
  return mul(mul(exp_r, power_of_two<T>(first)), power_of_two<T>(exponent - first));
}

}  // namespace thrand::detail
