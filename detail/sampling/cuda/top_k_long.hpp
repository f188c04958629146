// Long segments, a block to a tile. This is one pass of a radix select: a histogram of the keys'
// exponents finds each segment's threshold, the first power of two above its k-th least key.
//
// The keys are kept for a second pass, which collects those below the threshold. That takes memory
// for all elements, which for gathered segments is far too much. There a thread keeps only its
// least exponent, and the few that are below the threshold compute their keys again. Each such
// segment has one tile, and more while spare ones last. A tile then takes several parts of its
// segment in turn.
#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/sampling/exponential_keys.hpp>

#include <cub/block/block_scan.cuh>
#include <cuda/cmath>

#include <cstdint>
#include <cuda/std/utility>

namespace thrand::detail {

// The long segments and their tiles, in no fixed order. A segment's place in this list is its slot.
struct long_segments {
  static constexpr int quads_a_thread = 4;
  static constexpr std::int64_t quads_a_tile = std::int64_t{quads_a_thread} * block_threads;
  static constexpr std::uint32_t most_spares_a_segment = 255;

  struct totals_type {
    std::uint32_t slots, tiles;
    unsigned long long quads, candidates, spares;
  };
  struct slot_type {
    std::int64_t segment, first_quad, quads;
    std::uint32_t threshold;  // the candidates' keys are below it
    std::uint32_t tiles;
  };
  struct tile_type {
    std::uint32_t slot, number;

    // The place in its segment of one of this thread's quads.
    [[nodiscard]] __device__ __forceinline__ std::int64_t quad(std::uint32_t q) const {
      return number * quads_a_tile + (q * block_threads + threadIdx.x);
    }

    // Moves on to the tile's next part of its segment, if there is one.
    __device__ __forceinline__ bool advance(const slot_type& of_segment) {
      number += of_segment.tiles;
      return number * quads_a_tile < of_segment.quads;
    }
  };
  // A gathered segment is many reads away, so each of its tiles finds it here.
  struct gathered_type {
    segment_span span;
    key segment_key;
  };

  totals_type* totals;
  slot_type* slots;
  tile_type* tiles;
  std::uint32_t* counts;  // for each slot, by exponent
  uint4* exp_keys;        // in quads

  // For gathered segments, in place of the keys.
  gathered_type* gathered = nullptr;   // for each slot
  std::uint16_t* least_key = nullptr;  // for each thread of each tile
  std::int64_t most_slots = 0, spare_tiles = 0;

  // A warp lists a segment.
  template <class Segments>
  __device__ __forceinline__ void add(const Segments& segments, std::int64_t segment,
                                      segment_span span, std::uint32_t exponents) const {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    const std::int64_t quads = cuda::ceil_div(span.size, 4);
    auto own_tiles = static_cast<std::uint32_t>(cuda::ceil_div(quads, quads_a_tile));
    std::uint32_t slot = 0;
    std::uint32_t first = 0;
    if (lane == 0) {
      slot = atomicAdd(&totals->slots, 1U);
      std::int64_t first_quad = 0;
      if constexpr (gathered_segments<Segments>) {
        if (slot < most_slots) {
          gathered[slot] = {span, segments.key_of(segment)};
          own_tiles = 1 + take_spares(own_tiles - 1);
        } else {
          atomicSub(&totals->slots, 1U);
          segments.note_overlap();
          own_tiles = 0;
        }
      } else {
        first_quad = static_cast<std::int64_t>(atomicAdd(&totals->quads, quads));
      }
      if (own_tiles != 0) {
        first = atomicAdd(&totals->tiles, own_tiles);
        slots[slot] = {segment, first_quad, quads, exponential_keys::excluded, own_tiles};
      }
    }
    own_tiles = __shfl_sync(~0U, own_tiles, 0);
    if (own_tiles == 0) return;
    slot = __shfl_sync(~0U, slot, 0);
    first = __shfl_sync(~0U, first, 0);
    for (std::uint32_t i = lane; i < own_tiles; i += warp_threads) tiles[first + i] = {slot, i};
    for (std::uint32_t i = lane; i < exponents; i += warp_threads)
      counts_of(slot, exponents)[i] = 0;
  }

  // Returns how many it got.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t take_spares(std::uint32_t wanted) const {
    if (wanted == 0) return 0;
    wanted = min_of(wanted, +most_spares_a_segment);
    const std::int64_t left =
        spare_tiles - static_cast<std::int64_t>(atomicAdd(&totals->spares, wanted));
    return left <= 0 ? 0 : static_cast<std::uint32_t>(min_of<std::int64_t>(left, wanted));
  }

  template <class Segments>
  [[nodiscard]] __device__ __forceinline__ cuda::std::pair<segment_span, exponential_keys> keys_of(
      const Segments& segments, std::uint32_t slot, std::int64_t segment) const {
    if constexpr (gathered_segments<Segments>) {
      return {gathered[slot].span, exponential_keys{gathered[slot].segment_key}};
    } else {
      return {segments.span(segment), exponential_keys{segments.key_of(segment)}};
    }
  }

  [[nodiscard]] __device__ __forceinline__ std::uint16_t& least_exponent_of(
      std::uint32_t tile) const {
    return least_key[std::uint64_t{tile} * block_threads + threadIdx.x];
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t* counts_of(std::uint32_t slot,
                                                                    std::uint32_t exponents) const {
    return counts + std::uint64_t{slot} * exponents;
  }
};

template <class Segments, class Weights>
__global__ void __launch_bounds__(block_threads)
    count_exponents_kernel(Segments segments, Weights weights, std::uint32_t k,
                           long_segments list) {
  constexpr std::uint32_t exponents = exponential_keys::exponents<typename Weights::number>;
  constexpr std::uint32_t first_exponent =
      exponential_keys::first_exponent<typename Weights::number>;
  // The last is for those that are excluded.
  __shared__ std::uint32_t counts[exponents + 1];

  for (std::uint32_t t = blockIdx.x; t < list.totals->tiles; t += gridDim.x) {
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = threadIdx.x; i <= exponents; i += block_threads) counts[i] = 0;
    auto tile = list.tiles[t];
    const auto slot = list.slots[tile.slot];
    const auto [segment, draw] = list.keys_of(segments, tile.slot, slot.segment);
    [[maybe_unused]] std::uint32_t least_key = exponential_keys::excluded;
    __syncthreads();
    for (bool more = true; more; more = gathered_segments<Segments> && tile.advance(slot)) {
      THRAND_DETAIL_NO_UNROLL
      for (int q = 0; q < long_segments::quads_a_thread && tile.quad(q) < slot.quads; ++q) {
        const std::int64_t i = 4 * tile.quad(q);
        const block exp_keys = draw.exp_keys(weights.read(segment, i), i);
        if constexpr (!gathered_segments<Segments>)
          list.exp_keys[slot.first_quad + tile.quad(q)] = {exp_keys[0], exp_keys[1], exp_keys[2],
                                                           exp_keys[3]};
        THRAND_DETAIL_UNROLL
        for (const std::uint32_t exp_key : exp_keys) {
          atomicAdd(counts + min_of((exp_key >> exponential_keys::fraction_bits) - first_exponent,
                                    exponents),
                    1U);
          least_key = min_of(least_key, exp_key);
        }
      }
    }
    if constexpr (gathered_segments<Segments>)
      list.least_exponent_of(t) =
          static_cast<std::uint16_t>(least_key >> exponential_keys::fraction_bits);
    __syncthreads();
    // Counts past k make no difference, and stopping there keeps them within 32 bits.
    std::uint32_t* const of_segment = list.counts_of(tile.slot, exponents);
    for (std::uint32_t i = threadIdx.x; i < exponents; i += block_threads) {
      if (counts[i] != 0 && __ldcg(of_segment + i) < k) atomicAdd(of_segment + i, counts[i]);
    }
  }
}

template <class Number, class Selected>
__global__ void __launch_bounds__(block_threads)
    set_thresholds_kernel(std::uint32_t k, long_segments list, Selected selected) {
  constexpr std::uint32_t exponents = exponential_keys::exponents<Number>;
  constexpr std::uint32_t each = cuda::ceil_div(exponents, block_threads);
  using scan = cub::BlockScan<std::uint64_t, block_threads>;
  __shared__ typename scan::TempStorage storage;

  for (std::uint32_t slot = blockIdx.x; slot < list.totals->slots; slot += gridDim.x) {
    const std::uint32_t first = threadIdx.x * each;
    std::uint64_t counts[each];
    THRAND_DETAIL_UNROLL
    for (std::uint32_t i = 0; i < each; ++i) {
      counts[i] = first + i < exponents ? list.counts_of(slot, exponents)[first + i] : 0;
    }
    std::uint64_t before[each];
    std::uint64_t total = 0;
    scan{storage}.ExclusiveSum(counts, before, total);
    THRAND_DETAIL_UNROLL
    for (std::uint32_t i = 0; i < each; ++i) {
      if (before[i] >= k || before[i] + counts[i] < k) continue;
      list.slots[slot].threshold = (exponential_keys::first_exponent<Number> + first + i + 1)
                                   << exponential_keys::fraction_bits;
    }
    if (threadIdx.x == 0) {
      selected.count(list.slots[slot].segment,
                     static_cast<std::int64_t>(min_of<std::uint64_t>(total, k)));
    }
    __syncthreads();
  }
}

}  // namespace thrand::detail
