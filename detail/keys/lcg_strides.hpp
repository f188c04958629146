// Many steps of x -> A x + c (mod 2^64) at once, after Brown, "Random number generation with
// arbitrary strides" (1994).
#pragma once

#include <thrand/detail/base/attributes.hpp>

namespace thrand::detail {

// n steps are x -> A^n x + (1 + A + ... + A^(n - 1)) c.
struct alignas(16) stride {
  std::uint64_t power = 1;
  std::uint64_t sum = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint64_t apply(std::uint64_t x,
                                                                   std::uint64_t c) const {
    return power * x + sum * c;
  }
};

// The stride for each hexadecimal digit in each place.
template <std::uint64_t A>
struct stride_table {
  stride of[16][16]{};

  THRAND_HOST_DEVICE constexpr stride_table() {
    stride unit{A, 1};
    for (auto& place : of) {
      stride steps;
      for (stride& digit : place) {
        digit = steps;
        steps = {steps.power * unit.power, unit.apply(steps.sum, 1)};
      }
      unit = steps;
    }
  }
};

// One product a digit. For a constant n, compilers reduce it to a constant.
template <std::uint64_t A>
THRAND_DETAIL_INLINE stride lcg_stride(std::uint64_t n) {
  static constexpr stride_table<A> table{};
  std::uint64_t sum = 0;
  THRAND_DETAIL_UNROLL
  for (int place = 0; place < 16; ++place) {
    // Testing seldom lets a GPU overlap the loads.
    if (place % 4 == 0 && n >> 4 * place == 0) break;
    sum = table.of[place][n >> 4 * place & 15].apply(sum, 1);
  }
  return {1 + (A - 1) * sum, sum};
}

}  // namespace thrand::detail
