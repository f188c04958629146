#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/support.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

// b E^(1 / a), for shape a, scale b and a standard exponential E.
template <detail::real T = float>
class weibull : public distribution_base<weibull<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  weibull() = default;

  THRAND_INLINE explicit weibull(T a, T b = 1)
      : a_{a}, b_{b}, power_{detail::div(T{1}, detail::nan_if(problem(a, b), a))} {}

  THRAND_INLINE static const char* problem(T a, T b = 1) {
    if (!detail::is_positive(a)) return "thrand::weibull: the shape a" THRAND_DETAIL_POSITIVE;
    return detail::is_positive(b) ? nullptr : "thrand::weibull: the scale b" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_INLINE T a() const { return a_; }
  [[nodiscard]] THRAND_INLINE T b() const { return b_; }

  [[nodiscard]] THRAND_INLINE T from_word(word_type word) const {
    const T log_e = detail::log_of_normal(detail::standard_exponential(word));
    return detail::keep_positive(detail::scaled_exp(detail::mul(log_e, power_), b_));
  }

 private:
  T a_ = 1;
  T b_ = 1;
  T power_ = 1;
};

template <class... Number>
weibull(Number...) -> weibull<detail::real_among<Number...>>;

}  // namespace thrand
