#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/sampling/variates.hpp>

namespace thrand::detail {

// factor * exp(exponent). Small shapes give numbers far below any float, whose ratios still matter.
template <real T>
struct wide_real {
  T factor, exponent;

  [[nodiscard]] THRAND_INLINE T value() const {
    return exponent == 0 ? factor : scaled_exp(exponent, factor);
  }

  THRAND_INLINE wide_real operator*(T x) const { return {mul(factor, x), exponent}; }
  THRAND_INLINE wide_real operator/(T x) const { return {div(factor, x), exponent}; }

  THRAND_INLINE wide_real operator/(const wide_real& other) const {
    return {div(factor, other.factor), sub(exponent, other.exponent)};
  }
};

// Marsaglia and Tsang, "A simple method for generating gamma variables" (2000). A shape below 1 is
// raised by 1, and the draw multiplied by U^(1 / shape).
template <real T>
class standard_gamma {
 public:
  standard_gamma() = default;

  THRAND_INLINE explicit standard_gamma(T shape)
      : boost_{shape < 1 ? div(T{-1}, shape) : 0},
        d_{add(shape, static_cast<T>(shape < 1 ? 2. / 3 : -1. / 3))},
        c_{div(T{1}, sqrt(mul(d_, T{9})))} {}

  template <class Generator>
  THRAND_LONG wide_real<T> operator()(Generator& generator) const {
    // The first try stands apart, so that the compiler knows where its words are.
    T t = mul(c_, next_normal<T>(generator));
    T e = next_exponential<T>(generator);
    THRAND_NO_UNROLL
    while (!surely_accepts(t, e) && !accepts(t, e)) {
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
  // The chance to accept is exp(3 d R), where R = log(1 + t) - t + t^2 / 2 - t^3 / 3.
  [[nodiscard]] THRAND_INLINE bool accepts(T t, T e) const {
    const T s = add(t, T{1});
    const T cubic = mul(mul(d_, mul(t, t)), sub(t, T{1.5}));
    return s > 0 && e > fma(mul(d_, T{-3}), log1p_beyond_linear(t, s), cubic);
  }

  // R is at least -t^4 / (4 min(1, 1 + t)), which is tight enough to spare most logarithms.
  [[nodiscard]] THRAND_INLINE bool surely_accepts(T t, T e) const {
    const T square = mul(t, t);
    const T least = fma(sub(t, abs(t)), T{0.5}, T{1});  // a CPU would mispredict a comparison
    return mul(e, least) > mul(mul(d_, square), mul(square, T{0.75}));
  }

  T boost_ = 0;
  T d_ = 0;
  T c_ = 0;
};

}  // namespace thrand::detail
