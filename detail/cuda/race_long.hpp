// The races of long rows, a block to a tile. Counting times by octave finds the octave of the k-th,
// and only the elements up to there, the finalists, are sorted.
#pragma once

#include <thrand/detail/choice/race.hpp>
#include <thrand/detail/cuda/launch.hpp>

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <cub/block/block_scan.cuh>

#include <cstdint>

namespace thrand::detail {

// The long rows and their tiles, in no fixed order. A row's place in this list is its slot.
struct long_rows {
  static constexpr int quads_a_thread = 4;
  static constexpr std::int64_t quads_a_tile = std::int64_t{quads_a_thread} * block_threads;

  struct totals_type {
    std::uint32_t slots, tiles;
    unsigned long long quads, finalists;
  };
  struct slot_type {
    std::int64_t row, first_quad, quads;
    std::uint32_t deadline;  // the finalists' times are below it
  };
  struct tile_type {
    std::uint32_t slot, number;

    // The place in its row of one of this thread's quads.
    [[nodiscard]] __device__ __forceinline__ std::int64_t quad(std::uint32_t q) const {
      return number * quads_a_tile + (q * block_threads + threadIdx.x);
    }
  };

  totals_type* totals;
  slot_type* slots;
  tile_type* tiles;
  std::uint32_t* counts;  // for each slot, by octave
  uint4* times;           // in quads

  // A warp lists a row.
  __device__ __forceinline__ void add(std::int64_t row, std::int64_t size,
                                      std::uint32_t octaves) const {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    const std::int64_t quads = divide_up(size, 4);
    const auto own_tiles = static_cast<std::uint32_t>(divide_up(quads, quads_a_tile));
    std::uint32_t slot = 0;
    std::uint32_t first = 0;
    if (lane == 0) {
      slot = atomicAdd(&totals->slots, 1U);
      first = atomicAdd(&totals->tiles, own_tiles);
      slots[slot] = {row, static_cast<std::int64_t>(atomicAdd(&totals->quads, quads)), quads,
                     race::never};
    }
    slot = __shfl_sync(~0U, slot, 0);
    first = __shfl_sync(~0U, first, 0);
    for (std::uint32_t i = lane; i < own_tiles; i += warp_threads) tiles[first + i] = {slot, i};
    for (std::uint32_t i = lane; i < octaves; i += warp_threads) counts_of(slot, octaves)[i] = 0;
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t* counts_of(std::uint32_t slot,
                                                                    std::uint32_t octaves) const {
    return counts + std::uint64_t{slot} * octaves;
  }
};

// Finalists of all long rows. Their keys are the slot and then the time, and unused keys all ones.
struct finalists {
  std::uint64_t* keys;
  std::int64_t* indices;
  std::uint64_t capacity;
};

template <class Rows, class Weights>
__global__ void __launch_bounds__(block_threads)
    time_tiles_kernel(Rows rows, Weights weights, std::uint32_t k, long_rows list) {
  constexpr std::uint32_t octaves = race::octaves<typename Weights::number>;
  constexpr std::uint32_t first_octave = race::first_octave<typename Weights::number>;
  // The last is for those that never finish.
  __shared__ std::uint32_t counts[octaves + 1];

  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    THRAND_NO_UNROLL
    for (std::uint32_t i = threadIdx.x; i <= octaves; i += block_threads) counts[i] = 0;
    const auto tile = list.tiles[t];
    const auto slot = list.slots[tile.slot];
    const row_span row = rows.span(slot.row);
    const race run{rows.key_of(slot.row)};
    __syncthreads();
    THRAND_NO_UNROLL
    for (int q = 0; q < long_rows::quads_a_thread && tile.quad(q) < slot.quads; ++q) {
      const std::int64_t i = 4 * tile.quad(q);
      const block times = run.times(weights.read(row, i), i);
      list.times[slot.first_quad + tile.quad(q)] = {times[0], times[1], times[2], times[3]};
      THRAND_UNROLL
      for (const std::uint32_t time : times) {
        atomicAdd(counts + min_of((time >> race::fraction_bits) - first_octave, octaves), 1U);
      }
    }
    __syncthreads();
    // Counts past k make no difference, and stopping there keeps them within 32 bits.
    std::uint32_t* const of_row = list.counts_of(tile.slot, octaves);
    for (std::uint32_t i = threadIdx.x; i < octaves; i += block_threads) {
      if (counts[i] != 0 && __ldcg(of_row + i) < k) atomicAdd(of_row + i, counts[i]);
    }
  }
}

template <class Number, class Winners>
__global__ void __launch_bounds__(block_threads)
    set_deadlines_kernel(std::uint32_t k, long_rows list, Winners winners) {
  constexpr std::uint32_t octaves = race::octaves<Number>;
  constexpr std::uint32_t each = divide_up(octaves, block_threads);
  using scan = cub::BlockScan<std::uint64_t, block_threads>;
  __shared__ typename scan::TempStorage storage;

  for (std::uint32_t slot = blockIdx.x; slot < list.totals->slots; slot += gridDim.x) {
    const std::uint32_t first = threadIdx.x * each;
    std::uint64_t counts[each];
    THRAND_UNROLL
    for (std::uint32_t i = 0; i < each; ++i) {
      counts[i] = first + i < octaves ? list.counts_of(slot, octaves)[first + i] : 0;
    }
    std::uint64_t before[each];
    std::uint64_t total = 0;
    scan{storage}.ExclusiveSum(counts, before, total);
    THRAND_UNROLL
    for (std::uint32_t i = 0; i < each; ++i) {
      if (before[i] >= k || before[i] + counts[i] < k) continue;
      list.slots[slot].deadline = (race::first_octave<Number> + first + i + 1)
                                  << race::fraction_bits;
    }
    if (threadIdx.x == 0) {
      winners.count(list.slots[slot].row,
                    static_cast<std::int64_t>(min_of<std::uint64_t>(total, k)));
    }
    __syncthreads();
  }
}

template <int Quads = long_rows::quads_a_thread>
__global__ void __launch_bounds__(block_threads)
    collect_finalists_kernel(long_rows list, finalists pool) {
  using scan = cub::BlockScan<std::uint32_t, block_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename scan::TempStorage storage;
  __shared__ std::uint64_t start;

  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    const auto tile = list.tiles[t];
    const auto slot = list.slots[tile.slot];
    const uint4* const quads = list.times + slot.first_quad;
    std::uint32_t chosen = 0;  // a bit for each element
    THRAND_UNROLL
    for (int q = 0; q < Quads; ++q) {
      const uint4 four =
          tile.quad(q) < slot.quads ? quads[tile.quad(q)] : uint4{~0U, ~0U, ~0U, ~0U};
      const std::uint32_t times[] = {four.x, four.y, four.z, four.w};
      THRAND_UNROLL
      for (int j = 0; j < 4; ++j) chosen |= times[j] < slot.deadline ? 1U << (4 * q + j) : 0;
    }
    std::uint32_t before = 0;
    std::uint32_t total = 0;
    scan{storage}.ExclusiveSum(__popc(chosen), before, total);
    if (threadIdx.x == 0 && total != 0) start = atomicAdd(&list.totals->finalists, total);
    __syncthreads();
    if (chosen == 0 || start + total > pool.capacity) continue;
    for (std::uint64_t place = start + before; chosen != 0; chosen &= chosen - 1, ++place) {
      const int bit = __ffs(static_cast<int>(chosen)) - 1;
      const std::int64_t i = 4 * tile.quad(bit / 4) + bit % 4;
      pool.keys[place] = join(reinterpret_cast<const std::uint32_t*>(quads)[i], tile.slot);
      pool.indices[place] = i;
    }
  }
}

// A thread to a finalist, once they are sorted. Those with equal times are in no fixed order yet.
template <class Rows, class Winners>
__global__ void __launch_bounds__(block_threads)
    rank_finalists_kernel(Rows rows, std::int64_t k, long_rows list, finalists sorted,
                          Winners winners, survey* found) {
  const std::uint64_t i = std::uint64_t{blockIdx.x} * block_threads + threadIdx.x;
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
  const std::uint64_t* const ties = sorted.keys + first;
  const std::uint64_t slot = key >> 32;
  std::int64_t rank =
      ties -
      (slot == 0 ? sorted.keys : thrust::lower_bound(thrust::seq, ties - first, ties, slot << 32));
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

}  // namespace thrand::detail
