// The elements of long segments whose keys are below the threshold. Only these are sorted.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_long.hpp>

#include <cub/block/block_scan.cuh>

#include <cstdint>

namespace thrand::detail {

// A sort key is the slot, the exponential key, and the first `tie_bits` of the tie-break. Unused
// keys are all ones.
struct candidates {
  std::uint64_t* keys;
  std::int64_t* indices;
  std::uint64_t capacity;
  int tie_bits;
};

// A block adds those of its threads' keys that are below the threshold to the pool. four(q) gives
// the keys of a thread's quad q, and again(q, j) one of those.
template <class Segments, class Four, class Again>
__device__ __forceinline__ void collect_part(const Segments& segments, const long_segments& list,
                                             const candidates& pool, long_segments::tile_type tile,
                                             const long_segments::slot_type& slot, const Four& four,
                                             const Again& again) {
  using scan = cub::BlockScan<std::uint32_t, block_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename scan::TempStorage storage;
  __shared__ std::uint64_t start;

  std::uint32_t chosen = 0;  // a bit for each element
  THRAND_DETAIL_UNROLL
  for (int q = 0; q < long_segments::quads_a_thread; ++q) {
    const uint4 quad = tile.quad(q) < slot.quads ? four(q) : uint4{~0U, ~0U, ~0U, ~0U};
    const std::uint32_t exp_keys[] = {quad.x, quad.y, quad.z, quad.w};
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) chosen |= exp_keys[j] < slot.threshold ? 1U << (4 * q + j) : 0;
  }
  std::uint32_t before = 0;
  std::uint32_t total = 0;
  scan{storage}.ExclusiveSum(__popc(chosen), before, total);
  if (threadIdx.x == 0 && total != 0) start = atomicAdd(&list.totals->candidates, total);
  __syncthreads();
  if (chosen == 0 || start + total > pool.capacity) return;
  for (std::uint64_t place = start + before; chosen != 0; chosen &= chosen - 1, ++place) {
    const int bit = __ffs(static_cast<int>(chosen)) - 1;
    const std::int64_t i = 4 * tile.quad(bit / 4) + bit % 4;
    std::uint64_t key = join(again(bit / 4, bit % 4), tile.slot);
    if (pool.tie_bits != 0) {
      key = key << pool.tie_bits |
            exponential_keys{segments.key_of(slot.segment)}.tie_break(i) >> (32 - pool.tie_bits);
    }
    pool.keys[place] = key;
    pool.indices[place] = i;
  }
}

// From the keys that were kept.
template <class Segments>
__global__ void __launch_bounds__(block_threads)
    collect_candidates_kernel(Segments segments, long_segments list, candidates pool) {
  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    // Backwards, since the last keys written are still in the cache.
    const auto tile = list.tiles[list.totals->tiles - 1 - t];
    const auto slot = list.slots[tile.slot];
    const uint4* const quads = list.exp_keys + slot.first_quad;
    collect_part(
        segments, list, pool, tile, slot, [&](int q) { return quads[tile.quad(q)]; },
        [&](int q, int j) {
          return reinterpret_cast<const std::uint32_t*>(quads + tile.quad(q))[j];
        });
  }
}

// From keys that are computed again.
template <class Segments, class Weights>
__global__ void __launch_bounds__(block_threads)
    redraw_candidates_kernel(Segments segments, Weights weights, long_segments list,
                             candidates pool) {
  constexpr int each = long_segments::quads_a_thread;
  __shared__ uint4 held[each][block_threads];
  __shared__ std::uint16_t active[block_threads];
  __shared__ std::uint32_t active_count;

  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    // Backwards, since the last weights read are still in the cache.
    const std::uint32_t own = list.totals->tiles - 1 - t;
    auto tile = list.tiles[own];
    const std::uint32_t least_key = list.least_exponent_of(own);
    const auto slot = list.slots[tile.slot];
    const auto [segment, draw] = list.keys_of(segments, tile.slot, slot.segment);
    const bool has_candidate = least_key << exponential_keys::fraction_bits < slot.threshold;
    if (threadIdx.x == 0) active_count = 0;
    if (__syncthreads_or(has_candidate) == 0) continue;
    if (has_candidate)
      active[atomicAdd(&active_count, 1U)] = static_cast<std::uint16_t>(threadIdx.x);

    for (bool more = true; more; more = tile.advance(slot)) {
      __syncthreads();
      // The quads of the threads that have a candidate are shared out, so most warps have none.
      for (std::uint32_t job = threadIdx.x; job < active_count * each; job += block_threads) {
        const std::uint32_t q = job % each, thread = active[job / each];
        const std::uint32_t place = q * block_threads + thread;
        const std::int64_t i = 4 * (tile.number * long_segments::quads_a_tile + place);
        if (i >= segment.size) continue;
        const block exp_keys = draw.exp_keys(weights.read(segment, i), i);
        held[q][thread] = {exp_keys[0], exp_keys[1], exp_keys[2], exp_keys[3]};
      }
      __syncthreads();
      collect_part(
          segments, list, pool, tile, slot,
          [&](int q) { return has_candidate ? held[q][threadIdx.x] : uint4{~0U, ~0U, ~0U, ~0U}; },
          [&](int q, int j) {
            return reinterpret_cast<const std::uint32_t*>(&held[q][threadIdx.x])[j];
          });
    }
  }
}

// Places candidate i, once they are sorted. Those with equal keys are in no fixed order yet.
template <class Segments, class Selected>
struct rank_candidate {
  Segments segments;
  std::int64_t k;
  long_segments list;
  candidates sorted;
  Selected selected;
  first_fault* found;

  __device__ void operator()(std::uint64_t i) const {
    const std::uint64_t total = list.totals->candidates;
    if (total > sorted.capacity) {
      if (i == 0) found->note(input_fault::weights_follow_key, 0);
      return;
    }
    if (i >= total) return;

    const std::uint64_t key = sorted.keys[i];
    std::uint64_t first = i;
    std::uint64_t last = i + 1;
    while (first != 0 && sorted.keys[first - 1] == key) --first;
    while (last != total && sorted.keys[last] == key) ++last;
    const int slot_shift = 32 + sorted.tie_bits;
    const std::uint64_t slot = key >> slot_shift;
    const auto is_earlier = [&](std::uint64_t j) { return sorted.keys[j] >> slot_shift < slot; };
    auto rank =
        static_cast<std::int64_t>(first - (slot == 0 ? 0 : partition_point(first, is_earlier)));
    if (rank >= k) return;

    const std::int64_t segment = list.slots[slot].segment;
    if (last - first > 1) {
      const exponential_keys draw{segments.key_of(segment)};
      const auto ranked_of = [&](std::uint64_t j) {
        return ranked{draw.tie_break(sorted.indices[j]), sorted.indices[j]};
      };
      const ranked own = ranked_of(i);
      for (std::uint64_t j = first; j != last; ++j) rank += j != i && ranked_of(j) < own ? 1 : 0;
    }
    if (rank < k) selected.put(segment, rank, sorted.indices[i]);
  }
};

}  // namespace thrand::detail
