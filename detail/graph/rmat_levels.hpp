// Decides 32 levels of an R-MAT edge at once. Each level compares a 32-bit uniform number with
// three thresholds. The numbers are sliced: word t holds digit t of all 32, so one logical
// operation serves every level, and digits are drawn only while some comparison is still a tie.
#pragma once

#include <thrand/distributions/distribution.hpp>

#include <cstdint>

namespace thrand::detail {

// An element is its whole block. Having no parameters, it needs no check of them.
struct whole_block : sampler_base<whole_block, block> {
  template <class Generator>
  THRAND_INLINE block operator()(Generator& generator) const {
    return {generator(), generator(), generator(), generator()};
  }
};

// Level 0 is the highest bit of every mask.
class rmat_levels {
 public:
  static constexpr int blocks = 8;

  struct outcome {
    // By threshold, the levels whose number is below it, and those not yet told from it.
    std::uint32_t below[3], tied[3];

    [[nodiscard]] THRAND_INLINE bool is_open() const { return (tied[0] | tied[1] | tied[2]) != 0; }
    [[nodiscard]] THRAND_INLINE std::uint32_t source() const { return ~below[1]; }
    [[nodiscard]] THRAND_INLINE std::uint32_t target() const {
      return ~(below[0] ^ below[1] ^ below[2]);
    }
  };

  // A threshold is from 0 to 2^32.
  void set(int level, int which, std::uint64_t threshold) {
    const std::uint32_t bit = 0x80000000U >> level;
    (threshold >> 32 != 0 ? start_.below : start_.tied)[which] |= bit;
    for (int t = 0; t < 32; ++t) digits_[t][which] |= (threshold >> (31 - t) & 1) != 0 ? bit : 0;
  }

  [[nodiscard]] THRAND_INLINE outcome start() const { return start_; }

  // Takes in N blocks of digits, from block number `first`. From the last digit up, "below" is one
  // operation for each.
  template <int N>
  THRAND_INLINE void compare(outcome& so_far, int first, const block (&words)[N]) const {
    THRAND_UNROLL
    for (int which = 0; which < 3; ++which) {
      std::uint32_t below = 0;
      std::uint32_t tied = so_far.tied[which];
      THRAND_UNROLL
      for (int t = 4 * N - 1; t >= 0; --t) {
        const std::uint32_t ours = words[t / 4][t % 4];
        const std::uint32_t theirs = digits_[4 * first + t][which];
        below = (~ours & theirs) | (below & (~ours | theirs));
        tied &= ~(ours ^ theirs);
      }
      so_far.below[which] |= so_far.tied[which] & below;
      so_far.tied[which] = tied;
    }
  }

 private:
  outcome start_{};
  std::uint32_t digits_[32][3]{};
};

}  // namespace thrand::detail
