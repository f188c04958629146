#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/exp.hpp>

namespace thrand {

/// k = 1, 2, ..., with a probability in proportion to p^k / k. It is a geometric count whose chance
/// of success is (1 - p)^U: Kemp, "Efficient generation of logarithmically distributed
/// pseudo-random variables" (1981).
template <detail::integer T = int>
class log_series : public sampler_base<log_series<T>, T> {
 public:
  THRAND_DETAIL_INLINE log_series() : log_series{0.5} {}

  THRAND_DETAIL_INLINE explicit log_series(double p)
      : log_series::sampler_base{problem(p)}, p_{p}, log_of_rest_{detail::log1p(-p)} {}

  THRAND_DETAIL_INLINE static const char* problem(double p) {
    if (!detail::is_within(p, 0, 1 - 1e-14))
      return "thrand::log_series: p must be from 0 to 1 - 1e-14";
    if (detail::sub(1., p) >= detail::least_log_series_rest<T>) return nullptr;
    return "thrand::log_series: p is too near 1" THRAND_DETAIL_NO_FIT;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    const double log_of_success = detail::mul(detail::next_unit<double>(generator), log_of_rest_);
    const double e = detail::next_exponential<double>(generator);
    const double failure = -detail::expm1(log_of_success);
    // Near 1, `failure` has lost the digits that its logarithm needs.
    const double log_of_failure =
        detail::log1p(-detail::exp_of_moderate(log_of_success), detail::keep_positive(failure));
    return detail::saturate<T>(detail::add(detail::floor_of(detail::div(e, -log_of_failure)), 1.));
  }

 private:
  double p_;
  double log_of_rest_;  // of 1 - p
};

}  // namespace thrand
