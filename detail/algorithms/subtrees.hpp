// A shard as subtrees of the fixed tree.
#pragma once

#include <thrand/views/shard.hpp>

#include <bit>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

// The sizes rise and then fall, so 15 subtrees would need 382 grains.
inline constexpr int most_subtrees = 14;

// Calls visit(j, first, width) for the largest subtrees, in order. The width is a power of two, and
// may reach past the end of the range.
template <class Visit>
void for_each_subtree(const shard& part, const Visit& visit) {
  if (part.size() == 0) return;
  const auto grain = static_cast<std::uint64_t>(part.grain());
  const auto last = static_cast<std::uint64_t>(cuda::ceil_div(part.last(), part.grain())) * grain;
  int j = 0;
  for (auto first = static_cast<std::uint64_t>(part.first()); first < last; ++j) {
    const std::uint64_t fitting = first | std::bit_floor(last - first);
    const std::uint64_t width = fitting & (0 - fitting);
    visit(j, first, width);
    first += width;
  }
}

}  // namespace thrand::detail
