// Hats for rejection. A hat turns a uniform from -1/2 to 1/2, and another from 0 to 1, into a point
// that is uniform under a curve above the histogram of P(k) / P(mode).
#pragma once

#include <thrand/detail/math/scalar.hpp>

#include <cmath>

namespace thrand::detail {

struct hat_point {
  double offset;  // from the mean plus 1/2
  double height;
  bool surely_under;
};

// For Poisson and binomial laws with means from 10: algorithm BTRS of Hörmann, "The generation of
// binomial random variates" (1993).
class transformed_hat {
 public:
  transformed_hat() = default;

  template <class Law>
  THRAND_DETAIL_INLINE explicit transformed_hat(const Law& law) {
    const double p = law.p;
    const double deviation = sqrt(fma(-law.mean, p, law.mean));
    mode = std::floor(add(law.mean, p));
    b_ = fma(2.53, deviation, 1.15);
    a_ = fma(0.0248, b_, fma(0.01, p, -0.0873));
    const double inverse = div(1., b_);
    alpha_ = mul(fma(5.1, inverse, 2.83), deviation);
    squeeze_ = fma(-4.2, inverse, 0.92);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE hat_point point(double u, double v) const {
    const double margin = larger(sub(0.5, abs(u)), 0x1p-55);
    const double square = mul(margin, margin);
    const double offset = mul(add(div(add(a_, a_), margin), b_), u);
    if (margin >= 0.07 && v <= squeeze_) return {offset, 0, true};
    return {offset, div(mul(mul(v, alpha_), square), fma(b_, square, a_)), false};
  }

  double mode = 0;

 private:
  double a_ = 0;
  double b_ = 0;
  double alpha_ = 0;
  double squeeze_ = 0;
};

// For hypergeometric laws: Stadlober, "The ratio of uniforms approach for generating discrete
// random variates" (1990). The constants are 2 sqrt(2 / e) and 3 - 2 sqrt(3 / e).
class ratio_hat {
 public:
  ratio_hat() = default;

  template <class Law>
  THRAND_DETAIL_INLINE explicit ratio_hat(const Law& law)
      : mode{law.mode()},
        width_{fma(1.7155277699214135, sqrt(add(law.variance(), 0.5)), 0.8989161620588988)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE hat_point point(double u, double v) const {
    return {div(mul(width_, u), v), mul(v, v), false};
  }

  double mode = 0;

 private:
  double width_ = 0;
};

}  // namespace thrand::detail
