#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// Shape alpha and scale beta, so the mean is alpha beta. The method is in standard_gamma.hpp.
template <detail::real T = float>
class gamma : public sampler_base<gamma<T>, T> {
 public:
  THRAND_DETAIL_INLINE gamma() : gamma{1} {}

  THRAND_DETAIL_INLINE explicit gamma(T alpha, T beta = 1)
      : gamma::sampler_base{problem(alpha, beta)},
        alpha_{alpha},
        beta_{beta},
        standard_{alpha},
        support_{detail::is_zero(alpha) || detail::is_zero(beta)} {}

  THRAND_DETAIL_INLINE static const char* problem(T alpha, T beta = 1) {
    if (!detail::is_positive_or_zero(alpha))
      return "thrand::gamma: the shape alpha" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO;
    if (!detail::is_positive_or_zero(beta))
      return "thrand::gamma: the scale beta" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO;
    if (detail::is_scale(detail::mul(alpha, beta))) return nullptr;
    return "thrand::gamma: the mean alpha * beta" THRAND_DETAIL_SCALE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T alpha() const { return alpha_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T beta() const { return beta_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    return support_.keep((standard_(generator) * beta_).value());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return !standard_.is_raised(); }
  THRAND_DETAIL_INLINE void assume_usual() { standard_.assume_not_raised(); }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<gamma, 3>{*this, standard_.words()});
  }

 private:
  T alpha_, beta_;
  detail::standard_gamma<T> standard_;
  detail::positive_or_zero<T> support_;
};

template <class... Number>
gamma(Number...) -> gamma<detail::real_among<Number...>>;

}  // namespace thrand
