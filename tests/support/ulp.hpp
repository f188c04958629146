#pragma once

#include <thrand/config.hpp>

#include <cmath>
#include <cuda/std/limits>

namespace test {

// How far y is from an exact value, in units in the last place of y's type.
template <class T>
THRAND_HOST_DEVICE double ulp_error(T y, double exact) {
  using limits = cuda::std::numeric_limits<T>;
  if (std::isnan(exact) || std::isnan(y)) return std::isnan(exact) && std::isnan(y) ? 0 : INFINITY;
  if (std::isinf(static_cast<T>(exact)) && y == static_cast<T>(exact)) return 0;
  if (std::isinf(exact)) return INFINITY;
  const int exponent = std::ilogb(std::fmax(std::fabs(exact), double{limits::min()}));
  return std::ldexp(std::fabs(y - exact), limits::digits - 1 - exponent);
}

// Device code has no long double.
template <class T>
double ulp_error(T y, long double exact) {
  if (!std::isfinite(y) || !std::isfinite(exact)) return ulp_error(y, static_cast<double>(exact));
  using limits = cuda::std::numeric_limits<T>;
  const int exponent = std::ilogb(std::fmax(std::fabs(exact), limits::min()));
  return static_cast<double>(std::ldexp(std::fabs(y - exact), limits::digits - 1 - exponent));
}

}  // namespace test
