// Functions of float and double that give the same bits on every GPU and CPU. The compiler cannot
// fuse one with the code around it. Errors are in units in the last place (ulp). A NaN result has
// no promised sign or payload.
#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/normal_quantile.hpp>
#include <thrand/detail/math/sincos.hpp>

#include <cmath>
#include <cuda/std/limits>

namespace thrand::math {

// Correctly rounded.
using detail::add;
using detail::div;
using detail::fma;
using detail::mul;
using detail::sqrt;
using detail::sub;

// Within 2 ulp.
template <detail::real T>
THRAND_INLINE T log(T x) {
  using limits = cuda::std::numeric_limits<T>;
  if (x >= limits::min() && x <= limits::max()) return detail::log_of_normal(x);
  if (x > 0 && x < limits::min()) return detail::log_of_normal(mul(x, T{0x1p64}), -64);
  if (x == 0) return -limits::infinity();
  return x > 0 ? x : limits::quiet_NaN();
}

// Within 1.1 ulp.
template <detail::real T>
THRAND_INLINE T exp(T x) {
  return detail::scaled_exp(x);
}

// `auto [sin, cos] = sincospi(x)` are the sine and cosine of pi x. Within 3 ulp, and exact where
// 2 x is an integer.
template <detail::real T>
THRAND_INLINE detail::sin_and_cos<T> sincospi(T x) {
  // Large numbers are even integers.
  if (detail::abs(x) < detail::power_of_two<T>(detail::float_format<T>::fraction + 1)) {
    return detail::sincospi_of_moderate(x);
  }
  const T zero_or_nan = add(mul(x, T{0}), T{0});
  return {zero_or_nan, add(zero_or_nan, T{1})};
}

// The z below which a standard normal falls with probability p. Within 5 ulp.
template <detail::real T>
THRAND_INLINE T normal_quantile(T p) {
  using limits = cuda::std::numeric_limits<T>;
  if (p > 0 && p < 1) return detail::quantile_from_log(p, log(detail::spread_of(p)));
  if (p == 0) return -limits::infinity();
  return p == 1 ? limits::infinity() : limits::quiet_NaN();
}

}  // namespace thrand::math
