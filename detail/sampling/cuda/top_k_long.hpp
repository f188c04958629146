// The races of long rows, a block to a tile. Counting times by octave finds each row's deadline:
// the end of the octave in which its k-th finishes.
//
// The times are kept for a second pass, which collects those below the deadline. That takes memory
// for all elements, which for chosen rows is far too much. There a thread keeps only its earliest
// octave, and the few that meet the deadline compute their times again. Each such row has one tile,
// and more while spare ones last. A tile then takes several parts of its row in turn.
#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/sampling/exponential_keys.hpp>

#include <cub/block/block_scan.cuh>

#include <cstdint>
#include <cuda/std/utility>

namespace thrand::detail {

// The long rows and their tiles, in no fixed order. A row's place in this list is its slot.
struct long_rows {
  static constexpr int quads_a_thread = 4;
  static constexpr std::int64_t quads_a_tile = std::int64_t{quads_a_thread} * block_threads;
  static constexpr std::uint32_t most_spares_a_row = 255;

  struct totals_type {
    std::uint32_t slots, tiles;
    unsigned long long quads, finalists, spares;
  };
  struct slot_type {
    std::int64_t row, first_quad, quads;
    std::uint32_t deadline;  // the finalists' times are below it
    std::uint32_t tiles;
  };
  struct tile_type {
    std::uint32_t slot, number;

    // The place in its row of one of this thread's quads.
    [[nodiscard]] __device__ __forceinline__ std::int64_t quad(std::uint32_t q) const {
      return number * quads_a_tile + (q * block_threads + threadIdx.x);
    }

    // Moves on to the tile's next part of its row, if there is one.
    __device__ __forceinline__ bool advance(const slot_type& of_row) {
      number += of_row.tiles;
      return number * quads_a_tile < of_row.quads;
    }
  };
  // A chosen row is many reads away, so each of its tiles finds it here.
  struct chosen_type {
    row_span span;
    key row_key;
  };

  totals_type* totals;
  slot_type* slots;
  tile_type* tiles;
  std::uint32_t* counts;  // for each slot, by octave
  uint4* times;           // in quads

  // For chosen rows, in place of the times.
  chosen_type* chosen = nullptr;      // for each slot
  std::uint16_t* earliest = nullptr;  // for each thread of each tile
  std::int64_t most_slots = 0, spare_tiles = 0;

  // A warp lists a row.
  template <class Rows>
  __device__ __forceinline__ void add(const Rows& rows, std::int64_t row, row_span span,
                                      std::uint32_t octaves) const {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    const std::int64_t quads = divide_up(span.size, 4);
    auto own_tiles = static_cast<std::uint32_t>(divide_up(quads, quads_a_tile));
    std::uint32_t slot = 0;
    std::uint32_t first = 0;
    if (lane == 0) {
      slot = atomicAdd(&totals->slots, 1U);
      std::int64_t first_quad = 0;
      if constexpr (chosen_rows<Rows>) {
        if (slot < most_slots) {
          chosen[slot] = {span, rows.key_of(row)};
          own_tiles = 1 + take_spares(own_tiles - 1);
        } else {
          atomicSub(&totals->slots, 1U);
          rows.note_overlap();
          own_tiles = 0;
        }
      } else {
        first_quad = static_cast<std::int64_t>(atomicAdd(&totals->quads, quads));
      }
      if (own_tiles != 0) {
        first = atomicAdd(&totals->tiles, own_tiles);
        slots[slot] = {row, first_quad, quads, race::never, own_tiles};
      }
    }
    own_tiles = __shfl_sync(~0U, own_tiles, 0);
    if (own_tiles == 0) return;
    slot = __shfl_sync(~0U, slot, 0);
    first = __shfl_sync(~0U, first, 0);
    for (std::uint32_t i = lane; i < own_tiles; i += warp_threads) tiles[first + i] = {slot, i};
    for (std::uint32_t i = lane; i < octaves; i += warp_threads) counts_of(slot, octaves)[i] = 0;
  }

  // Returns how many it got.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t take_spares(std::uint32_t wanted) const {
    if (wanted == 0) return 0;
    wanted = min_of(wanted, +most_spares_a_row);
    const std::int64_t left =
        spare_tiles - static_cast<std::int64_t>(atomicAdd(&totals->spares, wanted));
    return left <= 0 ? 0 : static_cast<std::uint32_t>(min_of<std::int64_t>(left, wanted));
  }

  template <class Rows>
  [[nodiscard]] __device__ __forceinline__ cuda::std::pair<row_span, race> race_of(
      const Rows& rows, std::uint32_t slot, std::int64_t row) const {
    if constexpr (chosen_rows<Rows>) {
      return {chosen[slot].span, race{chosen[slot].row_key}};
    } else {
      return {rows.span(row), race{rows.key_of(row)}};
    }
  }

  [[nodiscard]] __device__ __forceinline__ std::uint16_t& earliest_of(std::uint32_t tile) const {
    return earliest[std::uint64_t{tile} * block_threads + threadIdx.x];
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t* counts_of(std::uint32_t slot,
                                                                    std::uint32_t octaves) const {
    return counts + std::uint64_t{slot} * octaves;
  }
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
    auto tile = list.tiles[t];
    const auto slot = list.slots[tile.slot];
    const auto [row, run] = list.race_of(rows, tile.slot, slot.row);
    [[maybe_unused]] std::uint32_t earliest = race::never;
    __syncthreads();
    for (bool more = true; more; more = chosen_rows<Rows> && tile.advance(slot)) {
      THRAND_NO_UNROLL
      for (int q = 0; q < long_rows::quads_a_thread && tile.quad(q) < slot.quads; ++q) {
        const std::int64_t i = 4 * tile.quad(q);
        const block times = run.times(weights.read(row, i), i);
        if constexpr (!chosen_rows<Rows>)
          list.times[slot.first_quad + tile.quad(q)] = {times[0], times[1], times[2], times[3]};
        THRAND_UNROLL
        for (const std::uint32_t time : times) {
          atomicAdd(counts + min_of((time >> race::fraction_bits) - first_octave, octaves), 1U);
          earliest = min_of(earliest, time);
        }
      }
    }
    if constexpr (chosen_rows<Rows>)
      list.earliest_of(t) = static_cast<std::uint16_t>(earliest >> race::fraction_bits);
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

}  // namespace thrand::detail
