// The sum of some numbers and the sum of their squares, at twice their precision or more, so that
// the variance survives the subtraction.
#pragma once

#include <thrand/detail/math/scalar.hpp>

#include <type_traits>

namespace thrand::detail {

// For numbers whose squares are exact as doubles, so that it does not matter what compilers fuse.
struct single_sum {
  double high = 0;
  static constexpr double low = 0;

  THRAND_INLINE static single_sum of(double x) { return {x}; }
  THRAND_INLINE static single_sum of_square(double x) { return {x * x}; }
  THRAND_INLINE single_sum operator+(const single_sum& other) const { return {high + other.high}; }
  bool operator==(const single_sum&) const = default;
};

// `low` gathers the rounding errors of `high`, by Knuth's two-sum, as in Ogita, Rump and Oishi,
// "Accurate sum and dot product" (2005).
struct compensated_sum {
  double high = 0;
  double low = 0;

  THRAND_INLINE static compensated_sum of(double x) { return {x, 0}; }

  THRAND_INLINE static compensated_sum of_square(double x) {
    const double square = mul(x, x);
    return {square, fma(x, x, -square)};
  }

  THRAND_INLINE compensated_sum operator+(const compensated_sum& other) const {
    const double sum = add(high, other.high);
    const double taken = sub(sum, high);
    const double error = add(sub(high, sub(sum, taken)), sub(other.high, taken));
    return {sum, add(add(low, other.low), error)};
  }

  bool operator==(const compensated_sum&) const = default;
};

template <class T>
using power_sum =
    std::conditional_t<std::is_same_v<T, float> || sizeof(T) <= 2, single_sum, compensated_sum>;

}  // namespace thrand::detail
