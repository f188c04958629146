// What defines one dimension of Sobol's points.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail {

// A little-endian string of bits. The first 19 are the coefficients of a primitive polynomial. Then
// come the initial numbers, one for each degree below its own. Number k is odd and has k + 1 bits,
// so k bits are stored.
struct sobol_seed {
  std::uint64_t words[3];

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint32_t polynomial() const {
    return static_cast<std::uint32_t>(words[0]) % (1U << 19);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr int degree() const {
    return top_bit_of(polynomial());
  }

  // Direction number k, for k below the degree.
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint32_t initial(int k) const {
    const int place = 19 + k * (k - 1) / 2;
    std::uint64_t bits = words[place / 64] >> place % 64;
    if (place % 64 + k > 64) bits |= words[place / 64 + 1] << (64 - place % 64);
    return (static_cast<std::uint32_t>(bits) << 1 | 1) << (31 - k);
  }

  // The XOR of direction numbers k for the set bits k of `code`, where the degree is not 0. By
  // their recurrence, multiplying a code by the polynomial shifts its digits right by the degree.
  // So the code is written in that base.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t digits(std::uint32_t code) const {
    const int step = degree();
    std::uint32_t x = 0;
    for (int shift = 0; code != 0; shift += step) {
      std::uint32_t quotient = 0;
      while (code >> step != 0) {
        const int power = top_bit_of(code) - step;
        code ^= polynomial() << power;
        quotient |= 1U << power;
      }
      for (; code != 0; code ^= 1U << top_bit_of(code)) x ^= initial(top_bit_of(code)) >> shift;
      code = quotient;
    }
    return x;
  }

 private:
  THRAND_DETAIL_INLINE static constexpr int top_bit_of(std::uint32_t x) {
    return 31 - cuda::std::countl_zero(x);
  }
};

template <std::uint32_t Size>
struct sobol_seeds {
  static constexpr std::uint32_t size = Size;

  sobol_seed of_dimension[Size];
};

}  // namespace thrand::detail
