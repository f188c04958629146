// The races of short rows, a warp to a row.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_long.hpp>

#include <cstdint>

namespace thrand::detail {

inline constexpr std::uint32_t longest_short_row = 512;

// The least of a warp's words, in all its lanes.
__device__ __forceinline__ std::uint32_t warp_min(std::uint32_t x) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(~0U, x);
#else
  for (int by = 16; by != 0; by /= 2) x = min_of(x, __shfl_xor_sync(~0U, x, by));
  return x;
#endif
}

// Takes the next to finish, k times. Longer rows go on the list.
template <class Rows, class Weights, class Winners>
__global__ void __launch_bounds__(block_threads)
    race_short_kernel(Rows rows, Weights weights, std::uint32_t k, long_rows list,
                      Winners winners) {
  constexpr std::uint32_t warps = block_threads / warp_threads;
  constexpr std::uint64_t gone = ~std::uint64_t{0};
  __shared__ std::uint64_t fields[warps][longest_short_row];
  __shared__ std::uint16_t orders[warps][longest_short_row];
  std::uint64_t* const field = fields[threadIdx.x / warp_threads];
  std::uint16_t* const order = orders[threadIdx.x / warp_threads];
  const std::uint32_t lane = threadIdx.x % warp_threads;

  const std::int64_t r = std::int64_t{blockIdx.x} * warps + threadIdx.x / warp_threads;
  if (r >= rows.count) return;
  const row_span row = rows.span(r);
  if (row.size > longest_short_row)
    return list.add(rows, r, row, race::octaves<typename Weights::number>);

  const auto size = static_cast<std::uint32_t>(row.size);
  if (4 * lane < size) {
    const race run{rows.key_of(r)};
    for (std::uint32_t i = 4 * lane; i < size; i += 4 * warp_threads) {
      const block times = run.times(weights.read(row, i), i);
      const block tie_breaks = run.tie_breaks(i);
      THRAND_UNROLL
      for (int j = 0; j < 4; ++j) field[i + j] = join(tie_breaks[j], times[j]);
    }
  }
  __syncwarp();

  // From here on each lane has every 32nd element to itself.
  std::uint32_t rank = 0;
  for (; rank < k; ++rank) {
    std::uint64_t best = gone;
    std::uint32_t index = 0;
    THRAND_NO_UNROLL
    for (std::uint32_t i = lane; i < size; i += warp_threads) {
      const std::uint64_t next = field[i];
      index = next < best ? i : index;
      best = min_of(best, next);
    }
    // The least time, then the least tie-break among those who have it, then the least index.
    const auto time = static_cast<std::uint32_t>(best >> 32);
    const std::uint32_t least = warp_min(time);
    if (least == race::never) break;
    bool leads = time == least;
    if (__popc(__ballot_sync(~0U, leads)) > 1) {
      for (const std::uint32_t word : {static_cast<std::uint32_t>(best), index}) {
        leads &= warp_min(leads ? word : ~0U) == word;
      }
    }
    if (leads) {
      field[index] = gone;
      order[rank] = static_cast<std::uint16_t>(index);
    }
  }
  __syncwarp();
  for (std::uint32_t i = lane; i < rank; i += warp_threads) winners.put(r, i, order[i]);
  if (lane == 0) winners.count(r, rank);
}

}  // namespace thrand::detail
