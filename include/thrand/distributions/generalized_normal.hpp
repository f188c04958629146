#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>

#include <cuda/std/limits>

namespace thrand {

/// The density is in proportion to exp(-|(x - location) / scale|^beta), as in SciPy's `gennorm`. A
/// value is uniform within a reach of gamma{1 + 1 / beta}^(1 / beta): Walker and Gutiérrez-Peña,
/// "Robustifying Bayesian procedures" (1999).
template <detail::real T = float>
class generalized_normal : public sampler_base<generalized_normal<T>, T> {
 public:
  THRAND_DETAIL_INLINE generalized_normal() : generalized_normal{2} {}

  THRAND_DETAIL_INLINE explicit generalized_normal(T beta, T location = 0, T scale = 1)
      : generalized_normal::sampler_base{problem(beta, location, scale)},
        beta_{beta},
        location_{location},
        scale_{scale},
        power_{detail::div(T{1}, beta)},
        gamma_{detail::add(power_, T{1})} {}

  THRAND_DETAIL_INLINE static const char* problem(T beta, T location = 0, T scale = 1) {
    if (!detail::is_positive_or_infinite(beta)) {
      return "thrand::generalized_normal: beta" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
    }
    if (!detail::is_location(location))
      return "thrand::generalized_normal: location" THRAND_DETAIL_LOCATION;
    if (detail::is_positive_or_zero(scale)) return nullptr;
    return "thrand::generalized_normal: scale" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T beta() const { return beta_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T location() const { return location_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T scale() const { return scale_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    using detail::add, detail::clamp, detail::mul;
    constexpr T most = cuda::std::numeric_limits<T>::max();
    const T within = mul(detail::next_centred<T>(generator), add(scale_, scale_));
    const T log_of_reach = mul(detail::log_of_normal(gamma_(generator).factor), power_);
    return clamp(add(detail::scaled_exp(log_of_reach, within), location_), -most, most);
  }

 private:
  T beta_, location_, scale_;
  T power_;  // 1 / beta
  detail::standard_gamma<T> gamma_;
};

template <class... Number>
generalized_normal(Number...) -> generalized_normal<detail::real_among<Number...>>;

}  // namespace thrand
