#pragma once

#include <thrand/detail/integer.hpp>
#include <thrand/detail/power_sums.hpp>

#include <cstdint>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand {

// The moments of a sample of T, on host or device. What is not defined, such as the mean of nothing
// or the variance of one number, is NaN. One NaN in the sample makes all NaN but the count.
template <class T>
class alignas(16) summary {
  using limits = cuda::std::numeric_limits<T>;
  using sum_type = detail::power_sum<T>;

 public:
  // Of nothing, and of one number.
  summary() = default;

  THRAND_INLINE explicit summary(T x)
      : count_{1},
        sum_{sum_type::of(static_cast<double>(x))},
        squares_{sum_type::of_square(static_cast<double>(x))},
        min_{x},
        max_{x} {}

  // Of both samples together.
  THRAND_INLINE summary operator+(const summary& other) const {
    summary both;
    both.count_ = count_ + other.count_;
    both.sum_ = sum_ + other.sum_;
    both.squares_ = squares_ + other.squares_;
    if constexpr (detail::real<T>) {
      both.min_ = detail::smaller(min_, other.min_);
      both.max_ = detail::larger(max_, other.max_);
    } else {
      both.min_ = detail::min_of(min_, other.min_);
      both.max_ = detail::max_of(max_, other.max_);
    }
    return both;
  }

  bool operator==(const summary&) const = default;

  [[nodiscard]] THRAND_INLINE std::int64_t count() const { return count_; }

  [[nodiscard]] THRAND_INLINE double mean() const {
    if (count_ == 0) return nan();
    if (!detail::is_finite(sum_.high)) return sum_.high;
    if (min_ == max_) return static_cast<double>(min());
    return detail::add(rough_mean(), detail::div(remainder(), size()));
  }

  // With count - 1 as the divisor.
  [[nodiscard]] THRAND_INLINE double variance() const {
    using detail::add, detail::fma;
    if (count_ < 2 || !detail::is_finite(squares_.high)) return nan();
    if (min_ == max_) return 0;
    const double rough = fma(-rough_mean(), sum_.high, squares_.high);
    const double rest = fma(-mean(), remainder(), fma(-rough_mean(), sum_.low, squares_.low));
    const double deviations = add(rough, rest);
    return deviations > 0 ? detail::div(deviations, static_cast<double>(count_ - 1)) : 0;
  }

  [[nodiscard]] THRAND_INLINE double stddev() const { return detail::sqrt(variance()); }

  // Of the mean, if the numbers are independent.
  [[nodiscard]] THRAND_INLINE double standard_error() const {
    return detail::sqrt(detail::div(variance(), size()));
  }

  // Of no integers, these are the largest and the least of the type.
  [[nodiscard]] THRAND_INLINE T min() const { return reported(min_); }
  [[nodiscard]] THRAND_INLINE T max() const { return reported(max_); }

 private:
  THRAND_INLINE static double nan() { return cuda::std::numeric_limits<double>::quiet_NaN(); }

  [[nodiscard]] THRAND_INLINE double size() const { return static_cast<double>(count_); }
  [[nodiscard]] THRAND_INLINE double rough_mean() const { return detail::div(sum_.high, size()); }
  [[nodiscard]] THRAND_INLINE double remainder() const {
    return detail::add(detail::fma(-rough_mean(), size(), sum_.high), sum_.low);
  }

  // Processors differ on the extremes of NaNs and of zeros with both signs.
  [[nodiscard]] THRAND_INLINE T reported(T extreme) const {
    if constexpr (detail::real<T>) {
      return count_ != 0 && squares_.high >= 0 ? detail::add(extreme, T{0}) : limits::quiet_NaN();
    } else {
      return extreme;
    }
  }

  std::int64_t count_ = 0;
  sum_type sum_;
  sum_type squares_;
  T min_ = limits::has_infinity ? limits::infinity() : limits::max();
  T max_ = limits::has_infinity ? static_cast<T>(-1.0 * limits::infinity()) : limits::lowest();
};

}  // namespace thrand
