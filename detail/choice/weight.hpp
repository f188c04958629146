// Weights of every type, taken apart by integer operations. So nothing overflows, subnormal weights
// count in builds that flush them, and equal values draw alike whatever their type.
#pragma once

#include <thrand/algorithms/input_status.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <cstdint>
#include <cuda/std/bit>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand::detail {

template <class Number>
struct weight {
  static_assert(number<Number>, "thrand: weights must be integers, floats or doubles");

  using type = widened<Number>;
  using limits = cuda::std::numeric_limits<type>;
  using digits_type = std::conditional_t<sizeof(type) == 8, std::uint64_t, std::uint32_t>;
  static constexpr int width = 8 * sizeof(digits_type);
  static constexpr int least_exponent = real<type> ? limits::min_exponent - limits::digits : 0;
  static constexpr int most_exponent = (real<type> ? limits::max_exponent : width) - 1;

  THRAND_INLINE explicit weight(const Number& number) {
    const auto x = static_cast<type>(number);
    digits_type whole = 0;
    int scale = 0;  // the weight is whole * 2^scale
    if constexpr (real<type>) {
      using format = float_format<type>;
      constexpr digits_type infinity = format::power(format::bias + 1);
      const digits_type bits = to_bits(x);
      const digits_type magnitude = bits & ~format::sign;
      if (bits >= infinity) {
        if (magnitude != 0) fault = input_fault::negative_weight;
        if (magnitude == infinity) fault = input_fault::infinite_weight;
        if (magnitude > infinity) fault = input_fault::nan_weight;
        return;
      }
      const auto above_subnormal = max_of<digits_type>(bits >> format::fraction, 1U) - 1;
      whole = bits - (above_subnormal << format::fraction);
      scale = least_exponent + static_cast<int>(above_subnormal);
    } else if (is_negative(+x)) {
      fault = input_fault::negative_weight;
    } else {
      whole = static_cast<digits_type>(x);  // NOLINT(bugprone-signed-char-misuse): not negative
    }
    if (whole == 0) return;
    const int zeros = cuda::std::countl_zero(whole);
    digits = whole << zeros;
    exponent = scale + width - 1 - zeros;
  }

  [[nodiscard]] THRAND_INLINE bool can_be_drawn() const { return digits != 0; }

  // The weight is 2^exponent times the binary number d.ddd... of these digits, whose first is 1.
  // They are all 0 for a weight that is zero or has a fault.
  digits_type digits = 0;
  int exponent = least_exponent;
  input_fault fault = input_fault::none;
};

}  // namespace thrand::detail
