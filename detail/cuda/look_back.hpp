// How the blocks of one kernel learn their prefixes. As in Merrill and Garland, "Single-pass
// parallel prefix scan with decoupled look-back" (2016), a block publishes its total and waits for
// those of earlier blocks, which the GPU starts first. Here the totals form the fixed tree, five
// heights to a level, so that no result depends on timing.
#pragma once

#include <thrand/detail/cuda/tuning.hpp>
#include <thrand/detail/cuda/words.hpp>
#include <thrand/detail/tree.hpp>

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

// The tree over the lanes of a warp, as each lane sees it.
template <class Mode, class Node>
class lane_tree {
  static constexpr int height = 5;

 public:
  // Returns the root.
  template <class Op>
  __device__ __forceinline__ Node build(Node root, Op& op) {
    THRAND_UNROLL
    for (int h = 0; h < height; ++h) {
      siblings_[h] =
          shuffled(root, [=](std::uint32_t word) { return __shfl_xor_sync(~0U, word, 1 << h); });
      root = combine<Mode>(op, is_right(h) ? siblings_[h] : root, is_right(h) ? root : siblings_[h]);
    }
    return root;
  }

  // This lane's prefix, given that of the first.
  template <class Prefix, class Op>
  [[nodiscard]] __device__ __forceinline__ Prefix prefix(Prefix before, Op& op) const {
    THRAND_UNROLL
    for (int h = height - 1; h >= 0; --h) {
      if (is_right(h)) before = combine<Mode>(op, before, static_cast<Prefix>(siblings_[h]));
    }
    return before;
  }

 private:
  __device__ __forceinline__ static bool is_right(int h) { return (threadIdx.x >> h & 1) != 0; }

  Node siblings_[height];
};

// The totals of tiles at level 0, of 32 tiles at level 1, and so on. Each word is stored with a tag
// that says which node it belongs to, so nothing needs a fence, and later launches reuse the slots.
// They start as zeros.
template <class Node>
struct tile_totals {
  static constexpr int levels = 6;
  static constexpr int launch_height = 15;
  static constexpr std::int64_t tiles_a_launch = 1 << launch_height;
  static constexpr std::int64_t most_tiles = std::int64_t{1} << 5 * levels;
  static constexpr int words = as_words<Node>::size;

  // The lowest level is last, so that a short range needs only its start.
  THRAND_INLINE static constexpr int height_of(int level) {
    return max_of(launch_height - 5 * level, 5);
  }
  THRAND_INLINE static constexpr int start_of(int level) {
    return level == 0 ? 32 * (levels - 2) + 1024 : 32 * (levels - 1 - level);
  }
  static std::int64_t size_for(std::int64_t tiles) {
    return (start_of(0) + min_of(tiles, tiles_a_launch)) * words;
  }

  __device__ __forceinline__ void publish(int level, std::uint32_t node, const Node& x) const {
    const as_words<Node> parts{x};
    THRAND_UNROLL
    for (int i = 0; i < words; ++i) {
      at(level, node, i)
          .store(std::uint64_t{tag(level, node)} << 32 | parts.words[i], cuda::memory_order_relaxed);
    }
  }

  [[nodiscard]] __device__ __forceinline__ Node await(int level, std::uint32_t node) const {
    as_words<Node> parts;
    for (bool whole = false; !whole;) {
      whole = true;
      THRAND_UNROLL
      for (int i = 0; i < words; ++i) {
        const std::uint64_t tagged = at(level, node, i).load(cuda::memory_order_relaxed);
        parts.words[i] = static_cast<std::uint32_t>(tagged);
        whole &= tagged >> 32 == tag(level, node);
      }
    }
    return parts.value();
  }

  std::uint64_t* slots;

 private:
  __device__ __forceinline__ static std::uint32_t tag(int level, std::uint32_t node) {
    return (node >> height_of(level)) + 1;
  }

  [[nodiscard]] __device__ __forceinline__ auto at(int level, std::uint32_t node, int word) const {
    const std::uint32_t slot = start_of(level) + node % (1U << height_of(level));
    return cuda::atomic_ref<std::uint64_t, cuda::thread_scope_device>{slots[slot * words + word]};
  }
};

// The prefix of the calling warp, given the total of each. All threads of the block call it. Each
// level has a warp, and the last warp has the block itself.
template <class Mode, class Node, class Op>
__device__ __forceinline__ Node warp_prefix(const tile_totals<Node>& totals, std::uint32_t tile,
                                            const Node& init, const Node& of_warp, Op& op) {
  constexpr int warps = block_threads / warp_threads;
  static_assert(warps == 8 && tile_totals<Node>::levels < warps);
  const int warp = static_cast<int>(threadIdx.x / warp_threads);
  const std::uint32_t lane = threadIdx.x % warp_threads;
  const int levels = (32 - __clz(static_cast<int>(tile)) + 4) / 5;
  const bool has_block = warp == warps - 1;

  __shared__ shared_cell<Node> of_warps[warps];
  __shared__ shared_cell<Node> carry;
  if (lane == 0) of_warps[warp].set(of_warp);
  if (threadIdx.x == 0) carry.set(init);
  __syncthreads();

  // A tile that ends a group of 32 nodes also waits for its own node, and publishes the group.
  const std::uint32_t node = has_block ? 0 : tile >> 5 * warp;
  const std::uint32_t digit = node % 32;
  const bool ends_group = warp + 1 < tile_totals<Node>::levels && warp < levels &&
                          (~tile & ((32U << 5 * warp) - 1)) == 0;
  Node own{};
  if (has_block) {
    if (lane < warps) own = of_warps[lane].get();
  } else if (lane < digit || ends_group) {
    own = totals.await(warp, node - digit + lane);
  }

  lane_tree<Mode, Node> tree;
  if (has_block || warp < levels) {
    const Node root = tree.build(own, op);
    if (lane == 0 && has_block) totals.publish(0, tile, root);
    if (lane == 0 && ends_group) totals.publish(warp + 1, node / 32, root);
  }

  for (int level = levels - 1; level >= 0; --level) {
    if (warp == level && lane == digit) carry.set(tree.prefix(carry.get(), op));
    __syncthreads();
  }
  if (has_block && lane < warps) of_warps[lane].set(tree.prefix(carry.get(), op));
  __syncthreads();
  return of_warps[warp].get();
}

}  // namespace thrand::detail
