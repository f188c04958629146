#pragma once

#include <thrand/detail/math/half_format.hpp>

#include <cstdint>

namespace thrand {

// Storage for a 16-bit float, with no need for the CUDA toolkit. Arithmetic goes through float,
// and so does the exact conversion to and from CUDA's types: `__half{x}`, or assignment to one.
template <int ExponentBits>
class basic_half {
 public:
  basic_half() = default;

  // Rounds to nearest, ties to even.
  THRAND_INLINE basic_half(float x) : bits_{format::template narrow<false>(x)} {}

  // The greatest value that is not above x.
  THRAND_INLINE static basic_half round_down(float x) {
    return from_bits(format::template narrow<true>(x));
  }

  THRAND_INLINE static constexpr basic_half from_bits(std::uint16_t bits) {
    basic_half x{};
    x.bits_ = bits;
    return x;
  }

  [[nodiscard]] THRAND_INLINE constexpr std::uint16_t bits() const { return bits_; }

  THRAND_INLINE operator float() const { return format::widen(bits_); }

 private:
  using format = detail::half_format<ExponentBits>;

  std::uint16_t bits_;
};

using half = basic_half<5>;  // IEEE 754 binary16
using bfloat16 = basic_half<8>;

}  // namespace thrand
