// Numbers of twice a double's precision, as in Ogita, Rump and Oishi, "Accurate sum and dot
// product" (2005).
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// `low` gathers the rounding errors of `high`.
struct double_double {
  double high = 0;
  double low = 0;

  // Exact, by Knuth's two-sum.
  THRAND_DETAIL_INLINE static double_double sum(double a, double b) {
    const double rounded = add(a, b);
    const double taken = sub(rounded, a);
    return {rounded, add(sub(a, sub(rounded, taken)), sub(b, taken))};
  }

  // Exact, unless it underflows.
  THRAND_DETAIL_INLINE static double_double product(double a, double b) {
    const double rounded = mul(a, b);
    return {rounded, fma(a, b, -rounded)};
  }

  THRAND_DETAIL_INLINE double_double operator+(const double_double& other) const {
    const double_double highs = sum(high, other.high);
    return {highs.high, add(add(low, other.low), highs.low)};
  }

  THRAND_DETAIL_INLINE double_double operator*(const double_double& other) const {
    const double_double highs = product(high, other.high);
    return {highs.high, fma(high, other.low, fma(low, other.high, highs.low))};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double_double scaled(double power_of_two) const {
    return {mul(high, power_of_two), mul(low, power_of_two)};
  }

  // The same number, with all of it in `high` that fits there.
  [[nodiscard]] THRAND_DETAIL_INLINE double_double normalized() const { return sum(high, low); }

  bool operator==(const double_double&) const = default;
};

}  // namespace thrand::detail
