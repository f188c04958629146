// Passes a source to a sink on the GPU. Each block takes a tile, and its threads take turns by
// load.
#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>

#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

template <mode Mode, source Source, sink Sink>
__device__ __forceinline__ void consume_tile(const Source& source, Sink& sink, std::int64_t first,
                                             std::uint32_t size,
                                             std::uint32_t threads = block_threads) {
  constexpr std::uint32_t items_per_load = Mode::items_per_load;
  std::uint32_t offset = threadIdx.x * items_per_load;
  cursor auto values = source.template cursor<Mode>(first, offset);
  THRAND_DETAIL_NO_UNROLL
  for (; offset < size; offset += threads * items_per_load) {
    const auto count =
        static_cast<int>(Mode::aligned ? items_per_load : min_of(size - offset, items_per_load));
    values.load(count);
    sink.template take<Mode>(first + offset, values, count);
    values.advance(threads * items_per_load);
  }
}

// Tiles start at `origin`, which is negative if the first one is cut short.
template <class Source, class Sink>
__global__ void __launch_bounds__(block_threads, (consume_tuning<Source, Sink>::resident_blocks))
    consume_kernel(fault_route route, Source source, Sink sink, std::int64_t origin, std::int64_t n,
                   std::uint32_t tile) {
  using tuning = consume_tuning<Source, Sink>;
  if constexpr (tuning::may_fault) follow(route);
  const std::int64_t start = origin + static_cast<std::int64_t>(std::uint64_t{blockIdx.x} * tile);
  if constexpr (Sink::has_block_work) sink.open_block();
  if (start >= 0 && start + tile <= n &&
      source.template is_aligned<tuning::items_per_load>(start, tile) && sink.is_aligned(start)) {
    consume_tile<kernel_mode<tuning::items_per_load, true>>(source, sink, start, tile);
  } else {
    const std::int64_t first = max_of(start, std::int64_t{0});
    const auto size = static_cast<std::uint32_t>(min_of(start + tile, n) - first);
    consume_tile<kernel_mode<tuning::unaligned_items, false>>(source, sink, first, size);
  }
  if constexpr (Sink::has_block_work) sink.close_block();
}

template <gpu_policy Policy, class Source, class Sink>
void consume_on(Policy& policy, const Source& source, std::int64_t n, const Sink& sink) {
  using tuning = consume_tuning<Source, Sink>;
  const std::uint32_t tile = block_threads * tuning::per_thread(n);

  // Give the first tile as many elements as align all others, for the sink if not for both.
  int lead = sink.lead();
  for (int other = lead; other < tuning::items_per_load; other += Sink::vector_size) {
    if (source.template is_aligned<tuning::items_per_load>(other, 1)) {
      lead = other;
      break;
    }
  }
  const std::int64_t origin = lead == 0 ? 0 : lead - std::int64_t{tile};

  launch_routed<tuning::may_fault>(policy, consume_kernel<Source, Sink>,
                                   cuda::ceil_div(n - origin, tile), source, sink, origin, n, tile);
  wait_if_blocking(policy);
}

}  // namespace thrand::detail
