// The 32 binary digits of the coordinates of a Sobol point.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/iterators/sobol/joe_kuo.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::detail {

inline constexpr std::size_t sobol_seeds = std::extent_v<decltype(joe_kuo)>;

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

// Four neighbouring dimensions, which are one load.
struct alignas(16) digit_quad {
  std::uint32_t lane[4];
};

// For each hexadecimal digit of a point's number and each of its values, the XOR of the direction
// numbers of its bits.
struct quad_table {
  digit_quad of_digit[8][16]{};

  THRAND_HOST_DEVICE constexpr quad_table(const sobol_seed (&seeds)[4]) {
    for (int j = 0; j < 4; ++j) {
      const direction_numbers directions{seeds[j]};
      for (int bit = 0; bit < 32; ++bit) {
        digit_quad* const values = of_digit[bit / 4];
        const int lower = 1 << bit % 4;
        for (int x = 0; x < lower; ++x) {
          values[lower + x].lane[j] = values[x].lane[j] ^ directions.of_bit[bit];
        }
      }
    }
  }
};

inline constexpr std::size_t sobol_quads = (sobol_seeds + 3) / 4;

// A constant of its own for each quad keeps within compilers' limits on evaluation.
template <std::size_t Quad>
inline constexpr quad_table table_of{{joe_kuo[4 * Quad], joe_kuo[(4 * Quad + 1) % sobol_seeds],
                                      joe_kuo[(4 * Quad + 2) % sobol_seeds],
                                      joe_kuo[(4 * Quad + 3) % sobol_seeds]}};

// Neighbouring quads lie side by side, as the threads of a GPU read them.
struct alignas(128) direction_row {
  digit_quad quads[sobol_quads];
};

template <std::size_t... Quad>
THRAND_HOST_DEVICE constexpr direction_row row_of(std::size_t row,
                                                  std::index_sequence<Quad...> /*all*/) {
  return {{table_of<Quad>.of_digit[row / 16][row % 16]...}};
}

template <std::size_t... Row>
THRAND_DETAIL_INLINE const direction_row* direction_rows(std::index_sequence<Row...> /*all*/) {
  static constexpr direction_row rows[] = {row_of(Row, std::make_index_sequence<sobol_quads>{})...};
  return rows;
}

// The digits of dimensions 4 quad to 4 quad + 3. Points come in Gray code order.
THRAND_DETAIL_INLINE digit_quad sobol_digits(std::uint32_t point, std::uint32_t quad) {
  const direction_row* const rows = direction_rows(std::make_index_sequence<128>{});
  const std::uint32_t gray = point ^ point >> 1;
  digit_quad digits{};
  THRAND_DETAIL_UNROLL
  for (std::uint32_t place = 0; place < 8; ++place) {
    // Few runs have 2^24 points, and a test between the other loads would keep them apart.
    if (place == 6 && gray >> 24 == 0) break;
    // One index of 32 bits, which a GPU turns into an address by one instruction.
    const auto* const quads = reinterpret_cast<const digit_quad*>(rows + std::size_t{16} * place);
    constexpr std::uint32_t pitch = sizeof(direction_row) / sizeof(digit_quad);
    const digit_quad part = quads[(gray >> 4 * place & 15) * pitch + quad];
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) digits.lane[j] ^= part.lane[j];
  }
  return digits;
}

}  // namespace thrand::detail
