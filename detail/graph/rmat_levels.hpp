// Decides 32 levels of an R-MAT edge at once, a level to each bit of a word.
//
// A level draws from an alias table of four columns. Two random bits pick the column. Further ones
// are read until one is set, and if that is the t-th, digit t of the column's share chooses between
// its two quadrants: Knuth and Yao, "The complexity of nonuniform random number generation" (1976).
// Few edges need more than the first words.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/random/engine.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace thrand::detail {

// Level 0 is the highest bit of every mask.
class rmat_levels {
 public:
  static constexpr int blocks = 8;

  struct progress {
    std::uint32_t column[2];  // its bits, low and high
    std::uint32_t open;       // the levels that need a set bit, and have read none
    std::uint32_t keeps[3];  // for each column but the last, whether it would give its own quadrant
  };

  // The masses of the quadrants add up to 2^32. The lightest left is topped up from the heaviest.
  THRAND_DETAIL_ON_USE
  void set(int level, std::array<std::int64_t, 4> masses) {
    constexpr std::int64_t full = 1 << digits;
    const std::uint32_t bit = 0x80000000U >> level;
    const auto mark = [bit](std::uint32_t& mask, std::int64_t x) { mask |= x % 2 != 0 ? bit : 0; };
    const auto is_lighter = [&](int a, int b) { return masses[a] < masses[b]; };
    used_ |= bit;
    std::vector<int> left{0, 1, 2, 3};
    for (int column = 0; column < 4; ++column) {
      const auto lightest = std::min_element(left.begin(), left.end(), is_lighter);
      const int own = *lightest;
      const int alias = *std::max_element(left.begin(), left.end(), is_lighter);
      left.erase(lightest);
      masses[alias] -= full - masses[own];
      for (const int end : {0, 1}) {
        mark(own_[column][end], own >> (1 - end));
        mark(alias_[column][end], alias >> (1 - end));
      }
      for (int t = 0; t < digits && column < 3; ++t) {
        mark(shares_[t][column], masses[own] >> (digits - 1 - t));
      }
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE progress start() const { return {{}, used_, {}}; }

  // Reads N blocks, from block number `first`. Going backwards, the first set bit has the last
  // word.
  template <int N>
  THRAND_DETAIL_INLINE void read(progress& so_far, int first, const block (&words)[N]) const {
    std::uint32_t keeps[3] = {};
    std::uint32_t open = so_far.open;
    THRAND_DETAIL_UNROLL
    for (int i = 4 * N - 1; i >= 0; --i) {
      const std::uint32_t word = words[i / 4][i % 4];
      const int t = 4 * first + i - 2;
      if (t < 0) {
        so_far.column[t + 2] = word;
        continue;
      }
      open &= ~word;
      THRAND_DETAIL_UNROLL
      for (int c = 0; c < 3; ++c) keeps[c] = choose(word, shares_[t][c], keeps[c]);
    }
    THRAND_DETAIL_UNROLL
    for (int c = 0; c < 3; ++c) {
      so_far.keeps[c] = first == 0 ? keeps[c] : choose(so_far.open, keeps[c], so_far.keeps[c]);
    }
    so_far.open = first == 0 ? open & ~(so_far.column[0] & so_far.column[1]) : open;
  }

  // The bits of the source, for end 0, or of the target.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t bits(const progress& done, int end) const {
    const auto of = [&](int c) { return choose(done.keeps[c], own_[c][end], alias_[c][end]); };
    const auto [low, high] = done.column;
    return choose(high, choose(low, alias_[3][end], of(2)), choose(low, of(1), of(0)));
  }

 private:
  static constexpr int digits = 4 * blocks - 2;

  // One instruction on a GPU.
  THRAND_DETAIL_INLINE static std::uint32_t choose(std::uint32_t mask, std::uint32_t if_set,
                                                   std::uint32_t if_clear) {
    return (mask & if_set) | (~mask & if_clear);
  }

  std::uint32_t used_ = 0;
  std::uint32_t own_[4][2]{}, alias_[4][2]{};
  std::uint32_t shares_[digits][3]{};
};

}  // namespace thrand::detail
