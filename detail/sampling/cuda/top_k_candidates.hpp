// The elements of long rows that meet their deadline. Only these are sorted.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_long.hpp>

#include <cub/block/block_scan.cuh>

#include <cstdint>

namespace thrand::detail {

// A key is the slot, the time, and the first `tie_bits` of the tie-break. Unused keys are all ones.
struct finalists {
  std::uint64_t* keys;
  std::int64_t* indices;
  std::uint64_t capacity;
  int tie_bits;
};

// A block adds those of its threads' times that meet the deadline to the pool. four(q) gives the
// times of a thread's quad q, and again(q, j) one of those.
template <class Rows, class Four, class Again>
__device__ __forceinline__ void collect_part(const Rows& rows, const long_rows& list,
                                             const finalists& pool, long_rows::tile_type tile,
                                             const long_rows::slot_type& slot, const Four& four,
                                             const Again& again) {
  using scan = cub::BlockScan<std::uint32_t, block_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename scan::TempStorage storage;
  __shared__ std::uint64_t start;

  std::uint32_t chosen = 0;  // a bit for each element
  THRAND_UNROLL
  for (int q = 0; q < long_rows::quads_a_thread; ++q) {
    const uint4 quad = tile.quad(q) < slot.quads ? four(q) : uint4{~0U, ~0U, ~0U, ~0U};
    const std::uint32_t times[] = {quad.x, quad.y, quad.z, quad.w};
    THRAND_UNROLL
    for (int j = 0; j < 4; ++j) chosen |= times[j] < slot.deadline ? 1U << (4 * q + j) : 0;
  }
  std::uint32_t before = 0;
  std::uint32_t total = 0;
  scan{storage}.ExclusiveSum(__popc(chosen), before, total);
  if (threadIdx.x == 0 && total != 0) start = atomicAdd(&list.totals->finalists, total);
  __syncthreads();
  if (chosen == 0 || start + total > pool.capacity) return;
  for (std::uint64_t place = start + before; chosen != 0; chosen &= chosen - 1, ++place) {
    const int bit = __ffs(static_cast<int>(chosen)) - 1;
    const std::int64_t i = 4 * tile.quad(bit / 4) + bit % 4;
    std::uint64_t key = join(again(bit / 4, bit % 4), tile.slot);
    if (pool.tie_bits != 0) {
      key = key << pool.tie_bits | race{rows.key_of(slot.row)}.tie_break(i) >> (32 - pool.tie_bits);
    }
    pool.keys[place] = key;
    pool.indices[place] = i;
  }
}

// From the times that were kept.
template <class Rows>
__global__ void __launch_bounds__(block_threads)
    collect_finalists_kernel(Rows rows, long_rows list, finalists pool) {
  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    // Backwards, since the last times written are still in the cache.
    const auto tile = list.tiles[list.totals->tiles - 1 - t];
    const auto slot = list.slots[tile.slot];
    const uint4* const quads = list.times + slot.first_quad;
    collect_part(
        rows, list, pool, tile, slot, [&](int q) { return quads[tile.quad(q)]; },
        [&](int q, int j) {
          return reinterpret_cast<const std::uint32_t*>(quads + tile.quad(q))[j];
        });
  }
}

// From times that are computed again.
template <class Rows, class Weights>
__global__ void __launch_bounds__(block_threads)
    retime_finalists_kernel(Rows rows, Weights weights, long_rows list, finalists pool) {
  constexpr int each = long_rows::quads_a_thread;
  __shared__ uint4 held[each][block_threads];
  __shared__ std::uint16_t hopefuls[block_threads];
  __shared__ std::uint32_t hopeful_count;

  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    // Backwards, since the last weights read are still in the cache.
    const std::uint32_t own = list.totals->tiles - 1 - t;
    auto tile = list.tiles[own];
    const std::uint32_t earliest = list.earliest_of(own);
    const auto slot = list.slots[tile.slot];
    const auto [row, run] = list.race_of(rows, tile.slot, slot.row);
    const bool has_finalist = earliest << race::fraction_bits < slot.deadline;
    if (threadIdx.x == 0) hopeful_count = 0;
    if (__syncthreads_or(has_finalist) == 0) continue;
    if (has_finalist)
      hopefuls[atomicAdd(&hopeful_count, 1U)] = static_cast<std::uint16_t>(threadIdx.x);

    for (bool more = true; more; more = tile.advance(slot)) {
      __syncthreads();
      // The quads of the threads that have a finalist are shared out, so most warps have none.
      for (std::uint32_t job = threadIdx.x; job < hopeful_count * each; job += block_threads) {
        const std::uint32_t q = job % each, thread = hopefuls[job / each];
        const std::uint32_t place = q * block_threads + thread;
        const std::int64_t i = 4 * (tile.number * long_rows::quads_a_tile + place);
        if (i >= row.size) continue;
        const block times = run.times(weights.read(row, i), i);
        held[q][thread] = {times[0], times[1], times[2], times[3]};
      }
      __syncthreads();
      collect_part(
          rows, list, pool, tile, slot,
          [&](int q) { return has_finalist ? held[q][threadIdx.x] : uint4{~0U, ~0U, ~0U, ~0U}; },
          [&](int q, int j) {
            return reinterpret_cast<const std::uint32_t*>(&held[q][threadIdx.x])[j];
          });
    }
  }
}

// Places finalist i, once they are sorted. Those with equal keys are in no fixed order yet.
template <class Rows, class Winners>
struct rank_finalist {
  Rows rows;
  std::int64_t k;
  long_rows list;
  finalists sorted;
  Winners winners;
  survey* found;

  __device__ void operator()(std::uint64_t i) const {
    const std::uint64_t total = list.totals->finalists;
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
    auto rank = static_cast<std::int64_t>(first - (slot == 0 ? 0 : first_not(first, is_earlier)));
    if (rank >= k) return;

    const std::int64_t row = list.slots[slot].row;
    if (last - first > 1) {
      const race run{rows.key_of(row)};
      const auto finish_of = [&](std::uint64_t j) {
        return finish{run.tie_break(sorted.indices[j]), sorted.indices[j]};
      };
      const finish own = finish_of(i);
      for (std::uint64_t j = first; j != last; ++j) rank += j != i && finish_of(j) < own ? 1 : 0;
    }
    if (rank < k) winners.put(row, rank, sorted.indices[i]);
  }
};

}  // namespace thrand::detail
