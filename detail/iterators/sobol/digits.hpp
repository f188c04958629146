// The 32 binary digits of the coordinates of a Sobol point. The first dimensions have a table of
// partial results. One for all would take 11 MB, so the others are worked out from their seeds.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/iterators/sobol/joe_kuo.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/bit>
#include <utility>

namespace thrand::detail {

inline constexpr std::uint32_t known_dimensions = decltype(joe_kuo)::size;
inline constexpr std::uint32_t tabled_quads = 278;  // every polynomial up to degree 13

// Points come in Gray code order. The digits are linear in that code, and so in the point.
THRAND_DETAIL_INLINE constexpr std::uint32_t gray_code(std::uint32_t point) {
  return point ^ point >> 1;
}

struct direction_numbers {
  std::uint32_t of_bit[32]{};

  // The recurrence of Bratley and Fox, "Algorithm 659" (1988). Dimension 0 has no polynomial.
  THRAND_HOST_DEVICE constexpr explicit direction_numbers(const sobol_seed& seed) {
    const int degree = seed.degree();
    const std::uint32_t polynomial = seed.polynomial();
    for (int k = 0; k < 32; ++k) {
      std::uint32_t& v = of_bit[k];
      if (degree == 0 || k < degree) {
        v = degree == 0 ? 1U << (31 - k) : seed.initial(k);
        continue;
      }
      v = of_bit[k - degree] >> degree;
      for (int j = 1; j <= degree; ++j) {
        if ((polynomial >> (degree - j) & 1) != 0) v ^= of_bit[k - j];
      }
    }
  }
};

// Four neighbouring dimensions, which are one load.
struct alignas(16) digit_quad {
  std::uint32_t lane[4];
};

// For each hexadecimal digit of a code and each of its values, the XOR of the direction numbers of
// its bits.
struct quad_table {
  digit_quad of_digit[8][16]{};

  THRAND_HOST_DEVICE constexpr explicit quad_table(const sobol_seed* seeds) {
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

// A constant of its own for each quad keeps within compilers' limits on evaluation.
template <std::size_t Quad>
inline constexpr quad_table table_of{joe_kuo.of_dimension + 4 * Quad};

// Neighbouring quads lie side by side, as the threads of a GPU read them.
struct alignas(128) direction_row {
  digit_quad quads[tabled_quads];
};

template <std::size_t... Quad>
THRAND_HOST_DEVICE constexpr direction_row row_of(std::size_t row,
                                                  std::index_sequence<Quad...> /*all*/) {
  return {{table_of<Quad>.of_digit[row / 16][row % 16]...}};
}

template <std::size_t... Row>
THRAND_DETAIL_INLINE const direction_row* direction_rows(std::index_sequence<Row...> /*all*/) {
  static constexpr direction_row rows[] = {
      row_of(Row, std::make_index_sequence<tabled_quads>{})...};
  return rows;
}

// What hexadecimal digit `place` of a code adds to a quad.
THRAND_DETAIL_ON_USE
THRAND_DETAIL_INLINE const digit_quad& tabled_part(std::uint32_t code, std::uint32_t place,
                                                   std::uint32_t quad) {
  const direction_row* const rows = direction_rows(std::make_index_sequence<128>{});
  // One index of 32 bits, which a GPU turns into an address by one instruction.
  const auto* const quads = reinterpret_cast<const digit_quad*>(rows + std::size_t{16} * place);
  constexpr std::uint32_t pitch = sizeof(direction_row) / sizeof(digit_quad);
  return quads[(code >> 4 * place & 15) * pitch + quad];
}

THRAND_DETAIL_ON_USE
THRAND_DETAIL_COLD std::uint32_t untabled_digits(std::uint32_t code, std::uint32_t dimension) {
  static constexpr auto seeds = joe_kuo;
  return seeds.of_dimension[dimension].digits(code);
}

// One dimension.
THRAND_DETAIL_ON_USE
THRAND_DETAIL_INLINE std::uint32_t sobol_digits(std::uint32_t code, std::uint32_t dimension) {
  if (dimension / 4 >= tabled_quads) return untabled_digits(code, dimension);
  std::uint32_t digits = 0;
  THRAND_DETAIL_UNROLL
  for (std::uint32_t place = 0; place < 8; ++place) {
    if ((code >> 4 * place & 15) == 0) continue;
    digits ^= tabled_part(code, place, dimension / 4).lane[dimension % 4];
  }
  return digits;
}

// The same, for a code with few set bits that a compiler does not know.
THRAND_DETAIL_ON_USE
THRAND_DETAIL_INLINE std::uint32_t sparse_sobol_digits(std::uint32_t code,
                                                       std::uint32_t dimension) {
  if (dimension / 4 >= tabled_quads) return untabled_digits(code, dimension);
  std::uint32_t digits = 0;
  THRAND_DETAIL_NO_UNROLL
  while (code != 0) {
    const auto place = static_cast<std::uint32_t>(31 - cuda::std::countl_zero(code)) / 4;
    digits ^= tabled_part(code, place, dimension / 4).lane[dimension % 4];
    code &= (1U << 4 * place) - 1;
  }
  return digits;
}

// Dimensions 4 quad to 4 quad + 3.
THRAND_DETAIL_ON_USE
THRAND_DETAIL_INLINE digit_quad sobol_quad(std::uint32_t code, std::uint32_t quad) {
  digit_quad digits{};
  if (quad >= tabled_quads) [[unlikely]] {
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < 4; ++j) {
      digits.lane[j] = untabled_digits(code, min_of(4 * quad + j, known_dimensions - 1));
    }
    return digits;
  }
  THRAND_DETAIL_UNROLL
  for (std::uint32_t place = 0; place < 8; ++place) {
    // Few runs have 2^24 points, and a test between the other loads would keep them apart.
    if (place == 6 && code >> 24 == 0) break;
    const digit_quad part = tabled_part(code, place, quad);
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) digits.lane[j] ^= part.lane[j];
  }
  return digits;
}

}  // namespace thrand::detail
