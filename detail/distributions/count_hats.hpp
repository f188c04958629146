// Hats for rejection. A hat turns a uniform from -1/2 to 1/2, and another from 0 to 1, into a point
// that is uniform under a curve above the histogram of P(k) / P(mode).
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

struct hat_point {
  double offset;  // from the mean plus 1/2
  double height;
  bool surely_under;
};

// The mean plus 1/2 in two parts, since adding a huge mean to an offset would round it.
class split_mean {
 public:
  THRAND_DETAIL_INLINE explicit split_mean(double mean)
      : whole_{floor_of(mean)}, fraction_{add(sub(mean, whole_), 0.5)} {}

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V count_at(const V& offset) const {
    return add(V{whole_}, floor_of(add(offset, V{fraction_})));
  }

 private:
  double whole_, fraction_;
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

  // The parts of a point, for scalars or lanes.
  THRAND_DETAIL_ANY_SPACE
  template <class V>
  THRAND_DETAIL_INLINE static V margin_of(const V& u) {
    return larger(sub(V{0.5}, abs(u)), V{0x1p-55});
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V offset(const V& u, const V& margin) const {
    return mul(add(div(V{add(a_, a_)}, margin), V{b_}), u);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE auto is_surely_under(const V& v, const V& margin) const {
    return margin >= V{0.07} && V{squeeze_} >= v;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V height(const V& v, const V& squared_margin) const {
    return div(mul(mul(v, V{alpha_}), squared_margin), fma(V{b_}, squared_margin, V{a_}));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE hat_point point(double u, double v) const {
    const double margin = margin_of(u);
    const double square = mul(margin, margin);
    const double x = offset(u, margin);
    if (is_surely_under(v, margin)) return {x, 0, true};
    return {x, height(v, square), false};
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
