// The k least exponential keys of each segment, on the GPU. The host does not know the lengths of
// the segments, and launches for the worst.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/iterators/make_source.hpp>
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/sampling/cuda/top_k_candidates.hpp>
#include <thrand/detail/sampling/cuda/top_k_short.hpp>
#include <thrand/execution/run_cub.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_radix_sort.cuh>
#include <cuda/cmath>

#include <bit>
#include <cmath>
#include <cstdint>

namespace thrand::detail {

// A candidate's key is below twice the k-th least of its segment. Keys only grow sparser, so
// whatever the weights, the candidates that are not selected are at most the tails before that many
// heads of a fair coin. By Hoeffding's inequality this is too few with chance below e^-64.
inline std::int64_t most_candidates(std::int64_t selected) {
  return 2 * selected + static_cast<std::int64_t>(16 * std::sqrt(selected)) + 129;
}

// The most that the long segments can have of each.
struct long_segment_bounds {
  std::int64_t slots, tiles, candidates;
};

template <class Segments>
long_segment_bounds bound_long_segments(const Segments& segments, std::int64_t k) {
  constexpr std::int64_t tile_size = 4 * long_segments::quads_a_tile;
  std::int64_t slots = min_of(+segments.count, segments.elements / (longest_short_segment + 1));
  if constexpr (gathered_segments<Segments>) {
    slots = segments.longest > longest_short_segment ? min_of(slots, segments.picks / k) : 0;
    // Enough for a few very long segments to fill the GPU, and for many to have two tiles each.
    const std::int64_t spares = min_of(slots + min_of<std::int64_t>(64 * slots, 4096),
                                       slots * (segments.longest / tile_size));
    return {slots, slots + spares, most_candidates(slots * k)};
  } else {
    return {slots, slots + segments.elements / tile_size,
            min_of(most_candidates(most_picks(slots, k, segments.elements)), segments.elements)};
  }
}

template <gpu_policy Policy, class Segments, class Weights, class Selected>
void top_k_on(Policy& policy, const Segments& segments, const Weights& weights, std::int64_t k,
              const Selected& selected) {
  using number = typename Weights::number;
  const auto k_word = static_cast<std::uint32_t>(k);
  const auto select_short = [&](const long_segments& list) {
    launch(policy, top_k_short_kernel<Segments, Weights, Selected>,
           cuda::ceil_div(segments.count, block_threads / warp_threads), segments, weights, k_word,
           list, selected);
  };
  const long_segment_bounds most = bound_long_segments(segments, k);
  const std::int64_t most_slots = most.slots, most_tiles = most.tiles, capacity = most.candidates;
  if (most_slots == 0) return select_short({});

  const scratch<long_segments::totals_type, Policy> totals{policy, 1};
  const scratch<long_segments::slot_type, Policy> slots{policy, most_slots};
  const scratch<long_segments::tile_type, Policy> tiles{policy, most_tiles};
  const scratch<std::uint32_t, Policy> counts{policy,
                                              most_slots * exponential_keys::exponents<number>};
  // The keys, or for gathered segments what stands in for them.
  constexpr auto segment_quads =
      static_cast<std::int64_t>(sizeof(long_segments::gathered_type) / sizeof(uint4));
  static_assert(sizeof(long_segments::gathered_type) % sizeof(uint4) == 0);
  const scratch<uint4, Policy> kept{
      policy, gathered_segments<Segments>
                  ? most_slots * segment_quads + most_tiles * (block_threads / 8)
                  : segments.elements / 4 + most_slots};
  long_segments list{totals.data(), slots.data(), tiles.data(), counts.data(), kept.data()};
  if constexpr (gathered_segments<Segments>) {
    list.gathered = reinterpret_cast<long_segments::gathered_type*>(kept.data());
    list.least_key = reinterpret_cast<std::uint16_t*>(list.gathered + most_slots);
    list.most_slots = most_slots;
    list.spare_tiles = most_tiles - most_slots;
  }

  const auto fill = [&](auto* to, std::int64_t n, int byte) {
    check(cudaMemsetAsync(to, byte, n * sizeof *to, thrust::cuda_cub::stream(policy)),
          "clear a weighted sample's scratch memory");
  };
  fill(list.totals, 1, 0);
  select_short(list);

  constexpr std::int64_t most_blocks = 8192;
  const std::int64_t blocks = min_of(most_tiles, most_blocks);
  launch(policy, count_exponents_kernel<Segments, Weights>, blocks, segments, weights, k_word,
         list);
  launch(policy, set_thresholds_kernel<number, Selected>, min_of(most_slots, most_blocks), k_word,
         list, selected);

  // Keys, indices, and the sort's other side of each.
  const scratch<std::uint64_t, Policy> sides{policy, 4 * capacity};
  const auto slot_bits =
      static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_slots - 1)));
  // From about this k on, most candidates have ties, and one more pass of the sort is the cheaper
  // way to order them.
  const int tie_bits = k < 1 << 24 ? 0 : min_of(8, 32 - slot_bits);
  candidates pool{sides.data(), reinterpret_cast<std::int64_t*>(sides.data() + capacity),
                  static_cast<std::uint64_t>(capacity), tie_bits};
  fill(pool.keys, 2 * capacity, 0xff);
  if constexpr (gathered_segments<Segments>) {
    launch(policy, redraw_candidates_kernel<Segments, Weights>, blocks, segments, weights, list,
           pool);
  } else {
    launch(policy, collect_candidates_kernel<Segments>, blocks, segments, list, pool);
  }

  cub::DoubleBuffer<std::uint64_t> key_sides{pool.keys, pool.keys + 2 * capacity};
  cub::DoubleBuffer<std::int64_t> index_sides{pool.indices, pool.indices + 2 * capacity};
  run_cub(policy, [&](void* memory, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(memory, bytes, key_sides, index_sides, capacity, 0,
                                           slot_bits + 32 + tie_bits, stream);
  });
  pool.keys = key_sides.Current();
  pool.indices = index_sides.Current();
  using rank = rank_candidate<Segments, Selected>;
  consume_on(policy, make_source(thrust::counting_iterator<std::uint64_t>{0}), capacity,
             call_sink<rank>{{}, {segments, k, list, pool, selected, weights.found}});
}

}  // namespace thrand::detail
