// Weights of every type, taken apart by integer operations. So nothing overflows, subnormal weights
// count in builds that flush them, and equal values draw alike whatever their type.
#pragma once

#include <thrand/algorithms/input_status.hpp>
#include <thrand/detail/math/number.hpp>

#include <cstdint>
#include <cuda/std/bit>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand::detail {

template <class Number>
class weight {
  static_assert(number<Number>, "thrand: weights must be integers, floats or doubles");

  using type = widened<Number>;
  using limits = cuda::std::numeric_limits<type>;
  using word = std::conditional_t<sizeof(type) == 8, std::uint64_t, std::uint32_t>;

 public:
  static constexpr int width = 8 * sizeof(word);
  static constexpr int least_exponent = real<type> ? limits::min_exponent - limits::digits : 0;
  static constexpr int most_exponent = (real<type> ? limits::max_exponent : width) - 1;

  weight() = default;

  THRAND_DETAIL_INLINE explicit weight(const Number& x) {
    if constexpr (real<type>) {
      bits_ = to_bits(static_cast<type>(x));
    } else {
      bits_ = static_cast<word>(x);  // NOLINT(bugprone-signed-char-misuse): the sign extends
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool can_be_drawn() const { return bits_ - 1 < greatest; }

  // A quick test, which is also true of minus zero.
  [[nodiscard]] THRAND_DETAIL_INLINE bool may_have_fault() const { return bits_ > greatest; }

  [[nodiscard]] THRAND_DETAIL_INLINE input_fault fault() const {
    if (!may_have_fault()) return input_fault::none;
    if constexpr (real<type>) {
      const word magnitude = bits_ & ~float_format<type>::sign;
      if (magnitude == 0) return input_fault::none;
      if (magnitude == greatest + 1) return input_fault::infinite_weight;
      if (magnitude > greatest) return input_fault::nan_weight;
    }
    return input_fault::negative_weight;
  }

  // A weight that can be drawn is 2^exponent times the binary number 1.ddd... of these digits.
  struct parts {
    word digits;
    int exponent;
  };

  [[nodiscard]] THRAND_DETAIL_INLINE parts split() const {
    if constexpr (real<type>) {
      const bool is_subnormal = bits_ - 1 < float_format<type>::fraction_mask;
      if (!is_subnormal) [[likely]] {
        return {bits_ << (width - 1 - fraction) | float_format<type>::sign,
                static_cast<int>(bits_ >> fraction) - float_format<type>::bias};
      }
    }
    const int zeros = cuda::std::countl_zero(bits_ | 1);
    return {bits_ << zeros, least_exponent + width - 1 - zeros};
  }

  // A number whose bits above these are the exponent plus the bias, and then the leading digits.
  static constexpr int log_fraction = std::is_same_v<type, double> ? 20 : 23;
  static constexpr int log_bias = std::is_same_v<type, double> ? 1023 : 127;

  // It is too high for a subnormal weight, and means nothing for one that cannot be drawn.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t rough_log() const {
    if constexpr (real<type>) {
      return static_cast<std::uint32_t>(bits_ >> (width - 32));
    } else {
      return to_bits(static_cast<float>(bits_));
    }
  }

 private:
  static constexpr int fraction = limits::digits - 1;
  static constexpr word greatest = real<type>
                                       ? ((2 * word{limits::max_exponent} - 1) << fraction) - 1
                                       : ~word{0} >> int{std::is_signed_v<type>};

  word bits_ = 0;
};

// Below the exponent of any weight.
inline constexpr int no_exponent = weight<double>::least_exponent - 1;

}  // namespace thrand::detail
