#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/mutex.hpp>
#include <thrand/memory/default_resource.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <mutex>

namespace thrand {

/// Bytes count as they were asked for. Totals include what has been freed.
struct memory_statistics {
  std::size_t current_bytes = 0;
  std::size_t peak_bytes = 0;
  std::size_t total_bytes = 0;
  std::size_t current_blocks = 0;
  std::size_t peak_blocks = 0;
  std::size_t total_blocks = 0;

  bool operator==(const memory_statistics&) const = default;
};

namespace detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
struct ledger : shared_state {
  explicit ledger(resource_ref from) : upstream{from} {}

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    void* const address = upstream->allocate(stream, bytes, alignment);
    const std::scoped_lock lock{mutex};
    live.emplace(address, bytes);
    counts.peak_bytes = std::max(counts.peak_bytes, counts.current_bytes += bytes);
    counts.peak_blocks = std::max(counts.peak_blocks, ++counts.current_blocks);
    counts.total_bytes += bytes;
    ++counts.total_blocks;
    return address;
  }

  void deallocate(stream_ref stream, void* address, std::size_t bytes, std::size_t alignment) {
    {
      // First, since another thread may be given the address as soon as it is freed.
      const std::scoped_lock lock{mutex};
      if (const auto block = live.extract(address)) {
        counts.current_bytes -= block.mapped();
        --counts.current_blocks;
      }
    }
    upstream->deallocate(stream, address, bytes, alignment);
  }

  [[nodiscard]] bool is_monotonic() const { return upstream->is_monotonic(); }

  kept_resource upstream;
  backend_mutex mutex;
  memory_statistics counts;
  std::multimap<void*, std::size_t> live;  // An arena that is reset repeats addresses.
};

}  // namespace detail::inline THRAND_DETAIL_BACKEND

}  // namespace thrand

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Counts what passes through it to another resource.
///
/// It allocates and frees with the members that resource_ref describes.
class statistics_resource : public detail::shared_resource<statistics_resource, detail::ledger<>> {
 public:
  THRAND_DETAIL_ON_USE
  explicit statistics_resource(resource_ref upstream = default_resource())
      : shared_resource{std::in_place, upstream} {}

  [[nodiscard]] resource_ref upstream() const { return *state().upstream; }

  [[nodiscard]] memory_statistics statistics() const {
    const std::scoped_lock lock{state().mutex};
    return state().counts;
  }

  /// The address and bytes of each block that has not been freed.
  THRAND_DETAIL_ON_USE
  [[nodiscard]] std::multimap<void*, std::size_t> leaks() const {
    const std::scoped_lock lock{state().mutex};
    return state().live;
  }
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
