#pragma once

#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/exp.hpp>

namespace thrand::detail {

// factor * exp(exponent). Small shapes give numbers far below any float, whose ratios still matter.
template <class V>
struct wide_real {
  V factor, exponent;

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE V value() const {
    if constexpr (in_lanes<V>) {
      // At zero the exponential is exactly 1, so it is needed in all lanes or in none.
      if (lane_bits(~(exponent == V{0})) == 0) return factor;
      return scaled_exp(exponent, factor);
    } else {
      return exponent == 0 ? factor : scaled_exp(exponent, factor);
    }
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Number>
  THRAND_DETAIL_INLINE wide_real operator*(Number x) const {
    return {mul(factor, static_cast<V>(x)), exponent};
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE wide_real operator/(scalar_t<V> x) const {
    return {div(factor, V{x}), exponent};
  }

  THRAND_DETAIL_ANY_SPACE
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

    const T s = add(t, T{1});
    const T x = t < T{-0.5} ? cube(s) : cube_by_terms(t);
    return {x, boost_ == 0 ? 0 : mul(boost_, next_exponential<T>(generator))};
  }

  // A try, as in tries.hpp. It leaves the logarithm to the scalar code.
  template <yields_lanes Words>
  THRAND_DETAIL_LANES auto operator()(Words& words) const {
    using V = drawn<T, Words>;
    const V t = mul(V{c_}, next_normal<T>(words));
    const V e = next_exponential<T>(words);
    const V square = mul(t, t);
    const V quartic = mul(mul(V{d_}, square), square);
    const auto accepted = surely_accepts(t, e, quartic);
    words.stop_unless(accepted, t <= V{-1} || surely_rejects(t, e, quartic));

    // Lanes that have stopped go on with a number that raises no floating-point exception.
    const V x = blend(t < V{T{-0.5}}, cube(add(t, V{1})), cube_by_terms(t));
    return wide_real<V>{blend(accepted, x, V{d_}),
                        boost_ == 0 ? V{0} : mul(V{boost_}, next_exponential<T>(words))};
  }

  // How many a try takes.
  [[nodiscard]] THRAND_DETAIL_NVRTC int words() const { return is_raised() ? 3 : 2; }

 private:
  // d s^3, for s = 1 + t.
  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V cube(V s) const {
    return mul(mul(V{d_}, s), mul(s, s));
  }

  // The same. For a large shape, 1 + t would round most of t away.
  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V cube_by_terms(V t) const {
    return fma(mul(V{d_}, t), fma(add(t, V{3}), t, V{3}), V{d_});
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  THRAND_DETAIL_INLINE static auto surely_accepts(V t, V e, V quartic) {
    return fma(e, t, e) > mul(quartic, fma(t, V{T(0.15)}, V{T{0.75}}));
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  THRAND_DETAIL_INLINE static auto surely_rejects(V t, V e, V quartic) {
    return mul(e, fma(t, V{T(0.8)}, V{1})) <= mul(quartic, V{T{0.75}});
  }

  // A draw stands if e > -3 d (log(1 + t) - t + t^2 / 2 - t^3 / 3). That is 3/4 d t^4 times the
  // mean of 1 / (1 + t S) for S = U^(1/4), which convexity bounds closely on both sides. So hardly
  // any draw needs the logarithm.
  [[nodiscard]] THRAND_DETAIL_INLINE bool accepts(T t, T e) const {
    const T square = mul(t, t);
    const T weight = mul(d_, square);
    const T quartic = mul(weight, square);
    if (surely_accepts(t, e, quartic)) return true;
    if (t <= -1 || surely_rejects(t, e, quartic)) return false;
    const T beyond_linear = log1p_beyond_linear(t, add(t, T{1}));
    return e > fma(mul(d_, T{-3}), beyond_linear, mul(weight, sub(t, T{1.5})));
  }

  T boost_ = 0;
  T d_ = 0;
  T c_ = 0;
};

}  // namespace thrand::detail
