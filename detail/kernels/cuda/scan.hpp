// Scans on the GPU, in one pass.
#pragma once

#include <thrand/detail/fusion/scan_job.hpp>
#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/kernels/cuda/look_back.hpp>
#include <thrand/detail/kernels/cuda/special_modes.hpp>
#include <thrand/detail/kernels/cuda/thread_items.hpp>
#include <thrand/detail/kernels/cuda/warp_write.hpp>
#include <thrand/detail/runtime/cuda/result_slot.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <cuda/cmath>
#include <stdexcept>
#include <type_traits>

namespace thrand::detail {

template <class Source, class Job>
using totals_of_scan = tile_totals<typename thread_items<Source, Job>::template node<std::int64_t>>;

template <class Source, class Job>
__global__ void __launch_bounds__(block_threads)
    scan_kernel(fault_route route, Source source, std::int64_t n, Job job,
                totals_of_scan<Source, Job> totals, std::uint32_t first_tile) {
  using held = thread_items<Source, Job>;
  using mode = typename held::mode;
  using carried = typename Job::carried;
  constexpr bool is_shared = held::tuning::is_shared;
  constexpr int length = held::length;
  constexpr std::uint32_t warp_size = warp_threads * length;
  constexpr std::uint32_t tile_size = block_threads * length;
  const std::uint32_t lane = threadIdx.x % warp_threads;
  follow(route);

  __shared__ typename held::storage of_block[is_shared ? block_threads : 1];
  typename held::storage of_thread;
  held own{is_shared ? of_block[threadIdx.x] : of_thread};

  const std::uint32_t tile = first_tile + blockIdx.x;
  const auto first = static_cast<std::int64_t>(std::uint64_t{tile} * tile_size);
  const auto size = static_cast<std::uint32_t>(min_of<std::int64_t>(n - first, tile_size));
  const auto fits = [&]<class Mode>(Mode /*aligned*/) {
    return size == tile_size && source.template is_aligned<Mode>(first, tile_size);
  };
  const auto read = [&]<class Mode>(Mode /*aligned*/) {
    own.template load_with_one_cursor<Mode>(source, first);
  };
  using shortcuts =
      std::conditional_t<held::tuning::takes_shortcuts, shortcuts_of<Source>, shortcut_list<>>;
  if (!read_if_any_fits(shortcut_modes<mode::items_per_load, kernel_of<Source, Job>>(shortcuts{}),
                        fits, read)) {
    if (fits(kernel_mode<mode::items_per_load, true>{})) {
      own.template load<true>(source, first, size);
    } else {
      own.template load<false>(source, first, size);
    }
  }

  lane_tree<mode, typename held::template node<std::uint32_t>> lanes;
  const auto of_warp = lanes.build(own.total(job), job.op);

  // The items of this warp, and the same memory as one row of cells.
  auto* const rooms = of_block + (is_shared ? threadIdx.x - lane : 0);
  auto* const cells = reinterpret_cast<shared_cell<typename Job::value_type>*>(rooms);
  std::uint32_t skipped = lane * length;
  if constexpr (Job::is_filtered) skipped = lanes.prefix(decltype(of_warp){}, job.op).count;
  // A copy has nothing else to do while earlier blocks finish.
  if constexpr (is_shared && !Job::scans) own.close_gaps(cells + skipped);

  using prefix = maybe<carried, std::conditional_t<Job::is_filtered, std::int64_t, bool>>;
  const prefix before = warp_prefix<mode, typename held::template node<std::int64_t>, prefix>(
      totals, tile, job.init, of_warp, job.op);
  if constexpr (Job::scans)
    own.scan(job, lanes.prefix(static_cast<maybe<carried>>(before), job.op));

  std::int64_t place = first + std::int64_t{threadIdx.x / warp_threads} * warp_size;
  std::uint32_t results = warp_size;
  if constexpr (Job::is_filtered) {
    place = job.place(before);
    results = of_warp.count;
    if (first + size == n && threadIdx.x == block_threads - 1) job.close(place + results);
  }
  if (place >= job.capacity) return;
  const auto fit = static_cast<std::uint32_t>(min_of<std::int64_t>(job.capacity - place, results));

  if constexpr (is_shared && Job::is_filtered) {
    if constexpr (Job::scans) own.close_gaps(cells + skipped);
    write_rows(job, place, fit, [=](int row) { return (cells + lane)[row * 32]; });
  } else if constexpr (is_shared) {
    if (fit == warp_size && write_vectors(job, place, rooms)) return;
    write_rows(job, place, fit, [=](int row) {
      return rooms[lane / length + row * (32 / length)].cells[lane % length];
    });
  } else {
    for (int i = 0; i < length && skipped < fit; ++i) {
      if ((own.kept() >> i & 1) != 0) job.write(place + skipped++, of_thread.cells[i].get());
    }
  }
}

// Calls `launched` while the scratch memory is still held.
template <class Policy, class Source, class Job, class Launched>
void launch_scan(Policy& policy, const Source& source, std::int64_t n, const Job& job,
                 const Launched& launched) {
  using tuning = typename thread_items<Source, Job>::tuning;
  // With wider items, a tile is too short.
  if constexpr (has_shortcuts<Source> && !tuning::takes_shortcuts &&
                sizeof(typename Job::value_type) <= 8) {
    const auto suits = [&]<class Mode>(Mode /*aligned*/) {
      return source.template is_aligned<Mode>(0, 1);
    };
    if (n >= tuning::least_for_shortcuts &&
        any_mode_of(shortcut_modes<tuning::items_per_load, void>(shortcuts_of<Source>{}), suits)) {
      return launch_scan(policy, in_long_tiles<Source>{source}, n, job, launched);
    }
  }
  using totals = totals_of_scan<Source, Job>;
  constexpr int length = thread_items<Source, Job>::length;
  const std::int64_t tiles = cuda::ceil_div(n, std::int64_t{block_threads} * length);
  if (tiles > totals::most_tiles) throw std::length_error{"thrand: the range is too long to scan"};

  const std::int64_t words = totals::size_for(tiles);
  const scratch<std::uint64_t, Policy> slots{policy, words};
  check(cudaMemsetAsync(slots.data(), 0, words * sizeof(std::uint64_t),
                        thrust::cuda_cub::stream(policy)),
        "clear a scan's scratch memory");
  for (std::int64_t tile = 0; tile < tiles; tile += totals::tiles_a_launch) {
    launch_routed(policy, scan_kernel<Source, Job>, min_of(tiles - tile, totals::tiles_a_launch),
                  source, n, job, totals{slots.data()}, static_cast<std::uint32_t>(tile));
  }
  launched();
}

template <gpu_policy Policy, class Source, class Job>
void scan_on(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  launch_scan(policy, source, n, job, [&] { wait_if_blocking(policy); });
}

template <gpu_policy Policy, class Source, class Job>
std::int64_t results_on(Policy& policy, const Source& source, std::int64_t n, Job job) {
  refuse_capture(stream_of(policy));
  const result_slot slot;
  job.total = slot.as<std::int64_t>();
  launch_scan(policy, source, n, job, [&] { wait_and_check(policy, "finish a selection"); });
  return *job.total;
}

}  // namespace thrand::detail
