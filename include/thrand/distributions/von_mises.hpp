#pragma once

#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/sincos.hpp>

namespace thrand {

/// An angle from -pi to pi, with density exp(kappa cos(x - mu)) but for a factor. By rejection from
/// a uniform, or from the normal that sin(x / 2) >= x / pi puts above it. Either accepts at least
/// 63%.
template <detail::real T = float>
class von_mises : public sampler_base<von_mises<T>, T> {
 public:
  THRAND_DETAIL_INLINE von_mises() : von_mises{0, 1} {}

  THRAND_DETAIL_INLINE von_mises(T mu, T kappa)
      : von_mises::sampler_base{problem(mu, kappa)},
        mu_{mu},
        kappa_{kappa},
        centre_{less_turns(mu, std::rint(detail::div(double{mu}, 2 * pi)))},
        deviation_{kappa < pi / 8 ? 0 : detail::div(T{0.25}, detail::sqrt(kappa))} {}

  THRAND_DETAIL_INLINE static const char* problem(T mu, T kappa) {
    if (!detail::is_within(mu, -1e6, 1e6)) return "thrand::von_mises: mu must be from -1e6 to 1e6";
    if (detail::is_scale(kappa) || detail::is_plus_infinity(kappa)) return nullptr;
    return "thrand::von_mises: kappa" THRAND_DETAIL_SCALE THRAND_DETAIL_OR_INFINITE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T mu() const { return mu_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T kappa() const { return kappa_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    using detail::fma, detail::mul;
    if (detail::is_plus_infinity(kappa_)) return angle(0);
    THRAND_DETAIL_NO_UNROLL
    for (;;) {
      const auto word = detail::next_word<detail::word_for<T>>(generator);
      const T z = deviation_ == 0 ? 0 : detail::normal_by_inversion(word);
      const T turns = deviation_ == 0 ? detail::from_nearer_end(word) : mul(z, deviation_);
      const T sine = detail::sincospi_of_moderate(turns).sin;
      const T shortfall = fma(mul(kappa_, sine), detail::add(sine, sine), mul(mul(z, z), T{-0.5}));
      if (detail::next_exponential<T>(generator) > shortfall && detail::abs(turns) <= T{0.5}) {
        return angle(turns);
      }
    }
  }

 private:
  static constexpr double pi = 3.141592653589793;
  static constexpr double pi_rest = 1.2246467991473532e-16;
  // The greatest T that is not above pi. The nearest float is.
  static constexpr double most = sizeof(T) == 4 ? 0x1.921fb4p+1 : pi;

  // So many turns from the centre. A float would blur the cut at pi.
  [[nodiscard]] THRAND_DETAIL_INLINE T angle(double turns) const {
    const double x = detail::fma(turns, 2 * pi, centre_);
    return static_cast<T>(
        detail::clamp(less_turns(x, x > pi ? 1 : (x < -pi ? -1 : 0)), -most, most));
  }

  THRAND_DETAIL_INLINE static double less_turns(double x, double turns) {
    return detail::fma(turns, -2 * pi_rest, detail::fma(turns, -2 * pi, x));
  }

  T mu_, kappa_;
  double centre_;
  T deviation_;  // in turns; zero for the uniform
};

template <class... Number>
von_mises(Number...) -> von_mises<detail::real_among<Number...>>;

}  // namespace thrand
