// Searches on the GPU. A block ends at once if an earlier one has found a match.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/runtime/cuda/result_slot.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

inline constexpr std::uint32_t no_match = ~0U;

struct match_sink : sink_base {
  bool has_match = false;
  std::uint32_t first = no_match;

  template <class Mode, class Cursor>
  __device__ __forceinline__ void take(std::int64_t position, Cursor& values, int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::items_per_load; ++i) {
      const bool holds = i < count && values[i];
      has_match |= holds;
      if (holds) first = min_of(first, static_cast<std::uint32_t>(position + i));
    }
  }
};

// The first match among this thread's elements of a tile.
template <class Source>
__device__ __forceinline__ std::uint32_t find_in_tile(const Source& source, std::uint32_t first,
                                                      std::uint32_t size) {
  using tuning = reduce_tuning<Source, std::uint32_t>;
  using fast = kernel_mode<tuning::items_per_load, true, tuning::table_copies, kernel_of<Source>>;
  match_sink matches;
  const auto fits = [&]<class Mode>(Mode /*aligned*/) {
    return size % (block_threads * Mode::items_per_load) == 0 &&
           source.template is_aligned<Mode>(first, size);
  };
  const auto read = [&]<class Mode>(Mode /*aligned*/) {
    consume_tile<Mode>(source, matches, first, size);
  };
  if (read_if_any_fits(
          shortcut_modes<fast::items_per_load, kernel_of<Source>>(shortcuts_of<Source>{}), fits,
          read)) {
    return matches.first;
  }
  if (fits(fast{})) {
    // Most threads have no match, and to ask only that saves the work on positions.
    match_sink trial;
    consume_tile<fast>(source, trial, first, size);
    if (trial.has_match) consume_tile<typename fast::alone>(source, matches, first, size);
  } else {
    consume_tile<kernel_mode<tuning::unaligned_items, false>>(source, matches, first, size);
  }
  return matches.first;
}

// Lowers `found` to the first match. A grid of one block sets it, so it may be in host memory.
template <class Source>
__global__ void __launch_bounds__(block_threads)
    find_kernel(fault_route route, Source source, std::uint32_t n, std::uint32_t tile,
                std::uint32_t* found) {
  __shared__ std::uint32_t in_tile;
  follow(route);
  const std::uint32_t first = blockIdx.x * tile;
  if (threadIdx.x == 0) in_tile = no_match;
  if (__syncthreads_or(threadIdx.x == 0 && first != 0 && __ldcv(found) < first)) return;

  const std::uint32_t own = find_in_tile(source, first, min_of(n - first, tile));
  if (own != no_match) atomicMin(&in_tile, own);
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (gridDim.x == 1) {
    *found = in_tile;
  } else if (in_tile != no_match) {
    atomicMin(found, in_tile);
  }
}

template <class Policy, class Source>
std::uint32_t find_in_window(Policy& policy, const Source& source, std::uint32_t n) {
  const result_slot slot;
  auto* const result = slot.as<std::uint32_t>();
  const std::uint32_t tile = block_threads * reduce_tuning<Source, std::uint32_t>::per_thread(n);
  if (n <= tile) {
    launch_routed(policy, find_kernel<Source>, 1, source, n, tile, result);
    wait_and_check(policy, "finish a search");
    return *result;
  }
  const auto stream = stream_of(policy);
  const scratch<std::uint32_t, Policy> found{policy, 1};
  check(cudaMemsetAsync(found.data(), 0xFF, sizeof no_match, stream), "start a search");
  launch_routed(policy, find_kernel<Source>, cuda::ceil_div(n, tile), source, n, tile,
                found.data());
  check(cudaMemcpyAsync(result, found.data(), sizeof no_match, cudaMemcpyDeviceToHost, stream),
        "fetch the result of a search");
  wait_and_check(policy, "finish a search");
  return *result;
}

template <gpu_policy Policy, class Source>
std::int64_t find_on(Policy& policy, const Source& source, std::int64_t n) {
  refuse_capture(stream_of(policy));
  // The first launch has short tiles, so that an early match costs little more than a launch does.
  std::int64_t window = Source::is_costly ? 1 << 18 : 1 << 22;
  for (std::int64_t first = 0; first < n; window = min_of<std::int64_t>(window << 8, 1 << 30)) {
    const auto size = static_cast<std::uint32_t>(min_of(window, n - first));
    const std::uint32_t found = find_in_window(policy, later_source<Source>{source, first}, size);
    if (found != no_match) return first + found;
    first += size;
  }
  return n;
}

}  // namespace thrand::detail
