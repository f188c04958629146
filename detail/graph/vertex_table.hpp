// Finds where each vertex of a batch first appears. Which slot a vertex gets depends on the order
// in which threads run, but what the slot ends up holding does not.
#pragma once

#include <thrand/detail/base/integer.hpp>

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

template <class Vertex>
struct vertex_table {
  static constexpr std::uint32_t no_slot = 0xffffffff, no_item = 0xffffffff;

  struct slot {
    Vertex vertex = -1;
    std::int32_t claim = -1;  // the greatest made on it
    std::uint32_t first_item = no_item;
  };

  slot* slots;
  std::uint32_t size;

  static std::uint32_t size_for(std::int64_t vertices) {
    return static_cast<std::uint32_t>(vertices + vertices / 2 + 1);
  }

  // Any number of threads may call this at once. Returns the vertex's slot.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t claim(Vertex v, std::int32_t claim) const {
    constexpr auto relaxed = cuda::std::memory_order_relaxed;
    constexpr auto scope = cuda::thread_scope_device;
    // Mixed twice, so that no stride of ids piles up.
    std::uint64_t hash = static_cast<std::uint64_t>(v) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    std::uint32_t at = multiply_wide(static_cast<std::uint32_t>(hash >> 32), size).high;
    for (;; at = at + 1 == size ? 0 : at + 1) {
      Vertex holder = -1;
      cuda::atomic_ref<Vertex, scope>{slots[at].vertex}.compare_exchange_strong(holder, v, relaxed);
      if (holder == -1 || holder == v) break;
    }
    cuda::atomic_ref<std::int32_t, scope>{slots[at].claim}.fetch_max(claim, relaxed);
    return at;
  }
};

}  // namespace thrand::detail
