#pragma once

#include <thrand/detail/math/round_down.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/half.hpp>

#include <cuda/std/limits>

namespace thrand {

/// Uniform on [a, b), as fma(u, b - a, a) for u in [0, 1). Where b is a, every value is a.
template <class T = float>
class uniform : public distribution_base<uniform<T>> {
  static_assert(detail::real<T>,
                "thrand::uniform is for float, double, half and bfloat16; see uniform_int");

 public:
  using result_type = T;
  using word_type = typename detail::float_format<T>::bits;
  static constexpr bool on_lanes = true;

  uniform() = default;

  THRAND_DETAIL_INLINE uniform(T a, T b) : a_{detail::nan_if(problem(a, b), a)}, b_{b} {
    set_width(detail::sub(b, a));
    // If the greatest u would round up to b, aim at the number before b. No draw needs a clamp.
    if (a < b && from_word(~word_type{0}) >= b) set_width(detail::sub(before(b), a));
  }

  THRAND_DETAIL_INLINE static const char* problem(T a, T b) {
    if (!detail::is_finite(a) || !detail::is_finite(b)) {
      return "thrand::uniform: a and b must be finite";
    }
    if (a > b) return "thrand::uniform: a must not be above b";
    return detail::is_finite(detail::sub(b, a)) ? nullptr : "thrand::uniform: b - a overflows";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return a_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T b() const { return b_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_word(const Word& word) const {
    using detail::fma, detail::mul;
    const auto x = detail::round_down(word);
    using V = std::remove_const_t<decltype(x)>;
    return fma(usual_ ? x : mul(x, V{to_unit}), V{scale_}, V{a_});
  }

  // The product is exact if the scale is a power of two, and the sum is if a is zero.
  [[nodiscard]] THRAND_DETAIL_INLINE bool can_skip_fma() const {
    const word_type fraction = detail::to_bits(scale_) & detail::float_format<T>::fraction_mask;
    return usual_ && (fraction == 0 || detail::is_zero(a_));
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE auto without_fma(const Word& word) const {
    using detail::add, detail::mul;
    const auto x = detail::round_down(word);
    using V = std::remove_const_t<decltype(x)>;
    return add(mul(x, V{scale_}), V{a_});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return usual_; }
  THRAND_DETAIL_INLINE void assume_usual() { usual_ = true; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>() | (sizeof(T) == 4 ? 1U : 0U));  // as open_unit does
  }

 private:
  static constexpr T to_unit = detail::word_scale<T>;

  // The width takes over the word's scale, and so saves a product, unless it would underflow.
  THRAND_DETAIL_INLINE void set_width(T width) {
    usual_ = width >= cuda::std::numeric_limits<T>::min() / to_unit;
    scale_ = usual_ ? detail::mul(width, to_unit) : width;
  }

  THRAND_DETAIL_INLINE static T before(T x) {
    const word_type bits = detail::to_bits(x);
    return detail::from_bits(x > 0 ? bits - 1 : (bits | detail::float_format<T>::sign) + 1);
  }

  T a_ = 0;
  T b_ = 1;
  T scale_ = to_unit;
  bool usual_ = true;
};

/// The float draw rounded down: each value is as likely as the gap above it is wide.
template <int ExponentBits>
class uniform<basic_half<ExponentBits>>
    : public distribution_base<uniform<basic_half<ExponentBits>>> {
 public:
  using result_type = basic_half<ExponentBits>;
  using word_type = std::uint32_t;

  uniform() = default;
  THRAND_DETAIL_INLINE uniform(result_type a, result_type b) : wide_{a, b} {}

  THRAND_DETAIL_INLINE static const char* problem(result_type a, result_type b) {
    return uniform<float>::problem(a, b);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE result_type a() const { return wide_.a(); }
  [[nodiscard]] THRAND_DETAIL_INLINE result_type b() const { return wide_.b(); }

  [[nodiscard]] THRAND_DETAIL_INLINE result_type from_word(word_type word) const {
    return result_type::round_down(wide_.from_word(word));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return wide_.is_usual(); }
  THRAND_DETAIL_INLINE void assume_usual() { wide_.assume_usual(); }

  [[nodiscard]] THRAND_DETAIL_INLINE result_type from_unit(detail::unit_cell u) const {
    return result_type::round_down(wide_.from_unit(u));
  }

 private:
  uniform<float> wide_;
};

/// Integers give floats, as in NumPy. Whole values come from `uniform_int`.
template <detail::integer Whole>
uniform(Whole, Whole) -> uniform<float>;

template <class... Number>
uniform(Number...) -> uniform<detail::real_among<Number...>>;

}  // namespace thrand
