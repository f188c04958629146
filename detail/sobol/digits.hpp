// The 32 binary digits of a coordinate of a Sobol point.
#pragma once

#include <thrand/detail/sobol/joe_kuo.hpp>
#include <thrand/random/key.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/bit>
#include <type_traits>
#include <utility>

namespace thrand::detail {

struct direction_numbers {
  std::uint32_t of_bit[32]{};

  // The recurrence of Bratley and Fox, "Algorithm 659" (1988). Dimension 0 has no polynomial.
  THRAND_HOST_DEVICE constexpr explicit direction_numbers(const sobol_seed& seed) {
    int degree = 0;
    while (seed.polynomial >> degree > 1) ++degree;
    for (int k = 0; k < 32; ++k) {
      std::uint32_t& v = of_bit[k];
      if (degree == 0 || k < degree) {
        v = (degree == 0 ? 1U : seed.initial[k]) << (31 - k);
        continue;
      }
      v = of_bit[k - degree] >> degree;
      for (int j = 1; j <= degree; ++j) {
        if ((seed.polynomial >> (degree - j) & 1) != 0) v ^= of_bit[k - j];
      }
    }
  }
};

// A constant of its own for each dimension keeps within compilers' limits on evaluation.
template <std::size_t Dimension>
inline constexpr direction_numbers directions_of{joe_kuo[Dimension]};

// Neighbouring dimensions lie side by side, as the threads of a GPU read them.
struct direction_row {
  std::uint32_t of_dimension[std::extent_v<decltype(joe_kuo)>];
};

template <std::size_t Bit, std::size_t... Dimension>
THRAND_HOST_DEVICE constexpr direction_row row_of(std::index_sequence<Dimension...> /*all*/) {
  return {{directions_of<Dimension>.of_bit[Bit]...}};
}

// Points come in Gray code order.
template <std::size_t... Bit>
THRAND_INLINE std::uint32_t sobol_digits(std::uint32_t point, std::uint32_t dimension,
                                         std::index_sequence<Bit...> /*all*/) {
  using dimensions = std::make_index_sequence<std::extent_v<decltype(joe_kuo)>>;
  static constexpr direction_row table[] = {row_of<Bit>(dimensions{})...};
  std::uint32_t digits = 0;
  for (std::uint32_t gray = point ^ point >> 1; gray != 0; gray &= gray - 1) {
    digits ^= table[cuda::std::countr_zero(gray)].of_dimension[dimension];
  }
  return digits;
}

// Owen, "Randomly permuted (t, m, s)-nets and (t, s)-sequences" (1995): each digit is flipped by a
// random bit of its own for each value of the digits above it. Those bits form a binary tree, and a
// Philox block holds seven levels of it.
THRAND_INLINE std::uint32_t owen_scramble(const key& tree, std::uint32_t digits) {
  const auto above = [=](int level, int count) {
    return static_cast<std::uint32_t>(std::uint64_t{digits} >> (32 - level) & ((1U << count) - 1)) |
           1U << count;
  };
  std::uint32_t flips = 0;
  THRAND_UNROLL
  for (int top = 0; top < 32; top += 7) {
    const block bits = tree.seek(above(top, top)).words();
    THRAND_UNROLL
    for (int depth = 0; depth < min_of(7, 32 - top); ++depth) {
      const std::uint32_t node = above(top + depth, depth);
      const std::uint32_t word = depth < 6 ? +bits[depth / 5] : (node < 96 ? +bits[2] : +bits[3]);
      flips = flips << 1 | (word >> node % 32 & 1);
    }
  }
  return digits ^ flips;
}

}  // namespace thrand::detail
