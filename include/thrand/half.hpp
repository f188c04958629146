#pragma once

#include <thrand/detail/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cstdint>

namespace thrand {

// Storage for a 16-bit float, with no need for the CUDA toolkit. Arithmetic goes through float,
// and so does the exact conversion to and from CUDA's types: `__half{x}`, or assignment to one.
template <int ExponentBits>
class basic_half {
 public:
  basic_half() = default;

  // Rounds to nearest, ties to even.
  THRAND_INLINE basic_half(float x) : bits_{narrow<false>(x)} {}

  // The greatest value that is not above x.
  THRAND_INLINE static basic_half round_down(float x) { return from_bits(narrow<true>(x)); }

  THRAND_INLINE static constexpr basic_half from_bits(std::uint16_t bits) {
    basic_half x{};
    x.bits_ = bits;
    return x;
  }

  [[nodiscard]] THRAND_INLINE constexpr std::uint16_t bits() const { return bits_; }

  THRAND_INLINE operator float() const {
    if constexpr (rebias == 0) {
      return detail::from_bits(std::uint32_t{bits_} << 16);
    } else {
#ifdef __CUDA_ARCH__
      float x = 0;
      asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits_));
      return x;
#else
      const std::uint32_t size = bits_ & 0x7fffU;
      std::uint32_t wide = (size << dropped) + ((size >= infinity ? 2 * rebias : rebias) << 23);
      if (size >> fraction == 0) wide = detail::to_bits(static_cast<float>(size) * 0x1p-24f);
      return detail::from_bits(wide | (bits_ & 0x8000U) << 16);
#endif
    }
  }

 private:
  static constexpr std::uint32_t fraction = 15 - ExponentBits;
  static constexpr std::uint32_t dropped = 23 - fraction;
  static constexpr std::uint32_t rebias = 128 - (1U << (ExponentBits - 1));
  static constexpr std::uint32_t infinity = ((1U << ExponentBits) - 1) << fraction;

  template <bool Down>
  THRAND_INLINE static std::uint16_t narrow(float x) {
#ifdef __CUDA_ARCH__
    if constexpr (rebias != 0) {
      std::uint16_t bits = 0;
      if constexpr (Down) {
        asm("cvt.rm.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
      } else {
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
      }
      return bits;
    }
#endif
    const std::uint32_t negative = detail::to_bits(x) >> 31;
    const std::uint32_t size = detail::to_bits(x) & 0x7fffffffU;
    if (size > 0x7f800000U) return 0x7fff;

    // A result that is subnormal drops more bits, and has no implicit one.
    const std::uint32_t exponent = detail::max_of(size >> 23, 1U);
    const std::uint32_t kept = detail::min_of(exponent - 1, rebias);
    const std::uint32_t shift = detail::min_of(dropped + rebias - kept, 25U);
    const std::uint32_t value = size - (kept << 23);

    const std::uint32_t lost = (1U << shift) - 1;
    const std::uint32_t carry = Down ? negative * lost : lost / 2 + (value >> shift & 1);
    const bool stays_finite = Down && negative == 0 && size != 0x7f800000U;
    const std::uint32_t most = stays_finite ? infinity - 1 : infinity;
    return static_cast<std::uint16_t>(negative << 15 |
                                      detail::min_of((value + carry) >> shift, most));
  }

  std::uint16_t bits_;
};

using half = basic_half<5>;  // IEEE 754 binary16
using bfloat16 = basic_half<8>;

}  // namespace thrand
