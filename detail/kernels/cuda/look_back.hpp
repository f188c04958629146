// How the blocks of one kernel learn their prefixes. As in Merrill and Garland, "Single-pass
// parallel prefix scan with decoupled look-back" (2016), a block publishes its total and waits for
// those of earlier blocks, which the GPU starts first. Here the totals form the fixed tree, five
// heights to a level, so that no result depends on timing.
#pragma once

#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>

#include <bit>
#include <cstdint>
#include <cuda/atomic>
#include <type_traits>

namespace thrand::detail {

// A node without gaps is a plain value, which is cheaper to pass on.
template <class Mode, class T, class Count, class Node, class Op>
__device__ __forceinline__ maybe<T, Count> followed_by(Op& op, const maybe<T, Count>& prefix,
                                                       const Node& node) {
  if constexpr (std::is_same_v<Node, T>) {
    return combine<Mode>(op, prefix, maybe<T, Count>{node, 1});
  } else {
    return combine<Mode>(op, prefix, static_cast<maybe<T, Count>>(node));
  }
}

// The tree over the lanes of a warp, as each lane sees it.
template <class Mode, class Node, int Height = 5>
class lane_tree {
 public:
  // Returns the root.
  template <class Op>
  __device__ __forceinline__ Node build(Node root, Op& op) {
    THRAND_DETAIL_UNROLL
    for (int h = 0; h < Height; ++h) {
      Node left = root;
      Node right =
          shuffled(root, [=](std::uint32_t word) { return __shfl_xor_sync(~0U, word, 1 << h); });
      siblings_[h] = right;
      // Choosing between references would move both out of registers.
      if (is_right(h)) {
        left = right;
        right = root;
      }
      root = combine<Mode>(op, left, right);
    }
    return root;
  }

  // This lane's prefix, given that of the first.
  template <class Prefix, class Op>
  [[nodiscard]] __device__ __forceinline__ Prefix prefix(Prefix before, Op& op) const {
    THRAND_DETAIL_UNROLL
    for (int h = Height - 1; h >= 0; --h) {
      if (is_right(h)) before = followed_by<Mode>(op, before, siblings_[h]);
    }
    return before;
  }

  __device__ __forceinline__ void save(shared_cell<Node>* siblings) const {
    THRAND_DETAIL_UNROLL
    for (int h = 0; h < Height; ++h) siblings[h].set(siblings_[h]);
  }

 private:
  __device__ __forceinline__ static bool is_right(int h) { return (threadIdx.x >> h & 1) != 0; }

  Node siblings_[Height];
};

// The totals of tiles at level 0, of 32 tiles at level 1, and so on. Each word is stored with a tag
// that says which node it belongs to, so nothing needs a fence, and later launches reuse the slots.
// They start as zeros.
template <class Node>
struct tile_totals {
  static constexpr int levels = 6;
  static constexpr int words = as_words<Node>::size;
  // The tiles of a launch have half a megabyte of slots.
  static constexpr int launch_height = 16 - std::bit_width(words - 1U);
  static constexpr std::int64_t tiles_a_launch = 1 << launch_height;
  static constexpr std::int64_t most_tiles = std::int64_t{1} << 5 * levels;

  // The lowest level is last, so that a short range needs only its start.
  THRAND_DETAIL_INLINE static constexpr int height_of(int level) {
    return max_of(launch_height - 5 * level, 5);
  }
  THRAND_DETAIL_INLINE static constexpr int start_of(int level) {
    // The levels above the second have the same room as the third.
    constexpr int room = 1 << height_of(2);
    return level == 0 ? room * (levels - 2) + (1 << height_of(1)) : room * (levels - 1 - level);
  }
  static std::int64_t size_for(std::int64_t tiles) {
    return (start_of(0) + min_of(tiles, tiles_a_launch)) * words;
  }

  __device__ __forceinline__ void publish(int level, std::uint32_t node, const Node& x) const {
    const as_words<Node> parts{x};
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < words; ++i) {
      at(level, node, i)
          .store(std::uint64_t{tag(level, node)} << 32 | parts.words[i],
                 cuda::memory_order_relaxed);
    }
  }

  [[nodiscard]] __device__ __forceinline__ Node await(int level, std::uint32_t node) const {
    as_words<Node> parts;
    for (bool whole = false; !whole;) {
      whole = true;
      THRAND_DETAIL_UNROLL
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
template <class Mode, class Node, class Prefix, class Op>
__device__ __forceinline__ Prefix warp_prefix(const tile_totals<Node>& totals, std::uint32_t tile,
                                              Prefix before, const Node& of_warp, Op& op) {
  constexpr int warps = block_threads / warp_threads;
  constexpr int levels = tile_totals<Node>::levels;
  static_assert(warps == 8 && levels < warps);
  const int warp = static_cast<int>(threadIdx.x / warp_threads);
  const std::uint32_t lane = threadIdx.x % warp_threads;

  __shared__ shared_cell<Node> of_warps[warps];
  __shared__ shared_cell<Node> earlier[5 * levels];
  __shared__ shared_cell<Prefix> prefixes[warps];
  if (lane == 0) of_warps[warp].set(of_warp);
  __syncthreads();

  lane_tree<Mode, Node, 3> in_block;
  if (warp == warps - 1) {
    const Node root = in_block.build(of_warps[lane % warps].get(), op);
    if (lane == 0) totals.publish(0, tile, root);
  } else if (warp < levels && tile >> 5 * warp != 0) {
    // A tile that ends a group of 32 nodes also waits for its own node, and publishes the group.
    const std::uint32_t node = tile >> 5 * warp;
    const std::uint32_t digit = node % 32;
    const bool ends_group = warp + 1 < levels && (~tile & ((32U << 5 * warp) - 1)) == 0;
    // What later lanes hold changes no result.
    Node own = of_warp;
    if (lane < digit || ends_group) own = totals.await(warp, node - digit + lane);
    __syncwarp();
    lane_tree<Mode, Node> in_group;
    const Node root = in_group.build(own, op);
    if (lane == 0 && ends_group) totals.publish(warp + 1, node / 32, root);
    if (lane == digit) in_group.save(earlier + 5 * warp);
  }
  __syncthreads();

  if (warp == warps - 1) {
    // Each bit of the tile's number stands for a subtree before it.
    THRAND_DETAIL_NO_UNROLL
    for (int lowest = (31 - __clz(static_cast<int>(tile | 1))) / 5 * 5; lowest >= 0; lowest -= 5) {
      THRAND_DETAIL_UNROLL
      for (int h = 4; h >= 0; --h) {
        if ((tile >> lowest >> h & 1) == 0) continue;
        before = followed_by<Mode>(op, before, earlier[lowest + h].get());
      }
    }
    if (lane < warps) prefixes[lane].set(in_block.prefix(before, op));
  }
  __syncthreads();
  return prefixes[warp].get();
}

}  // namespace thrand::detail
