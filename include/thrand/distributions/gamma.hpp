#pragma once

#include <thrand/detail/sampling/standard_gamma.hpp>
#include <thrand/detail/support.hpp>

namespace thrand {

// Shape alpha and scale beta, so the mean is alpha beta. The method is in standard_gamma.hpp.
template <detail::real T = float>
class gamma : public sampler_base<gamma<T>, T> {
 public:
  THRAND_INLINE gamma() : gamma{1} {}

  THRAND_INLINE explicit gamma(T alpha, T beta = 1)
      : gamma::sampler_base{problem(alpha, beta)}, alpha_{alpha}, beta_{beta}, standard_{alpha} {}

  THRAND_INLINE static const char* problem(T alpha, T beta = 1) {
    if (!detail::is_positive(alpha)) return "thrand::gamma: the shape alpha" THRAND_DETAIL_POSITIVE;
    if (!detail::is_positive(beta)) return "thrand::gamma: the scale beta" THRAND_DETAIL_POSITIVE;
    if (detail::is_scale(detail::mul(alpha, beta))) return nullptr;
    return "thrand::gamma: the mean alpha * beta" THRAND_DETAIL_SCALE;
  }

  [[nodiscard]] THRAND_INLINE T alpha() const { return alpha_; }
  [[nodiscard]] THRAND_INLINE T beta() const { return beta_; }

  template <class Generator>
  THRAND_INLINE T sample(Generator& generator) const {
    return detail::keep_positive((standard_(generator) * beta_).value());
  }

  [[nodiscard]] THRAND_INLINE bool is_usual() const { return !standard_.is_raised(); }
  THRAND_INLINE void assume_usual() { standard_.assume_not_raised(); }

 private:
  T alpha_, beta_;
  detail::standard_gamma<T> standard_;
};

template <class... Number>
gamma(Number...) -> gamma<detail::real_among<Number...>>;

}  // namespace thrand
