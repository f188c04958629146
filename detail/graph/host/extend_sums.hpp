#pragma once

#include <thrand/detail/graph/growing_sums.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <cstdint>

namespace thrand::detail {

// Threads take the tiles, and then one adds them up.
template <cpu_policy Policy, class T, class Growth>
void extend_on(Policy& policy, const growing_sums<T>& sums, const Growth& growth,
               std::int64_t /*most*/) {
  constexpr std::uint32_t tile = growing_sums<T>::tile;
  const auto range = growth.range();
  const std::uint32_t first_tile = range.first / tile;
  const chunks tiles{range.end / tile - first_tile + 1};
  tiles.for_each(policy, [&](std::int64_t /*chunk*/, std::int64_t first, std::int64_t last) {
    const auto start = static_cast<std::uint32_t>(first_tile + first) * tile;
    const auto end = min_of<std::int64_t>((first_tile + last) * tile, range.end);
    for (auto i = max_of(start, range.first); i < end; ++i) {
      sums.in_tile[i] = sums.own_part(i) + growth.element(i);
    }
  });
  for (std::uint32_t t = first_tile + 1; t <= range.end / tile; ++t) {
    sums.before_tile[t] = sums.before_tile[t - 1] + sums.in_tile[t * tile - 1];
  }
  growth.finish(sums.before(range.end));
}

}  // namespace thrand::detail
