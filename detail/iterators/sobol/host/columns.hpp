// Fills an array with Sobol points on the CPU, by columns. A functor would see the other order.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/iterators/sobol/columns.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <concepts>
#include <cstdint>

namespace thrand::detail {

template <cpu_policy Policy, class T, class Scramble>
  requires(!std::same_as<scrambler_for<Scramble>, nested_scrambler>)
bool consume_by_columns([[maybe_unused]] Policy& policy, const sobol_source<T, Scramble>& points,
                        std::int64_t n, const array_sink<T>& sink) {
  using column = linear_column<T, 0, 6>;
  if (!suits_columns(points, n)) return false;
  const scrambler_for<Scramble> scramble{points.scramble};
  const auto tiles = column_tiles::of<column>(points, n, 1);
  const auto line = static_cast<std::int64_t>(tiles.line.value);
  const auto fill = [&](std::int64_t /*chunk*/, std::int64_t first_tile, std::int64_t last_tile) {
    for (std::int64_t tile = first_tile; tile < last_tile; ++tile) {
      const std::int64_t start = tiles.origin + tile * tiles.size;
      for (std::int64_t top = start; top < start + line; ++top) {
        column values{scramble, points.rows, points.index + static_cast<std::uint64_t>(top)};
        for (std::int64_t i = top; i < start + tiles.size; i += line) {
          if (i >= 0 && i < n) sink.out[i] = values[0];
          values.advance(0);
        }
      }
    }
  };
  if constexpr (threaded_policy<Policy>) {
    chunks{tiles.count}.for_each(policy, fill);
  } else {
    fill(0, 0, tiles.count);
  }
  return true;
}

}  // namespace thrand::detail
