// Races on the GPU. The host does not know the lengths of the rows, and launches for the worst.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/sampling/cuda/top_k_candidates.hpp>
#include <thrand/detail/sampling/cuda/top_k_short.hpp>
#include <thrand/execution/run_cub.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_radix_sort.cuh>

#include <bit>
#include <cmath>
#include <cstdint>

namespace thrand::detail {

// Finalists finish within twice the time of their row's last winner. Finishing only slows down as a
// race goes on, so whatever the weights, the losers among them are at most the tails before that
// many heads of a fair coin. By Hoeffding's inequality this is too few with chance below e^-64.
inline std::int64_t most_finalists(std::int64_t winners) {
  return 2 * winners + static_cast<std::int64_t>(16 * std::sqrt(winners)) + 129;
}

// The most that the long rows can have of each.
struct long_row_bounds {
  std::int64_t slots, tiles, finalists;
};

template <class Rows>
long_row_bounds bound_long_rows(const Rows& rows, std::int64_t k) {
  constexpr std::int64_t tile_size = 4 * long_rows::quads_a_tile;
  std::int64_t slots = min_of(+rows.count, rows.elements / (longest_short_row + 1));
  if constexpr (chosen_rows<Rows>) {
    slots = rows.longest > longest_short_row ? min_of(slots, rows.picks / k) : 0;
    // Enough for a few very long rows to fill the GPU, and for many to have two tiles each.
    const std::int64_t spares =
        min_of(slots + min_of<std::int64_t>(64 * slots, 4096), slots * (rows.longest / tile_size));
    return {slots, slots + spares, most_finalists(slots * k)};
  } else {
    return {slots, slots + rows.elements / tile_size,
            min_of(most_finalists(most_picks(slots, k, rows.elements)), rows.elements)};
  }
}

template <class Policy, class Rows, class Weights, class Winners>
void race_on_gpu(Policy& policy, const Rows& rows, const Weights& weights, std::int64_t k,
                 const Winners& winners) {
  using number = typename Weights::number;
  const auto k_word = static_cast<std::uint32_t>(k);
  const auto race_short = [&](const long_rows& list) {
    launch(policy, race_short_kernel<Rows, Weights, Winners>,
           divide_up(rows.count, block_threads / warp_threads), rows, weights, k_word, list,
           winners);
  };
  const long_row_bounds most = bound_long_rows(rows, k);
  const std::int64_t most_slots = most.slots, most_tiles = most.tiles, capacity = most.finalists;
  if (most_slots == 0) return race_short({});

  const scratch<long_rows::totals_type, Policy> totals{policy, 1};
  const scratch<long_rows::slot_type, Policy> slots{policy, most_slots};
  const scratch<long_rows::tile_type, Policy> tiles{policy, most_tiles};
  const scratch<std::uint32_t, Policy> counts{policy, most_slots * race::octaves<number>};
  // The times, or for chosen rows what stands in for them.
  constexpr auto row_quads =
      static_cast<std::int64_t>(sizeof(long_rows::chosen_type) / sizeof(uint4));
  static_assert(sizeof(long_rows::chosen_type) % sizeof(uint4) == 0);
  const scratch<uint4, Policy> kept{
      policy, chosen_rows<Rows> ? most_slots * row_quads + most_tiles * (block_threads / 8)
                                : rows.elements / 4 + most_slots};
  long_rows list{totals.data(), slots.data(), tiles.data(), counts.data(), kept.data()};
  if constexpr (chosen_rows<Rows>) {
    list.chosen = reinterpret_cast<long_rows::chosen_type*>(kept.data());
    list.earliest = reinterpret_cast<std::uint16_t*>(list.chosen + most_slots);
    list.most_slots = most_slots;
    list.spare_tiles = most_tiles - most_slots;
  }

  const auto fill = [&](auto* to, std::int64_t n, int byte) {
    check(cudaMemsetAsync(to, byte, n * sizeof *to, thrust::cuda_cub::stream(policy)),
          "clear a weighted sample's scratch memory");
  };
  fill(list.totals, 1, 0);
  race_short(list);

  constexpr std::int64_t most_blocks = 8192;
  const std::int64_t blocks = min_of(most_tiles, most_blocks);
  launch(policy, time_tiles_kernel<Rows, Weights>, blocks, rows, weights, k_word, list);
  launch(policy, set_deadlines_kernel<number, Winners>, min_of(most_slots, most_blocks), k_word,
         list, winners);

  // Keys, indices, and the sort's other side of each.
  const scratch<std::uint64_t, Policy> sides{policy, 4 * capacity};
  const auto slot_bits =
      static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_slots - 1)));
  // From about this k on, most finalists have ties, and one more pass of the sort is the cheaper
  // way to order them.
  const int tie_bits = k < 1 << 24 ? 0 : min_of(8, 32 - slot_bits);
  finalists pool{sides.data(), reinterpret_cast<std::int64_t*>(sides.data() + capacity),
                 static_cast<std::uint64_t>(capacity), tie_bits};
  fill(pool.keys, 2 * capacity, 0xff);
  if constexpr (chosen_rows<Rows>) {
    launch(policy, retime_finalists_kernel<Rows, Weights>, blocks, rows, weights, list, pool);
  } else {
    launch(policy, collect_finalists_kernel<Rows>, blocks, rows, list, pool);
  }

  cub::DoubleBuffer<std::uint64_t> key_sides{pool.keys, pool.keys + 2 * capacity};
  cub::DoubleBuffer<std::int64_t> index_sides{pool.indices, pool.indices + 2 * capacity};
  run_cub(policy, [&](void* memory, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(memory, bytes, key_sides, index_sides, capacity, 0,
                                           slot_bits + 32 + tie_bits, stream);
  });
  pool.keys = key_sides.Current();
  pool.indices = index_sides.Current();
  using rank = rank_finalist<Rows, Winners>;
  consume_on_gpu(policy, make_source(thrust::counting_iterator<std::uint64_t>{0}), capacity,
                 call_sink<rank>{{}, {rows, k, list, pool, winners, weights.found}});
}

}  // namespace thrand::detail
