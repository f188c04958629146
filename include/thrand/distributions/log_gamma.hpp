#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>

namespace thrand {

/// The logarithm of gamma{alpha}. It keeps its digits where a small shape makes the gamma
/// underflow.
template <detail::real T = float>
class log_gamma : public sampler_base<log_gamma<T>, T> {
 public:
  THRAND_DETAIL_INLINE log_gamma() : log_gamma{1} {}

  THRAND_DETAIL_INLINE explicit log_gamma(T alpha)
      : log_gamma::sampler_base{problem(alpha)}, alpha_{alpha}, gamma_{alpha} {}

  THRAND_DETAIL_INLINE static const char* problem(T alpha) {
    if (detail::is_positive(alpha)) return nullptr;
    return "thrand::log_gamma: the shape alpha" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T alpha() const { return alpha_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    using detail::add;
    const auto x = gamma_(generator);
    return add(detail::log_of_normal(x.factor), x.exponent);
  }

 private:
  T alpha_;
  detail::standard_gamma<T> gamma_;
};

template <class... Number>
log_gamma(Number...) -> log_gamma<detail::real_among<Number...>>;

}  // namespace thrand
