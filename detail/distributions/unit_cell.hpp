#pragma once

#include <thrand/detail/math/round_down.hpp>

namespace thrand::detail {

// What `from_unit` is given: one of 2^32 equal cells of the unit interval. It converts to a float
// or a double that is never 0 or 1. A double for all would round to 1 on its way to a float.
struct unit_cell {
  std::uint32_t digits;

  THRAND_DETAIL_INLINE operator float() const { return open_unit(digits); }
  THRAND_DETAIL_INLINE operator double() const {
    return fma(static_cast<double>(digits), 0x1p-32, 0x1p-33);
  }

  // For a `from_word` that is an inverse distribution function.
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE Word word() const {
    if constexpr (sizeof(Word) == 8) {
      return Word{digits} << 32 | 1U << 31;
    } else {
      return static_cast<Word>(digits >> (32 - 8 * sizeof(Word)));
    }
  }
};

// A whole value is given by a whole number of cells. With too few to a value, some would be far
// likelier than their neighbours, or never come. Such a family's `unit_problem()` says so.
inline constexpr std::uint64_t most_values_from_cells = 1 << 24;

#define THRAND_DETAIL_FEW_DIGITS "thrand::sobol: a coordinate has only 32 binary digits, so "

}  // namespace thrand::detail
