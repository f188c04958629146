#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/random/engine.hpp>

namespace thrand {

/// Philox4x32: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
/// As in cuRAND, the seed is the Philox key, and the counter is (block, subsequence).
template <std::uint32_t Rounds>
  requires(Rounds == 10 || Rounds == 8)
class basic_philox4x32 {
  // Clang evaluates a member template at compile time only if it is defined before its use.
  static constexpr std::uint32_t multiplier_a = 0xD2511F53;
  static constexpr std::uint32_t multiplier_c = 0xCD9E8D57;

  template <std::uint32_t... Round>
  THRAND_DETAIL_INLINE constexpr basic_philox4x32(
      std::uint64_t seed, std::uint64_t subsequence, std::uint64_t n,
      std::integer_sequence<std::uint32_t, Round...> /*each*/)
      : counter_{low(n), high(n), low(subsequence), high(subsequence)},
        keys_{{low(seed) + Round * 0x9E3779B9U, high(seed) + Round * 0xBB67AE85U}...} {}

  // The rounds from this one on, for words (a, b, c, d), given the product p of a.
  THRAND_DETAIL_ANY_SPACE
  template <std::uint32_t Round, class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr cuda::std::array<Word, 4> mix(
      const detail::wide_product<Word>& p, const Word& b, const Word& c, const Word& d) const {
    using detail::multiply_wide, detail::xor_of;
    const auto q = multiply_wide(c, Word{multiplier_c});
    const Word next_a = xor_of(q.high, b, Word{keys_[Round][0]});
    const Word next_c = xor_of(p.high, d, Word{keys_[Round][1]});
    if constexpr (Round + 1 == Rounds) {
      return {next_a, q.low, next_c, p.low};
    } else {
      return mix<Round + 1>(multiply_wide(next_a, Word{multiplier_a}), q.low, next_c, p.low);
    }
  }

  THRAND_DETAIL_INLINE static constexpr std::uint32_t low(std::uint64_t x) {
    return static_cast<std::uint32_t>(x);
  }
  THRAND_DETAIL_INLINE static constexpr std::uint32_t high(std::uint64_t x) { return low(x >> 32); }

 public:
  static constexpr const char* name = Rounds == 10 ? "philox4x32-10" : "philox4x32-8";

  THRAND_DETAIL_INLINE constexpr basic_philox4x32(std::uint64_t seed, std::uint64_t subsequence,
                                                  std::uint64_t n)
      : basic_philox4x32{seed, subsequence, n,
                         std::make_integer_sequence<std::uint32_t, Rounds>{}} {}

  THRAND_DETAIL_INLINE static constexpr basic_philox4x32 seek(std::uint64_t seed,
                                                              std::uint64_t subsequence,
                                                              std::uint64_t n) {
    return {seed, subsequence, n};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr block words() const {
    return mix<0, std::uint32_t>({high(product_), low(product_)}, counter_[1], counter_[2],
                                 counter_[3]);
  }

  THRAND_DETAIL_INLINE constexpr void jump(std::uint64_t n) {
    n += std::uint64_t{counter_[1]} << 32 | counter_[0];
    counter_[0] = low(n);
    counter_[1] = high(n);
    product_ = std::uint64_t{low(n)} * multiplier_a;
  }

  /// Leaving three counter words alone lets a GPU compute their part once for all threads.
  THRAND_DETAIL_INLINE constexpr void step(std::uint32_t n) {
    counter_[0] += n;
    product_ += std::uint64_t{n} * multiplier_a;
  }

  /// The same block under the same seed, whose round keys need not be computed again.
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr basic_philox4x32 in_subsequence(
      std::uint64_t other) const {
    basic_philox4x32 moved = *this;
    moved.counter_[2] = low(other);
    moved.counter_[3] = high(other);
    return moved;
  }

  /// The block `n` steps on. With SIMD lanes for `n`, one block a lane.
  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr cuda::std::array<Word, 4> words_ahead(
      const Word& n) const {
    using detail::multiply_wide;
    return mix<0>(multiply_wide(Word{counter_[0]} + n, Word{multiplier_a}), Word{counter_[1]},
                  Word{counter_[2]}, Word{counter_[3]});
  }

  /// This block, `n` subsequences on, where the low word of that number does not wrap.
  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr cuda::std::array<Word, 4> words_across(
      const Word& n) const {
    return mix<0, Word>({Word{high(product_)}, Word{low(product_)}}, Word{counter_[1]},
                        Word{counter_[2]} + n, Word{counter_[3]});
  }

 private:
  block counter_;
  // The first round's product, which a step updates by a sum.
  std::uint64_t product_ = std::uint64_t{counter_[0]} * multiplier_a;
  // In a kernel's parameters these cost nothing. Computed there, they add a third to every block.
  std::uint32_t keys_[Rounds][2];
};

/// The default engine, with ten rounds.
using philox4x32 = basic_philox4x32<10>;

/// Eight rounds are faster, and give other values. Philox passes BigCrush from seven.
using philox4x32_8 = basic_philox4x32<8>;

}  // namespace thrand
