#pragma once

#include <thrand/detail/base/standard.hpp>

#include <cuda/std/array>

namespace thrand {

/// What one call of an engine yields.
using block = cuda::std::array<std::uint32_t, 4>;

/// What `E::seek` returns. It may be E itself.
template <class E>
using engine_position = decltype(E::seek(std::uint64_t{}, std::uint64_t{}, std::uint64_t{}));

/// Finds positions in the sequence of blocks that a key's seed and subsequence name.
/// - `E::seek(seed, subsequence, n)` is the position p of block n.
/// - `p.words()` is the block at the position.
/// - `p.jump(n)` moves n blocks on.
/// - `p.step(n)` does too, but never across a multiple of 2^32, and mostly by a constant.
template <class E>
concept engine = std::copyable<engine_position<E>> &&
                 requires(engine_position<E> p, std::uint64_t wide, std::uint32_t stride) {
                   { p.words() } -> std::same_as<block>;
                   p.jump(wide);
                   p.step(stride);
                 };

}  // namespace thrand
