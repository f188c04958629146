// The sum of some numbers and the sum of their squares, so precise that the variance survives the
// subtraction. Where the numbers are close enough for that to matter, both sums are exact.
#pragma once

#include <thrand/detail/math/double_double.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// Has at most 24 bits, so its square has at most 48 of a double's 53.
template <class T>
concept short_number = std::is_same_v<T, float> || sizeof(T) <= 2;

struct power_sums {
  double_double sum, squares;

  // Of one number, which was a T.
  template <class T>
  THRAND_DETAIL_INLINE static power_sums of(const double_double& x) {
    if constexpr (short_number<T>) {
      return {x, {x.high * x.high}};
    } else if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
      return {x, x * x};
    } else {
      return {x, double_double::product(x.high, x.high)};
    }
  }

  // After `step` is added to each of the n numbers.
  [[nodiscard]] THRAND_DETAIL_INLINE power_sums shifted(const double_double& step, double n) const {
    const double_double moved = sum + step * double_double{n};
    return {moved, squares + step * sum + step * moved};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double mean(double n) const {
    const double_double found = quotient(sum.normalized(), n);
    return add(found.high, found.low);
  }

  // From the mean.
  [[nodiscard]] THRAND_DETAIL_INLINE double squared_deviations(double n) const {
    // A centre with no more bits than a float takes most of the mean off exact sums exactly.
    const double centre = from_bits(to_bits(mean(n)) >> 29 << 29);
    const power_sums rest = shifted({-centre}, n);
    const double_double left = rest.sum.normalized();
    const double_double found = rest.squares.normalized() + left * quotient(left, -n);
    return larger(add(found.high, found.low), 0.0);
  }

  bool operator==(const power_sums&) const = default;

 private:
  THRAND_DETAIL_INLINE static double_double quotient(const double_double& x, double n) {
    const double rough = div(x.high, n);
    return {rough, div(add(fma(-rough, n, x.high), x.low), n)};
  }
};

// For sums whose `low` is zero.
THRAND_DETAIL_INLINE double_double plain_sum(const double_double& a, const double_double& b) {
#ifdef __CUDA_ARCH__
  // The square of a short number is exact, so it may be fused with this.
  return {a.high + b.high};
#else
  return {add(a.high, b.high)};
#endif
}

// The sums of two samples of T, with `count` numbers together. A few short numbers add without
// error if they are close, and the error does no harm if they are not. That spares nearly all nodes
// of a tree the work, and a kernel knows their counts when it is compiled.
template <class T>
THRAND_DETAIL_INLINE power_sums join_sums(const power_sums& a, const power_sums& b,
                                          std::int64_t count) {
  if (!short_number<T> || count > 1 << 16) return {a.sum + b.sum, a.squares + b.squares};
  return {plain_sum(a.sum, b.sum),
          count > 16 ? a.squares + b.squares : plain_sum(a.squares, b.squares)};
}

}  // namespace thrand::detail
