// Scans on the GPU, in one pass. Each thread computes one run and keeps it in registers until its
// prefix is known.
#pragma once

#include <thrand/detail/cuda/launch.hpp>
#include <thrand/detail/cuda/look_back.hpp>
#include <thrand/detail/cuda/modes.hpp>
#include <thrand/detail/scan_job.hpp>
#include <thrand/detail/scratch.hpp>

#include <cstdint>
#include <stdexcept>

namespace thrand::detail {

// Past the end of the range, a run has gaps, and their values repeat an element.
template <class Mode, class Source, class T>
__device__ __forceinline__ void load_run(const Source& source, std::int64_t first,
                                         std::uint32_t size, maybe<T> (&run)[Mode::run]) {
  const std::uint32_t offset = threadIdx.x * Mode::run;
  const int left = Mode::aligned ? Mode::run : static_cast<int>(size - offset);
  auto values = source.template cursor<Mode>(first, left > 0 ? offset : 0);
  values.load(max_of(min_of(left, Mode::run), 1));
  run[0] = values[0];
  THRAND_UNROLL
  for (int i = 1; i < Mode::run; ++i) run[i] = i < left ? values[i] : maybe<T>{run[0].value, false};
  if (left <= 0) run[0].count = false;
}

template <class Mode, class Job, int Size, class Element>
__device__ __forceinline__ auto subtree_of(const Element* run, Job& job) {
  if constexpr (Size == 1) {
    return static_cast<maybe<typename Job::carried, std::uint32_t>>(Job::weight(*run));
  } else {
    return combine<Mode>(job.op, subtree_of<Mode, Job, Size / 2>(run, job),
                         subtree_of<Mode, Job, Size / 2>(run + Size / 2, job));
  }
}

// Calls put(result) for the elements of a run, in order.
template <class Mode, int Size, class Job, class Element, class Put>
__device__ __forceinline__ void sweep(const Element* run, Job& job,
                                      const maybe<typename Job::carried>& before, Put& put) {
  if constexpr (Size == 1) {
    if (run->count) put(job.template result<Mode>(before, run->value));
  } else {
    sweep<Mode, Size / 2>(run, job, before, put);
    const maybe<typename Job::carried> left = subtree_of<Mode, Job, Size / 2>(run, job);
    sweep<Mode, Size / 2>(run + Size / 2, job, combine<Mode>(job.op, before, left), put);
  }
}

template <class Source, class Job>
__global__ void __launch_bounds__(block_threads)
    scan_kernel(Source source, std::int64_t n, Job job, tile_totals<typename Job::prefix> totals,
                std::uint32_t first_tile) {
  using value_type = typename Job::value_type;
  using prefix = typename Job::prefix;
  using tuning = scan_tuning<Source, value_type>;
  using mode = kernel_mode<tuning::run, false>;
  constexpr std::uint32_t length = tuning::run;
  constexpr std::uint32_t tile_size = block_threads * length;

  const std::uint32_t tile = first_tile + blockIdx.x;
  const auto first = static_cast<std::int64_t>(std::uint64_t{tile} * tile_size);
  const auto size = static_cast<std::uint32_t>(min_of<std::int64_t>(n - first, tile_size));
  maybe<value_type> run[length];
  if (size == tile_size && source.template is_aligned<length>(first, tile_size)) {
    load_run<kernel_mode<length, true>>(source, first, size, run);
  } else {
    load_run<mode>(source, first, size, run);
  }
  // Without a filter the only gaps are at the end, where they change no result.
  if constexpr (!Job::is_filtered) {
    THRAND_UNROLL
    for (auto& element : run) element.count = true;
  }

  using node = maybe<typename Job::carried, std::uint32_t>;
  lane_tree<mode, node> lanes;
  const node of_warp = lanes.build(subtree_of<mode, Job, length>(run, job), job.op);
  const std::uint32_t lane = threadIdx.x % warp_threads;
  const std::uint32_t warp = threadIdx.x / warp_threads;
  const std::uint32_t in_warp = Job::is_filtered ? lanes.prefix(node{}, job.op).count : lane * length;

  // A spare cell after every 32 keeps the threads of a warp in different banks.
  constexpr std::uint32_t cells = tuning::is_staged ? (warp_threads + 1) * length : 1;
  __shared__ shared_cell<value_type> staged[block_threads / warp_threads][cells];
  std::uint32_t next = in_warp;
  const auto stage = [&](const value_type& x) {
    staged[warp][next + (Job::is_filtered ? next : in_warp) / 32].set(x);
    ++next;
  };

  // Elements that need no prefix leave the registers before the wait.
  if constexpr (tuning::is_staged && !Job::scans) sweep<mode, length>(run, job, {}, stage);
  const prefix of_earlier = warp_prefix<mode, prefix>(totals, tile, job.init, of_warp, job.op);
  const std::int64_t place =
      Job::is_filtered ? job.place(of_earlier) : first + std::int64_t{warp * warp_threads * length};
  const maybe<typename Job::carried> before =
      lanes.prefix(static_cast<maybe<typename Job::carried>>(of_earlier), job.op);
  if (first + size == n && threadIdx.x == block_threads - 1 && job.total != nullptr) {
    *job.total = place + of_warp.count;
  }

  const auto fit = static_cast<int>(max_of<std::int64_t>(
      min_of<std::int64_t>(job.capacity - place, of_warp.count), std::int64_t{0}));
  if constexpr (tuning::is_staged) {
    if constexpr (Job::scans) sweep<mode, length>(run, job, before, stage);
    __syncwarp();
    THRAND_UNROLL
    for (int i = 0; i < tuning::run; ++i) {
      if (i * 32 < fit - static_cast<int>(lane)) {
        job.write(place + lane + i * 32, staged[warp][i * 33 + lane].get());
      }
    }
  } else {
    const auto write = [&](const value_type& x) {
      if (static_cast<int>(next) < fit) job.write(place + next, x);
      ++next;
    };
    sweep<mode, length>(run, job, before, write);
  }
}

template <class Policy, class Source, class Job>
void scan_on_gpu(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  using totals = tile_totals<typename Job::prefix>;
  constexpr int run = scan_tuning<Source, typename Job::value_type>::run;
  const std::int64_t tiles = divide_up(n, std::int64_t{block_threads} * run);
  if (tiles > totals::most_tiles) throw std::length_error{"thrand: the range is too long to scan"};

  const std::int64_t words = totals::size_for(tiles);
  const scratch<std::uint64_t, Policy> slots{policy, words};
  check(cudaMemsetAsync(slots.data(), 0, words * sizeof(std::uint64_t),
                        thrust::cuda_cub::stream(policy)),
        "clear a scan's scratch memory");
  for (std::int64_t tile = 0; tile < tiles; tile += totals::tiles_a_launch) {
    launch(policy, scan_kernel<Source, Job>, min_of(tiles - tile, totals::tiles_a_launch), source, n,
           job, totals{slots.data()}, static_cast<std::uint32_t>(tile));
  }
}

}  // namespace thrand::detail
