#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/count_sampler.hpp>
#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// The failures before success number k, which need not be whole: a Poisson whose mean is a gamma.
template <detail::integer T = int>
class negative_binomial : public sampler_base<negative_binomial<T>, T> {
 public:
  THRAND_DETAIL_INLINE negative_binomial() : negative_binomial{1} {}

  THRAND_DETAIL_INLINE explicit negative_binomial(double k, double p = 0.5)
      : negative_binomial::sampler_base{problem(k, p)}, k_{k}, p_{p}, odds_{odds(p)}, gamma_{k} {}

  THRAND_DETAIL_INLINE static const char* problem(double k, double p = 0.5) {
    if (!detail::is_positive(k)) return "thrand::negative_binomial: k must be from 1e-280 to 1e280";
    if (!detail::is_within(p, 1e-14, 1))
      return "thrand::negative_binomial: p must be from 1e-14 to 1";
    if (detail::mul(k, odds(p)) > detail::most_mean) {
      return "thrand::negative_binomial: the mean k (1 - p) / p" THRAND_DETAIL_MEAN;
    }
    if (detail::negative_binomial_fits<T>(k, p)) return nullptr;
    return "thrand::negative_binomial: the mean or the spread is too large" THRAND_DETAIL_NO_FIT;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double k() const { return k_; }
  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    const detail::poisson_sampler count{{(gamma_(generator) * odds_).value()}};
    return detail::saturate<T>(count(generator));
  }

 private:
  THRAND_DETAIL_INLINE static double odds(double p) { return detail::div(detail::sub(1., p), p); }

  double k_, p_, odds_;
  detail::standard_gamma<double> gamma_;
};

}  // namespace thrand
