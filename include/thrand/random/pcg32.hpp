#pragma once

#include <thrand/detail/keys/lcg_strides.hpp>
#include <thrand/detail/keys/stateful_calls.hpp>
#include <thrand/random/generator.hpp>

#include <cuda/std/bit>

namespace thrand {

/// PCG-XSH-RR with 64 bits of state: O'Neill, "PCG: a family of simple fast space-efficient
/// statistically good algorithms for random number generation" (2014).
///
/// `pcg32{seed, subsequence, offset}` is the reference generator, unaltered. Such generators with
/// related arguments are correlated, so parallel work should go through `pcg_key`.
class pcg32 {
 public:
  using result_type = std::uint32_t;
  static constexpr const char* name = "pcg32";

  template <detail::integer Seed, detail::integer Subsequence = int, detail::integer Offset = int>
  THRAND_DETAIL_INLINE explicit pcg32(Seed seed, Subsequence subsequence = 0, Offset offset = 0)
      : increment_{static_cast<std::uint64_t>(subsequence) << 1 | 1},
        state_{(increment_ + static_cast<std::uint64_t>(seed)) * multiplier + increment_} {
    discard(static_cast<std::uint64_t>(offset));
  }

  THRAND_DETAIL_INLINE static constexpr result_type min() { return 0; }
  THRAND_DETAIL_INLINE static constexpr result_type max() { return 0xffffffff; }

  THRAND_DETAIL_INLINE result_type operator()() {
    const std::uint64_t x = state_;
    state_ = x * multiplier + increment_;
    return cuda::std::rotr(static_cast<std::uint32_t>((x ^ x >> 18) >> 27),
                           static_cast<int>(x >> 59));
  }

  /// Skips n outputs, in time that grows with the logarithm of n.
  THRAND_DETAIL_INLINE void discard(std::uint64_t n) {
    state_ = detail::lcg_stride<multiplier>(n).apply(state_, increment_);
  }

  bool operator==(const pcg32&) const = default;

  /// Each thread of a GPU starts with a hash, which longer stretches spread.
  static constexpr bool outlasts_store = true;

  /// As an engine for keys.
  class position;
  THRAND_DETAIL_INLINE static position seek(std::uint64_t seed, std::uint64_t subsequence,
                                            std::uint64_t n);

 private:
  static constexpr std::uint64_t multiplier = 6364136223846793005;

  std::uint64_t increment_;
  std::uint64_t state_;
};

/// A key's sequence is cut into segments of 2^16 words, each from a generator of its own. Within
/// one generator, words a large power of two apart are correlated.
class pcg32::position {
 public:
  THRAND_DETAIL_INLINE position(const key& k, std::uint64_t n)
      : key_{k}, block_{n}, at_{generator_at(k, n)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE block words() const {
    pcg32 next = at_;
    return {next(), next(), next(), next()};
  }

  THRAND_DETAIL_INLINE void jump(std::uint64_t blocks) {
    const std::uint64_t from = block_;
    block_ += blocks;
    if (blocks < segment_blocks - from % segment_blocks) {
      at_.discard(4 * blocks);
    } else {
      at_ = generator_at(key_, block_);
    }
  }

  THRAND_DETAIL_INLINE void step(std::uint32_t blocks) {
    const auto from = static_cast<std::uint32_t>(block_);
    block_ = detail::join(from + blocks, static_cast<std::uint32_t>(block_ >> 32));
    if ((from ^ (from + blocks)) < segment_blocks) [[likely]] {
      at_.discard(4 * (blocks % segment_blocks));
    } else {
      at_ = in_next_segment(key_, block_);
    }
  }

 private:
  static constexpr std::uint64_t segment_blocks = 1 << 14;

  // The hash parts adjacent seeds, and subsequences that differ only in the bit that the increment
  // drops. Only the first segment starts at an offset: a GPU would pay for it in every thread.
  THRAND_DETAIL_INLINE static pcg32 generator_at(const key& k, std::uint64_t n) {
    const key hashed = detail::derive(k, detail::purpose::pcg, n / segment_blocks);
    const std::uint64_t offset = n < segment_blocks ? hashed.subsequence() : 0;
    return pcg32{hashed.seed(), hashed.subsequence(), offset + 4 * (n % segment_blocks)};
  }

  THRAND_DETAIL_COLD static pcg32 in_next_segment(key k, std::uint64_t n) {
    return generator_at(k, n);
  }

  key key_;
  std::uint64_t block_;
  pcg32 at_;
};

THRAND_DETAIL_INLINE pcg32::position pcg32::seek(std::uint64_t seed, std::uint64_t subsequence,
                                                 std::uint64_t n) {
  return {key{seed, subsequence}, n};
}

using pcg_key = basic_key<pcg32>;
using pcg_generator = basic_generator<pcg32>;

}  // namespace thrand
