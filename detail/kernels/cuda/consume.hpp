// Passes a source to a sink on the GPU. Each block takes a tile, and its threads take turns by
// load.
#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/special_modes.hpp>
#include <thrand/detail/kernels/cuda/striped_take.hpp>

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

// The same for so many whole loads a thread. That takes more registers, but lets a warp work
// together, and a compiler unroll.
template <mode Mode, source Source, sink Sink>
__device__ __forceinline__ void consume_loads(const Source& source, Sink& sink, std::int64_t first,
                                              std::uint32_t loads) {
  constexpr std::uint32_t items_per_load = Mode::items_per_load;
  constexpr std::uint32_t team = Mode::is_by_warp ? warp_threads : block_threads;
  const std::uint32_t member = Mode::is_by_warp ? threadIdx.x % team : threadIdx.x;
  const std::uint32_t offset = ((threadIdx.x - member) * loads + member) * items_per_load;
  cursor auto values = source.template cursor<Mode>(first, offset);
  constexpr int unrolled = consume_tuning<Source, Sink>::unrolled_loads(Mode::is_by_warp);
#pragma unroll unrolled
  for (std::int64_t position = first + offset; loads != 0; --loads) {
    values.load(items_per_load);
    take_in_warp<Mode, Source>(sink, position, values);
    values.advance(team * items_per_load);
    position += std::int64_t{team} * items_per_load;
  }
}

// The aligned modes, in the order in which a tile tries them.
template <class Source, class Sink, int Items = consume_tuning<Source, Sink>::items_per_load,
          int Copies = consume_tuning<Source, Sink>::table_copies,
          class Kernel = kernel_of<Source, Sink>>
using consume_modes = decltype(shortcut_modes<Items, Kernel>(shortcuts_of<Source>{}) +
                               mode_list<kernel_mode<Items, true, Copies, Kernel>>{} +
                               shifted_modes<Source, Items, Copies, Kernel>());

// Tiles start at `origin`, which is negative if the first one is cut short. They end at `cut`, and
// one more block takes what is left.
template <class Source, class Sink>
__global__ void __launch_bounds__(block_threads, (consume_tuning<Source, Sink>::resident_blocks))
    consume_kernel(fault_route route, Source source, Sink sink, std::int64_t origin,
                   std::int64_t cut, std::int64_t n, std::uint32_t tile) {
  using tuning = consume_tuning<Source, Sink>;
  if constexpr (tuning::may_fault) follow(route);
  const std::int64_t start = origin + static_cast<std::int64_t>(std::uint64_t{blockIdx.x} * tile);
  const std::int64_t first = min_of(max_of(start, std::int64_t{0}), cut);
  const auto size =
      static_cast<std::uint32_t>((start < cut ? min_of(start + tile, cut) : n) - first);
  if constexpr (Sink::has_block_work) sink.open_block();

  const auto fits = [&]<class Mode>(Mode /*aligned*/) {
    constexpr std::uint32_t round = block_threads * Mode::items_per_load;
    // A shifted cursor starts with a packet more, which one load would not pay for.
    return size % round == 0 && (!Mode::is_by_warp || size > round) &&
           source.template is_aligned<Mode>(first, size) && sink.is_aligned(first);
  };
  const auto read = [&]<class Mode>(Mode /*aligned*/) {
    if constexpr (Mode::is_by_warp || tuning::unrolled_loads(false) > 1 ||
                  tuning::stripes(Mode::items_per_load)) {
      consume_loads<Mode>(source, sink, first, size / (block_threads * Mode::items_per_load));
    } else {
      consume_tile<Mode>(source, sink, first, size);
    }
  };
  if (!read_if_any_fits(consume_modes<Source, Sink>{}, fits, read))
    consume_tile<kernel_mode<tuning::unaligned_items, false>>(source, sink, first, size);
  if constexpr (Sink::has_block_work) sink.close_block();
}

template <gpu_policy Policy, class Source, class Sink>
void consume_on(Policy& policy, const Source& source, std::int64_t n, const Sink& sink) {
  using tuning = consume_tuning<Source, Sink>;

  // Give the first tile as many elements as align all others, for the sink if not for both.
  int lead = sink.lead();
  int after_set_up = 0;
  const auto is_aligned_from = [&](int position) {
    return any_mode_of(consume_modes<Source, Sink>{}, [&]<class Mode>(Mode /*aligned*/) {
      if (!source.template is_aligned<Mode>(position, 1)) return false;
      lead = position;
      after_set_up = Mode::has_set_up ? Mode::items_per_load : 0;
      return true;
    });
  };
  const int end = lead + tuning::items_per_load;
  for (int position = lead; position < end && !is_aligned_from(position);) {
    position += Sink::vector_size;
  }

  const std::uint32_t tile = block_threads * tuning::per_thread(n, after_set_up);
  lead %= static_cast<int>(tile);
  const std::int64_t origin = lead == 0 ? 0 : lead - std::int64_t{tile};
  // The last tile is aligned too if all its threads have as many loads.
  const auto round = min_of<std::int64_t>(
      tile, std::int64_t{block_threads} * max_of(after_set_up, tuning::items_per_load));
  const std::int64_t whole = n - (n - origin) % round;
  const std::int64_t cut = whole > 0 ? whole : n;
  launch_routed<tuning::may_fault>(policy, consume_kernel<Source, Sink>,
                                   cuda::ceil_div(cut - origin, tile) + (cut < n ? 1 : 0), source,
                                   sink, origin, cut, n, tile);
  wait_if_blocking(policy);
}

}  // namespace thrand::detail
