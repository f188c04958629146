// Finds where each vertex of a batch first appears. Which slot a vertex gets depends on the order
// in which threads run, but what the slot ends up holding does not.
#pragma once

#include <thrand/detail/graph/batch_job.hpp>

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

struct vertex_table {
  static constexpr std::uint32_t no_slot = 0xffffffff, no_item = 0xffffffff;

  struct alignas(16) slot {
    std::int64_t name = -1;
    std::int32_t claim = -1;  // the greatest made on it
    std::uint32_t first_item = no_item;
  };

  slot* slots;
  std::uint32_t size;

  static std::uint32_t size_for(std::int64_t vertices) {
    return static_cast<std::uint32_t>(vertices + vertices / 2 + 1);
  }

  // Any number of threads may call this at once. Returns the vertex's slot.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t claim(std::int64_t name,
                                                         std::int32_t claim) const {
    constexpr auto relaxed = cuda::std::memory_order_relaxed;
    constexpr auto scope = cuda::thread_scope_device;
    std::uint32_t at = multiply_wide(hash_of_name(name), size).high;
    for (;; at = at + 1 == size ? 0 : at + 1) {
      std::int64_t holder = -1;
      cuda::atomic_ref<std::int64_t, scope>{slots[at].name}.compare_exchange_strong(holder, name,
                                                                                    relaxed);
      if (holder == -1 || holder == name) break;
    }
    cuda::atomic_ref<std::int32_t, scope>{slots[at].claim}.fetch_max(claim, relaxed);
    return at;
  }
};

}  // namespace thrand::detail
