// The tail of the normal over its density, times a linear factor, is a smooth function of
// (t - 4) / (t + 4): Shepherd and Laframboise, "Chebyshev approximation of (1 + 2x) exp(x^2)
// erfc x" (1981). The factor and the fit are thrand's own.
#pragma once

#include <thrand/detail/math/precise_exp.hpp>

namespace thrand::detail {

// For |x| up to 1.
template <real T>
THRAND_DETAIL_INLINE T erf_of_small(T x) {
  return fma(x, polynomial<coefficients<T>::erf>(mul(x, x)), x);
}

// The chance that a standard normal exceeds t, for t from 1/2 to 40. `exponent` is -t^2 / 2, which
// must be more precise than t is.
template <real T>
THRAND_DETAIL_INLINE T normal_tail(T t, doubled<T> exponent) {
  const T q = div(sub(t, T{4}), add(t, T{4}));
  return precise_exp(exponent, div(polynomial<coefficients<T>::tail>(q), add(t, T{1.25})));
}

// For any x with no minus sign but NaN.
template <real T>
THRAND_DETAIL_INLINE T erf_of_positive(T x) {
  const T t = clamp(x, T{0}, T{6});
  if (t < 1) return erf_of_small(t);
  return fma(normal_tail(mul(t, coefficients<T>::root2), doubled<T>::product(t, -t)), T{-2}, T{1});
}

// For any z but NaN.
template <real T>
THRAND_DETAIL_INLINE T normal_cdf(T z) {
  const T t = clamp(magnitude(z), T{0}, T{40});
  if (t < T{0.5}) return fma(erf_of_small(mul(z, coefficients<T>::root2 / 2)), T{0.5}, T{0.5});
  const T tail = normal_tail(t, doubled<T>::product(t, mul(t, T{-0.5})));
  return is_minus(z) ? tail : sub(T{1}, tail);
}

}  // namespace thrand::detail
