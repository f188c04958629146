#pragma once

#include <thrand/detail/integer.hpp>
#include <thrand/random/engine.hpp>

#include <cstdint>
#include <utility>

namespace thrand {

// Philox4x32-10: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (2011). As in cuRAND, the seed is the Philox key, and the counter is (block, subsequence).
class philox4x32 {
  // Clang evaluates a member template at compile time only if it is defined before its use.
  static constexpr std::uint32_t rounds = 10;

  template <std::uint32_t... Round>
  THRAND_INLINE constexpr philox4x32(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t n,
                                     std::integer_sequence<std::uint32_t, Round...> /*each*/)
      : counter_{low(n), high(n), low(subsequence), high(subsequence)},
        keys_{{low(seed) + Round * 0x9E3779B9U, high(seed) + Round * 0xBB67AE85U}...} {}

  THRAND_ANY_SPACE
  template <std::uint32_t Round, class Word>
  [[nodiscard]] THRAND_INLINE constexpr cuda::std::array<Word, 4> mix(const Word& a, const Word& b,
                                                                      const Word& c,
                                                                      const Word& d) const {
    if constexpr (Round == rounds) {
      return {a, b, c, d};
    } else {
      using detail::multiply_wide;
      const auto p = multiply_wide(a, Word{0xD2511F53U});
      const auto q = multiply_wide(c, Word{0xCD9E8D57U});
      return mix<Round + 1, Word>(q.high ^ (b ^ Word{keys_[Round][0]}), q.low,
                                  p.high ^ (d ^ Word{keys_[Round][1]}), p.low);
    }
  }

  THRAND_INLINE static constexpr std::uint32_t low(std::uint64_t x) {
    return static_cast<std::uint32_t>(x);
  }
  THRAND_INLINE static constexpr std::uint32_t high(std::uint64_t x) { return low(x >> 32); }

 public:
  static constexpr const char* name = "philox4x32-10";

  THRAND_INLINE constexpr philox4x32(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t n)
      : philox4x32{seed, subsequence, n, std::make_integer_sequence<std::uint32_t, rounds>{}} {}

  [[nodiscard]] THRAND_INLINE constexpr block words() const { return words_ahead(0U); }

  THRAND_INLINE constexpr void jump(std::uint64_t n) {
    n += std::uint64_t{counter_[1]} << 32 | counter_[0];
    counter_[0] = low(n);
    counter_[1] = high(n);
  }

  // Leaving three counter words alone lets a GPU compute their part once for all threads.
  THRAND_INLINE constexpr void step(std::uint32_t n) { counter_[0] += n; }

  // The block `n` steps on. With SIMD lanes for `n`, one block a lane.
  THRAND_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_INLINE constexpr cuda::std::array<Word, 4> words_ahead(const Word& n) const {
    return mix<0, Word>(Word{counter_[0]} + n, Word{counter_[1]}, Word{counter_[2]},
                        Word{counter_[3]});
  }

 private:
  block counter_;
  // In a kernel's parameters these cost nothing. Computed there, they add a third to every block.
  std::uint32_t keys_[rounds][2];
};

}  // namespace thrand
