#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// Between floats and the bits of a 16-bit float.
template <int ExponentBits>
struct half_format {
  static constexpr std::uint32_t fraction = 15 - ExponentBits;
  static constexpr std::uint32_t dropped = 23 - fraction;
  static constexpr std::uint32_t rebias = 128 - (1U << (ExponentBits - 1));
  static constexpr std::uint32_t infinity = ((1U << ExponentBits) - 1) << fraction;

  THRAND_DETAIL_INLINE static float widen(std::uint16_t bits) {
    if constexpr (rebias == 0) {
      return from_bits(std::uint32_t{bits} << 16);
    } else {
#ifdef __CUDA_ARCH__
      float x = 0;
      asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
      return x;
#else
      const std::uint32_t size = bits & 0x7fffU;
      std::uint32_t wide = (size << dropped) + ((size >= infinity ? 2 * rebias : rebias) << 23);
      if (size >> fraction == 0) wide = to_bits(static_cast<float>(size) * 0x1p-24f);
      return from_bits(wide | (bits & 0x8000U) << 16);
#endif
    }
  }

  // Rounds down, or else to nearest with ties to even.
  template <bool Down>
  THRAND_DETAIL_INLINE static std::uint16_t narrow(float x) {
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
#if __CUDA_ARCH__ >= 800
    if constexpr (!Down) {
      std::uint16_t bits = 0;
      asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
      return bits;
    }
#endif
#endif
    const std::uint32_t negative = to_bits(x) >> 31;
    const std::uint32_t size = to_bits(x) & 0x7fffffffU;
    if (size > 0x7f800000U) return 0x7fff;

    // A result that is subnormal drops more bits, and has no implicit one.
    const std::uint32_t exponent = max_of(size >> 23, 1U);
    const std::uint32_t kept = min_of(exponent - 1, rebias);
    const std::uint32_t shift = min_of(dropped + rebias - kept, 25U);
    const std::uint32_t value = size - (kept << 23);

    const std::uint32_t lost = (1U << shift) - 1;
    const std::uint32_t carry = Down ? negative * lost : lost / 2 + (value >> shift & 1);
    const bool stays_finite = Down && negative == 0 && size != 0x7f800000U;
    const std::uint32_t most = stays_finite ? infinity - 1 : infinity;
    return static_cast<std::uint16_t>(negative << 15 | min_of((value + carry) >> shift, most));
  }
};

}  // namespace thrand::detail
