// Functions of float and double that give the same bits on every GPU and CPU. The compiler cannot
// fuse one with the code around it. Errors are in units in the last place (ulp). A NaN result has
// no promised sign or payload.
#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/log.hpp>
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
  // Past this the result is zero or infinity already.
  constexpr T limit = detail::float_format<T>::bias;
  return detail::exp_of_moderate(x > limit ? limit : (x < -limit ? -limit : x));
}

// `auto [sin, cos] = sincospi(x)` are the sine and cosine of pi x. Within 3 ulp, and exact where
// 2 x is an integer.
template <detail::real T>
THRAND_INLINE detail::sin_and_cos<T> sincospi(T x) {
  using format = detail::float_format<T>;
  // Large numbers are even integers. The product turns them into zero, and infinity into NaN.
  const bool large = !(detail::abs(x) < detail::power_of_two<T>(format::fraction + 1));
  const T steps = mul(x, large ? T{0} : T{128});
  const T k = large ? T{0} : std::rint(steps);
  const auto row = static_cast<typename format::bits>(static_cast<std::int64_t>(k) & 255);
  return detail::sincos_of_steps(row, sub(steps, k));
}

}  // namespace thrand::math
