// Short segments, a warp to a segment.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_long.hpp>

#include <cstdint>

namespace thrand::detail {

inline constexpr std::uint32_t longest_short_segment = 512;

// The least of a warp's words, in all its lanes.
__device__ __forceinline__ std::uint32_t warp_min(std::uint32_t x) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(~0U, x);
#else
  for (int by = 16; by != 0; by /= 2) x = min_of(x, __shfl_xor_sync(~0U, x, by));
  return x;
#endif
}

// Takes the least key that is left, k times. Longer segments go on the list.
template <class Segments, class Weights, class Selected>
__global__ void __launch_bounds__(block_threads)
    top_k_short_kernel(Segments segments, Weights weights, std::uint32_t k, long_segments list,
                       Selected selected) {
  constexpr std::uint32_t warps = block_threads / warp_threads;
  constexpr std::uint64_t gone = ~std::uint64_t{0};
  __shared__ std::uint64_t of_warps[warps][longest_short_segment];
  __shared__ std::uint16_t orders[warps][longest_short_segment];
  std::uint64_t* const entries = of_warps[threadIdx.x / warp_threads];
  std::uint16_t* const order = orders[threadIdx.x / warp_threads];
  const std::uint32_t lane = threadIdx.x % warp_threads;

  const std::int64_t r = std::int64_t{blockIdx.x} * warps + threadIdx.x / warp_threads;
  if (r >= segments.count) return;
  const segment_span segment = segments.span(r);
  if (segment.size > longest_short_segment)
    return list.add(segments, r, segment, exponential_keys::exponents<typename Weights::number>);

  const auto size = static_cast<std::uint32_t>(segment.size);
  if (4 * lane < size) {
    const exponential_keys draw{segments.key_of(r)};
    for (std::uint32_t i = 4 * lane; i < size; i += 4 * warp_threads) {
      const block exp_keys = draw.exp_keys(weights.read(segment, i), i);
      const block tie_breaks = draw.tie_breaks(i);
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < 4; ++j) entries[i + j] = join(tie_breaks[j], exp_keys[j]);
    }
  }
  __syncwarp();

  // From here on each lane has every 32nd element to itself.
  std::uint32_t rank = 0;
  for (; rank < k; ++rank) {
    std::uint64_t best = gone;
    std::uint32_t index = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = lane; i < size; i += warp_threads) {
      const std::uint64_t next = entries[i];
      index = next < best ? i : index;
      best = min_of(best, next);
    }
    // The least key, then the least tie-break among those who have it, then the least index.
    const auto exp_key = static_cast<std::uint32_t>(best >> 32);
    const std::uint32_t least = warp_min(exp_key);
    if (least == exponential_keys::excluded) break;
    bool leads = exp_key == least;
    if (__popc(__ballot_sync(~0U, leads)) > 1) {
      for (const std::uint32_t word : {static_cast<std::uint32_t>(best), index}) {
        leads &= warp_min(leads ? word : ~0U) == word;
      }
    }
    if (leads) {
      entries[index] = gone;
      order[rank] = static_cast<std::uint16_t>(index);
    }
  }
  __syncwarp();
  for (std::uint32_t i = lane; i < rank; i += warp_threads) selected.put(r, i, order[i]);
  if (lane == 0) selected.count(r, rank);
}

}  // namespace thrand::detail
