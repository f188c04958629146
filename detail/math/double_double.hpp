// Numbers of twice a double's precision, as in Ogita, Rump and Oishi, "Accurate sum and dot
// product" (2005).
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// `low` gathers the rounding errors of `high`.
struct twofold {
  double high = 0;
  double low = 0;

  // Exact, by Knuth's two-sum.
  THRAND_INLINE static twofold sum(double a, double b) {
    const double rounded = add(a, b);
    const double taken = sub(rounded, a);
    return {rounded, add(sub(a, sub(rounded, taken)), sub(b, taken))};
  }

  // Exact, unless it underflows.
  THRAND_INLINE static twofold product(double a, double b) {
    const double rounded = mul(a, b);
    return {rounded, fma(a, b, -rounded)};
  }

  THRAND_INLINE twofold operator+(const twofold& other) const {
    const twofold highs = sum(high, other.high);
    return {highs.high, add(add(low, other.low), highs.low)};
  }

  THRAND_INLINE twofold operator*(const twofold& other) const {
    const twofold highs = product(high, other.high);
    return {highs.high, fma(high, other.low, fma(low, other.high, highs.low))};
  }

  [[nodiscard]] THRAND_INLINE twofold scaled(double power_of_two) const {
    return {mul(high, power_of_two), mul(low, power_of_two)};
  }

  // The same number, with all of it in `high` that fits there.
  [[nodiscard]] THRAND_INLINE twofold normalized() const { return sum(high, low); }

  bool operator==(const twofold&) const = default;
};

}  // namespace thrand::detail
