#pragma once

#include "support/support.hpp"

#include <cstdint>
#include <cuda/std/bit>

namespace test {

// Philox, counting its blocks at the address that the key has for a seed.
struct counted_engine {
  THRAND_HOST_DEVICE static counted_engine seek(std::uint64_t counter, std::uint64_t subsequence,
                                                std::uint64_t n) {
    return {{0, subsequence, n}, cuda::std::bit_cast<int64*>(counter)};
  }

  [[nodiscard]] THRAND_HOST_DEVICE thrand::block words() const {
    add_atomically(*blocks, int64{1});
    return engine.words();
  }
  THRAND_HOST_DEVICE void jump(std::uint64_t n) { engine.jump(n); }
  THRAND_HOST_DEVICE void step(std::uint32_t n) { engine.step(n); }

  thrand::philox4x32 engine;
  int64* blocks;
};

// It has the values of `thrand::key{}`.
inline thrand::basic_key<counted_engine> key_counting_in(int64* blocks) {
  return thrand::basic_key<counted_engine>{cuda::std::bit_cast<std::uintptr_t>(blocks)};
}

}  // namespace test
