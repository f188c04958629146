#pragma once

#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/exp.hpp>

namespace thrand::detail {

// factor * exp(exponent). Small shapes give numbers far below any float, whose ratios still matter.
template <real T>
struct wide_real {
  T factor, exponent;

  [[nodiscard]] THRAND_DETAIL_INLINE T value() const {
    return exponent == 0 ? factor : scaled_exp(exponent, factor);
  }

  THRAND_DETAIL_INLINE wide_real operator*(T x) const { return {mul(factor, x), exponent}; }
  THRAND_DETAIL_INLINE wide_real operator/(T x) const { return {div(factor, x), exponent}; }

  THRAND_DETAIL_INLINE wide_real operator/(const wide_real& other) const {
    return {div(factor, other.factor), sub(exponent, other.exponent)};
  }
};

// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000). A shape below 1 is
// raised by 1, and the draw multiplied by U^(1 / shape).
template <real T>
class standard_gamma {
 public:
  standard_gamma() = default;

  THRAND_DETAIL_INLINE explicit standard_gamma(T shape)
      : boost_{shape < 1 ? div(T{-1}, shape) : 0},
        d_{add(shape, static_cast<T>(shape < 1 ? 2. / 3 : -1. / 3))},
        c_{div(T{1}, sqrt(mul(d_, T{9})))} {}

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_raised() const { return boost_ != 0; }
  THRAND_DETAIL_INLINE void assume_not_raised() { boost_ = 0; }

  template <class Generator>
  THRAND_DETAIL_LONG wide_real<T> operator()(Generator& generator) const {
    // The first try stands apart, so that the compiler knows where its words are.
    T t = mul(c_, next_normal<T>(generator));
    T e = next_exponential<T>(generator);
    THRAND_DETAIL_NO_UNROLL
    while (!accepts(t, e)) {
      t = mul(c_, next_normal<T>(generator));
      e = next_exponential<T>(generator);
    }

    // d (1 + t)^3. For a large shape, 1 + t would round most of t away.
    const T s = add(t, T{1});
    const T x =
        t < T{-0.5} ? mul(mul(d_, s), mul(s, s)) : fma(mul(d_, t), fma(add(t, T{3}), t, T{3}), d_);
    return {x, boost_ == 0 ? 0 : mul(boost_, next_exponential<T>(generator))};
  }

 private:
  // A draw stands if e > -3 d (log(1 + t) - t + t^2 / 2 - t^3 / 3). That is 3/4 d t^4 times the
  // mean of 1 / (1 + t S) for S = U^(1/4), which convexity bounds closely on both sides. So hardly
  // any draw needs the logarithm.
  [[nodiscard]] THRAND_DETAIL_INLINE bool accepts(T t, T e) const {
    const T square = mul(t, t);
    const T weight = mul(d_, square);
    const T quartic = mul(weight, square);
    if (fma(e, t, e) > mul(quartic, fma(t, T(0.15), T{0.75}))) return true;
    if (t <= -1 || mul(e, fma(t, T(0.8), T{1})) <= mul(quartic, T{0.75})) return false;
    const T beyond_linear = log1p_beyond_linear(t, add(t, T{1}));
    return e > fma(mul(d_, T{-3}), beyond_linear, mul(weight, sub(t, T{1.5})));
  }

  T boost_ = 0;
  T d_ = 0;
  T c_ = 0;
};

}  // namespace thrand::detail
