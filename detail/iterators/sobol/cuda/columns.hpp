// Passes Sobol points to a sink on the GPU, with a column for each thread. The threads of a warp
// have neighbouring positions.
#pragma once

#include <thrand/detail/iterators/sobol/columns.hpp>
#include <thrand/detail/iterators/sobol/cuda/nested_column.hpp>
#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>

#include <concepts>
#include <cstdint>
#include <cuda/cmath>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// A block has `width` columns side by side, and the rest of its threads below those.
template <class Source, class Sink>
struct column_mode : kernel_mode<1, false> {
  using points = decltype(sobol_leaves<Source>::find(std::declval<const Source&>()));
  using nested = nested_column<typename points::value_type, kernel_of<Source, Sink>>;
  static constexpr bool is_nested = std::same_as<typename points::scrambler, nested_scrambler>;

  // With a stride of 32 points, every line starts at the same place in a line of the cache.
  using column =
      std::conditional_t<is_nested, nested, linear_column<typename points::value_type, 5, 6>>;
  static constexpr std::uint32_t width = is_nested ? nested::width : block_threads;

  // A shorter range would leave the GPU idle, and most of all if a functor has long work to do.
  static constexpr bool only_fills = std::same_as<Source, points> && writes_out<Sink>;
  static constexpr std::int64_t least_size =
      !only_fills ? 1 << 23 : (is_nested ? 1 << 22 : 1 << 20);
};

// Columns are numbered from place `lead` of a line.
template <class Source, class Sink>
__global__ void __launch_bounds__(block_threads)
    columns_kernel([[maybe_unused]] fault_route route, Source source, Sink sink, column_tiles tiles,
                   std::uint32_t lead, std::int64_t n) {
  using mode = column_mode<Source, Sink>;
  if constexpr (!mode::only_fills || Sink::may_fault) follow(route);
  constexpr int steps = mode::column::steps;
  const auto line = static_cast<std::uint32_t>(tiles.line.value);
  const auto [tile, number] =
      tiles.line.divide(std::uint64_t{blockIdx.x} * mode::width + threadIdx.x % mode::width);
  const auto place = static_cast<std::uint32_t>(number) + lead;
  const std::uint32_t offset =
      threadIdx.x / mode::width * steps * line + (place < line ? place : place - line);
  const std::int64_t start = tiles.origin + static_cast<std::int64_t>(tile) * tiles.size;
  cursor auto values = source.template cursor<mode>(start, offset);

  // The part of the tile that is in the range. Before it, `i` has wrapped around.
  const std::int64_t first = max_of(start, std::int64_t{0});
  const auto size =
      static_cast<std::uint32_t>(max_of(min_of(start + tiles.size, n), first) - first);
  std::uint32_t i = offset - static_cast<std::uint32_t>(first - start);
  constexpr int unrolled = mode::only_fills && !mode::is_nested ? 4 : 1;
#pragma unroll unrolled
  for (int step = 0; step < steps; step += 4) {
    if constexpr (mode::only_fills && mode::is_nested) {
      // In one dimension a thread's steps are neighbours, and single stores would be the limit.
      if (line == 1 && i < size && size - i >= 4) {
        typename mode::points::value_type items[4];
        THRAND_DETAIL_UNROLL
        for (auto& item : items) {
          item = values[0];
          values.advance(line);
        }
        sink.template take<kernel_mode<4, false>>(first + i, items, 4);
        i += 4;
        continue;
      }
    }
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j, i += line) {
      if (i < size) {
        values.load(1);
        sink.template take<mode>(first + i, values, 1);
      }
      values.advance(line);
    }
  }
}

template <gpu_policy Policy, class Source, class Sink>
  requires(sobol_leaves<Source>::count == 1 && !Sink::has_block_work)
bool consume_by_columns(Policy& policy, const Source& source, std::int64_t n, const Sink& sink) {
  using mode = column_mode<Source, Sink>;
  const auto points = sobol_leaves<Source>::find(source);
  if (n < mode::least_size || !suits_columns(points, n)) return false;
  const auto tiles =
      column_tiles::of<typename mode::column>(points, n, block_threads / mode::width);
  const auto line = static_cast<std::int64_t>(tiles.line.value);
  const auto lead = static_cast<std::uint32_t>((sink.lead() - tiles.origin) % warp_threads % line);
  launch_routed<!mode::only_fills || Sink::may_fault>(
      policy, columns_kernel<Source, Sink>, cuda::ceil_div(tiles.count * line, mode::width), source,
      sink, tiles, lead, n);
  wait_if_blocking(policy);
  return true;
}

}  // namespace thrand::detail
