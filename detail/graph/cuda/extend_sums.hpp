#pragma once

#include <thrand/detail/graph/cuda/growing_sums.hpp>
#include <thrand/detail/kernels/cuda/launch.hpp>

#include <cub/block/block_scan.cuh>
#include <cuda/cmath>

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

// A block takes a tile, and the last to finish adds up the tiles.
template <class T, class Growth>
__global__ void __launch_bounds__(block_threads)
    extend_sums_kernel(growing_sums<T> sums, Growth growth) {
  constexpr std::uint32_t tile = growing_sums<T>::tile;
  static_assert(tile == block_threads);
  using scan = cub::BlockScan<T, tile, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename scan::TempStorage storage;

  const auto [first, end] = growth.range();
  const std::uint32_t first_tile = first / tile;
  const std::uint32_t whole_tiles = end / tile - first_tile;
  if (blockIdx.x > whole_tiles) return;

  const std::uint32_t i = (first_tile + blockIdx.x) * tile + threadIdx.x;
  const bool is_new = i >= first && i < end;
  T x = is_new ? growth.element(i) : i + 1 == first ? sums.in_tile[i] : T{};
  scan{storage}.InclusiveScan(x, x, cuda::std::plus<>{});
  if (is_new) sums.in_tile[i] = x;
  __syncthreads();

  const cuda::atomic_ref<std::uint32_t, cuda::thread_scope_device> done{*sums.tiles_done};
  if (!__syncthreads_or(threadIdx.x == 0 &&
                        done.fetch_add(1, cuda::memory_order_acq_rel) == whole_tiles)) {
    return;
  }
  constexpr std::uint32_t each = 4;
  T so_far = sums.before_tile[first_tile];
  for (std::uint32_t start = 0; start < whole_tiles; start += each * tile) {
    const std::uint32_t own = first_tile + start + each * threadIdx.x + 1;
    T totals[each];
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < each; ++j) {
      totals[j] = own + j <= end / tile ? sums.in_tile[(own + j) * tile - 1] : T{};
    }
    T all;
    scan{storage}.InclusiveScan(totals, totals, cuda::std::plus<>{}, all);
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < each; ++j) {
      if (own + j <= end / tile) sums.before_tile[own + j] = so_far + totals[j];
    }
    so_far = so_far + all;
    __syncthreads();
  }
  if (threadIdx.x != 0) return;
  *sums.tiles_done = 0;
  growth.finish(so_far + sums.own_part(end));
}

// In stream order, appends growth.element(i) for each i of growth.range(), of which there are at
// most `most`. Then calls growth.finish(the sum of all).
template <gpu_policy Policy, class T, class Growth>
void extend(Policy& policy, const growing_sums<T>& sums, const Growth& growth, std::int64_t most) {
  launch(policy, extend_sums_kernel<T, Growth>, cuda::ceil_div(most, growing_sums<T>::tile) + 1,
         sums, growth);
}

}  // namespace thrand::detail
