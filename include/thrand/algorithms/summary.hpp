#pragma once

#include <thrand/detail/algorithms/power_sums.hpp>
#include <thrand/detail/algorithms/sum_frame.hpp>
#include <thrand/detail/base/integer.hpp>

#include <cstdint>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand {

/// The moments of a sample of T, on host or device. What is not defined, such as the mean of
/// nothing or the variance of one number, is NaN. One NaN in the sample makes all NaN but the
/// count.
template <class T>
class alignas(16) summary {
  using limits = cuda::std::numeric_limits<T>;
  using frame = detail::sum_frame<T>;

 public:
  /// Of nothing, and of one number.
  summary() = default;

  THRAND_DETAIL_INLINE explicit summary(T x)
      : count_{1}, sums_{sums_of(x, frame::of(x, x))}, min_{x}, max_{x} {}

  /// Of both samples together.
  THRAND_DETAIL_INLINE summary operator+(const summary& other) const {
    summary both;
    both.count_ = count_ + other.count_;
    if constexpr (detail::real<T>) {
      both.min_ = detail::smaller(min_, other.min_);
      both.max_ = detail::larger(max_, other.max_);
    } else {
      both.min_ = detail::min_of(min_, other.min_);
      both.max_ = detail::max_of(max_, other.max_);
    }
    const frame common = both.own_frame();
    both.sums_ = detail::join_sums<T>(sums_in(common), other.sums_in(common), both.count_);
    return both;
  }

  bool operator==(const summary&) const = default;

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t count() const { return count_; }

  [[nodiscard]] THRAND_DETAIL_INLINE double mean() const {
    if (count_ == 0) return nan();
    if (!detail::is_finite(sums_.sum.high)) return sums_.sum.high;
    if (min_ == max_) return static_cast<double>(min());
    return detail::add(static_cast<double>(own_frame().origin), unscaled(sums_.mean(size())));
  }

  /// With count - 1 as the divisor. Where that is too small or too large for a double, and so 0 or
  /// infinite, the next two are still right.
  [[nodiscard]] THRAND_DETAIL_INLINE double variance() const {
    return unscaled(unscaled(scaled_variance()));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double stddev() const {
    return unscaled(detail::sqrt(scaled_variance()));
  }

  /// Of the mean, if the numbers are independent.
  [[nodiscard]] THRAND_DETAIL_INLINE double standard_error() const {
    return unscaled(detail::sqrt(detail::div(scaled_variance(), size())));
  }

  /// Of no integers, these are the largest and the least of the type.
  [[nodiscard]] THRAND_DETAIL_INLINE T min() const { return reported(min_); }
  [[nodiscard]] THRAND_DETAIL_INLINE T max() const { return reported(max_); }

 private:
  THRAND_DETAIL_INLINE static double nan() { return detail::not_a_number<double>(); }

  [[nodiscard]] THRAND_DETAIL_INLINE double size() const { return static_cast<double>(count_); }
  [[nodiscard]] THRAND_DETAIL_INLINE frame own_frame() const { return frame::of(min_, max_); }

  [[nodiscard]] THRAND_DETAIL_INLINE double unscaled(double x) const {
    return detail::div(x, own_frame().scale);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double scaled_variance() const {
    if (count_ < 2 || !detail::is_finite(sums_.squares.high)) return nan();
    if (min_ == max_) return 0;
    return detail::div(sums_.squared_deviations(size()), static_cast<double>(count_ - 1));
  }

  THRAND_DETAIL_INLINE static detail::power_sums sums_of(T x, const frame& in) {
    return detail::power_sums::of<T>(in.measure(x));
  }

  // `wider` is the frame of a sample that includes this one.
  [[nodiscard]] THRAND_DETAIL_INLINE detail::power_sums sums_in(
      [[maybe_unused]] const frame& wider) const {
    if constexpr (frame::varies) {
      if (count_ == 1) return sums_of(min_, wider);
      const frame own = own_frame();
      if (count_ != 0 && (own.origin != wider.origin || own.scale != wider.scale)) {
        return detail::reframed(sums_, size(), own, wider);
      }
    }
    return sums_;
  }

  // What no number is above, or with a sign of -1, below.
  template <int Sign>
  THRAND_DETAIL_INLINE static T extreme() {
    if constexpr (detail::real<T>) {
      using bits = typename detail::float_format<T>::bits;
      constexpr bits sign = Sign < 0 ? detail::float_format<T>::sign : 0;
      return detail::from_bits(detail::fence(bits{detail::infinite_bits<T> | sign}));
    } else {
      return Sign < 0 ? limits::lowest() : limits::max();
    }
  }

  // Processors differ on the extremes of NaNs and of zeros with both signs.
  [[nodiscard]] THRAND_DETAIL_INLINE T reported(T x) const {
    if constexpr (detail::real<T>) {
      return count_ != 0 && sums_.squares.high >= 0 ? detail::add(x, T{0})
                                                    : detail::not_a_number<T>();
    } else {
      return x;
    }
  }

  std::int64_t count_ = 0;
  detail::power_sums sums_;  // in own_frame()
  T min_ = extreme<1>();
  T max_ = extreme<-1>();
};

}  // namespace thrand
