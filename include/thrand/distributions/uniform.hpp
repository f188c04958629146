#pragma once

#include <thrand/detail/math/unit.hpp>
#include <thrand/detail/require.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/half.hpp>

#include <cstdint>

namespace thrand {

// Uniform on [a, b), as fma(u, b - a, a) for u in [0, 1).
template <class T = float>
class uniform : public distribution_base<uniform<T>> {
  static_assert(detail::real<T>,
                "thrand::uniform is for float, double, half and bfloat16; see uniform_int");

 public:
  using result_type = T;
  using word_type = typename detail::float_format<T>::bits;
  static constexpr bool on_lanes = true;

  uniform() = default;

  THRAND_INLINE uniform(T a, T b) : a_{a}, b_{b}, width_{detail::sub(b, a)} {
    detail::require(detail::is_finite(a) && detail::is_finite(b),
                    "thrand::uniform: a and b must be finite");
    detail::require(a < b, "thrand::uniform: a must be below b");
    detail::require(detail::is_finite(width_), "thrand::uniform: b - a overflows");
    // If the greatest u would round up to b, aim at the number before b. No draw needs a clamp.
    if (from_word(~word_type{0}) >= b) width_ = detail::sub(before(b), a);
  }

  [[nodiscard]] THRAND_INLINE T a() const { return a_; }
  [[nodiscard]] THRAND_INLINE T b() const { return b_; }

  THRAND_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_INLINE auto from_word(const Word& word) const {
    using detail::fma;
    const auto u = detail::to_unit(word);
    return fma(u, decltype(u){width_}, decltype(u){a_});
  }

 private:
  THRAND_INLINE static T before(T x) {
    const word_type bits = detail::to_bits(x);
    return detail::from_bits(x > 0 ? bits - 1 : (bits | detail::float_format<T>::sign) + 1);
  }

  T a_ = 0;
  T b_ = 1;
  T width_ = 1;
};

// The float draw rounded down: each value is as likely as the gap above it is wide.
template <int ExponentBits>
class uniform<basic_half<ExponentBits>>
    : public distribution_base<uniform<basic_half<ExponentBits>>> {
 public:
  using result_type = basic_half<ExponentBits>;
  using word_type = std::uint32_t;

  uniform() = default;
  THRAND_INLINE uniform(result_type a, result_type b) : wide_{a, b} {}

  [[nodiscard]] THRAND_INLINE result_type a() const { return wide_.a(); }
  [[nodiscard]] THRAND_INLINE result_type b() const { return wide_.b(); }

  [[nodiscard]] THRAND_INLINE result_type from_word(word_type word) const {
    return result_type::round_down(wide_.from_word(word));
  }

 private:
  uniform<float> wide_;
};

}  // namespace thrand
