// Numbers of twice a type's precision, as in Ogita, Rump and Oishi, "Accurate sum and dot
// product" (2005).
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// `low` gathers the rounding errors of `high`.
template <real T>
struct doubled {
  T high = 0;
  T low = 0;

  // Exact, by Knuth's two-sum.
  THRAND_DETAIL_INLINE static doubled sum(T a, T b) {
    const T nearest = add(a, b);
    const T taken = sub(nearest, a);
    return {nearest, add(sub(a, sub(nearest, taken)), sub(b, taken))};
  }

  // Exact, unless it underflows.
  THRAND_DETAIL_INLINE static doubled product(T a, T b) {
    const T nearest = mul(a, b);
    return {nearest, fma(a, b, -nearest)};
  }

  THRAND_DETAIL_INLINE doubled operator+(const doubled& other) const {
    const doubled highs = sum(high, other.high);
    return {highs.high, add(add(low, other.low), highs.low)};
  }

  THRAND_DETAIL_INLINE doubled operator*(const doubled& other) const {
    const doubled highs = product(high, other.high);
    return {highs.high, fma(high, other.low, fma(low, other.high, highs.low))};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE doubled scaled(T power_of_two) const {
    return {mul(high, power_of_two), mul(low, power_of_two)};
  }

  // The same number, with all of it in `high` that fits there.
  [[nodiscard]] THRAND_DETAIL_INLINE doubled normalized() const { return sum(high, low); }

  [[nodiscard]] THRAND_DETAIL_INLINE T rounded() const { return add(high, low); }

  bool operator==(const doubled&) const = default;
};

using double_double = doubled<double>;

}  // namespace thrand::detail
