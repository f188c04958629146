#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/sampling/variates.hpp>
#include <thrand/detail/support.hpp>

#include <cmath>

namespace thrand {

// k = 1, 2, ... with probability k^-a / zeta(a). By rejection from the whole part of a Pareto:
// Devroye, "Non-uniform random variate generation" (1986), chapter X.6.
template <detail::integer T = int>
class zipf : public sampler_base<zipf<T>, T> {
 public:
  THRAND_INLINE zipf() : zipf{2} {}

  THRAND_INLINE explicit zipf(double a)
      : zipf::sampler_base{problem(a)},
        a_{a},
        power_{detail::div(1., detail::sub(a, 1.))},
        at_one_{overshoot(1)} {}

  THRAND_INLINE static const char* problem(double a) {
    return a > 1 && detail::is_positive(a) ? nullptr
                                           : "thrand::zipf: a must be above 1 and at most 1e280";
  }

  [[nodiscard]] THRAND_INLINE double a() const { return a_; }

  template <class Generator>
  THRAND_INLINE T sample(Generator& generator) const {
    THRAND_NO_UNROLL
    for (;;) {
      // Past e^50 the result saturates, and the overshoot is constant.
      const double log_k = detail::mul(detail::next_exponential<double>(generator), power_);
      const double k = std::floor(detail::exp_of_moderate(detail::min_of(log_k, 50.)));
      const auto u = detail::next_unit<double>(generator);
      if (detail::mul(u, overshoot(k)) <= at_one_) return detail::saturate<T>(k);
    }
  }

 private:
  // The chance to propose k, over k^-a. It is least at 1.
  [[nodiscard]] THRAND_INLINE double overshoot(double k) const {
    using detail::mul;
    return mul(-k, detail::expm1(mul(detail::sub(1., a_), detail::log1p(detail::div(1., k)))));
  }

  double a_, power_, at_one_;
};

}  // namespace thrand
