// Running sums over a list that grows by amounts that only the device knows. A full scan would need
// the length on the host, cleared scratch memory and a look-back, which for short lists is most of
// its time. Here each tile keeps its own sums, and a reader adds that of the tiles before.
#pragma once

#include <thrand/detail/indexed.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <cub/block/block_scan.cuh>
#endif

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

// T{} is zero, and + is associative.
template <class T>
struct growing_sums {
  static constexpr std::uint32_t tile = 256;

  T* in_tile;
  T* before_tile;  // one more than there are whole tiles
  std::uint32_t* tiles_done;

  THRAND_INLINE void clear() const {
    before_tile[0] = T{};
    *tiles_done = 0;
  }

  // The sum of the first n elements.
  [[nodiscard]] THRAND_INLINE T before(std::uint32_t n) const {
    return before_tile[n / tile] + own_part(n);
  }

  [[nodiscard]] THRAND_INLINE T own_part(std::uint32_t n) const {
    return n % tile != 0 ? in_tile[n - 1] : T{};
  }
};

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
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
    THRAND_UNROLL
    for (std::uint32_t j = 0; j < each; ++j) {
      totals[j] = own + j <= end / tile ? sums.in_tile[(own + j) * tile - 1] : T{};
    }
    T all;
    scan{storage}.InclusiveScan(totals, totals, cuda::std::plus<>{}, all);
    THRAND_UNROLL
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
#endif

inline namespace THRAND_BACKEND_NAMESPACE {

// In stream order, appends growth.element(i) for each i of growth.range(), of which there are at
// most `most`. Then calls growth.finish(the sum of all).
template <class T, class Growth>
void extend(exec_policy exec, const growing_sums<T>& sums, const Growth& growth,
            [[maybe_unused]] std::int64_t most) {
  constexpr std::uint32_t tile = growing_sums<T>::tile;
#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  launch(exec, extend_sums_kernel<T, Growth>, divide_up(most, tile) + 1, sums, growth);
#else
  const auto range = growth.range();
  const std::uint32_t first_tile = range.first / tile;
  detail::for_each_index(exec, range.end / tile - first_tile + 1, [&](std::int64_t t) {
    const auto start = static_cast<std::uint32_t>(first_tile + t) * tile;
    for (auto i = max_of(start, range.first); i < min_of(start + tile, range.end); ++i) {
      sums.in_tile[i] = sums.own_part(i) + growth.element(i);
    }
  });
  for (std::uint32_t t = first_tile + 1; t <= range.end / tile; ++t) {
    sums.before_tile[t] = sums.before_tile[t - 1] + sums.in_tile[t * tile - 1];
  }
  growth.finish(sums.before(range.end));
#endif
}

}  // namespace THRAND_BACKEND_NAMESPACE
}  // namespace thrand::detail
