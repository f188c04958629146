#pragma once

#include <thrand/detail/lcg_strides.hpp>
#include <thrand/random/generator.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand {

// PCG-XSH-RR with 64 bits of state: O'Neill, "PCG: a family of simple fast space-efficient
// statistically good algorithms for random number generation" (2014).
//
// `pcg32{seed, subsequence, offset}` is the reference generator, unaltered. Such generators with
// related arguments are correlated, so parallel work should go through `pcg_key`.
class pcg32 {
 public:
  using result_type = std::uint32_t;
  static constexpr const char* name = "pcg32";

  template <detail::integer Seed, detail::integer Subsequence = int, detail::integer Offset = int>
  THRAND_INLINE explicit pcg32(Seed seed, Subsequence subsequence = 0, Offset offset = 0)
      : increment_{static_cast<std::uint64_t>(subsequence) << 1 | 1},
        state_{(increment_ + static_cast<std::uint64_t>(seed)) * multiplier + increment_} {
    discard(static_cast<std::uint64_t>(offset));
  }

  THRAND_INLINE static constexpr result_type min() { return 0; }
  THRAND_INLINE static constexpr result_type max() { return 0xffffffff; }

  THRAND_INLINE result_type operator()() {
    const std::uint64_t x = state_;
    state_ = x * multiplier + increment_;
    return cuda::std::rotr(static_cast<std::uint32_t>((x ^ x >> 18) >> 27),
                           static_cast<int>(x >> 59));
  }

  // Skips n outputs, in time that grows with the logarithm of n.
  THRAND_INLINE void discard(std::uint64_t n) {
    state_ = detail::lcg_stride<multiplier>(n).apply(state_, increment_);
  }

  bool operator==(const pcg32&) const = default;

  // As an engine for keys. The hash parts adjacent seeds, and subsequences that differ only in the
  // bit that the increment drops. The offset keeps subsequences out of lock step.
  THRAND_INLINE static pcg32 seek(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t n) {
    const key hashed = detail::derive(key{seed, subsequence}, detail::purpose::pcg, 0);
    return pcg32{hashed.seed(), hashed.subsequence(), hashed.subsequence() + 4 * n};
  }

  [[nodiscard]] THRAND_INLINE block words() const {
    pcg32 next = *this;
    return {next(), next(), next(), next()};
  }

  THRAND_INLINE void jump(std::uint64_t blocks) { discard(4 * blocks); }
  THRAND_INLINE void step(std::uint32_t blocks) { jump(blocks); }

 private:
  static constexpr std::uint64_t multiplier = 6364136223846793005;

  std::uint64_t increment_;
  std::uint64_t state_;
};

using pcg_key = basic_key<pcg32>;
using pcg_generator = basic_generator<pcg32>;

}  // namespace thrand
