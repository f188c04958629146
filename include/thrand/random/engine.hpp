#pragma once

#include <concepts>
#include <cstdint>
#include <cuda/std/array>

namespace thrand {

// What one call of an engine yields.
using block = cuda::std::array<std::uint32_t, 4>;

// A position in the sequence of blocks that a key's seed and subsequence name.
//   E::seek(seed, subsequence, n)  is block n.
//   e.words()                      is the block at the position.
//   e.jump(n)                      moves n blocks on.
//   e.step(n)                      does too, but never across a multiple of 2^32, and mostly by a
//                                  constant.
template <class E>
concept engine = std::copyable<E> && requires(E e, std::uint64_t wide, std::uint32_t stride) {
  { E::seek(wide, wide, wide) } -> std::same_as<E>;
  { e.words() } -> std::same_as<block>;
  e.jump(wide);
  e.step(stride);
};

}  // namespace thrand
