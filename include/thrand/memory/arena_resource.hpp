#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/resource_interface.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct arena : shared_state {
  arena(void* buffer, std::size_t bytes) : start{static_cast<char*>(buffer)}, capacity{bytes} {}

  void* allocate(stream_ref /*stream*/, std::size_t bytes, std::size_t alignment) {
    std::size_t before = used;
    std::size_t offset = 0;
    do {
      offset = before + padding(start + before, std::max(alignment, default_alignment));
      if (offset + bytes > capacity) {
        throw_out_of_memory(bytes, "the arena has used " + std::to_string(before) + " of its " +
                                       std::to_string(capacity));
      }
    } while (!used.compare_exchange_weak(before, offset + bytes));
    return start + offset;
  }

  void deallocate(stream_ref /*stream*/, void* /*address*/, std::size_t /*bytes*/,
                  std::size_t /*alignment*/) const {}

  static bool is_monotonic() { return true; }

  char* start;
  std::size_t capacity;
  std::atomic<std::size_t> used = 0;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Hands out a caller's buffer from front to back, and takes nothing back until reset(). It makes
/// no CUDA call, so it serves a capture. The buffer must be ready for every stream that allocates.
///
/// It allocates and frees with the members that resource_ref describes.
class arena_resource : public detail::shared_resource<arena_resource, detail::arena> {
 public:
  THRAND_DETAIL_ON_USE
  arena_resource(void* buffer, std::size_t bytes) : shared_resource{std::in_place, buffer, bytes} {
    detail::require(buffer != nullptr || bytes == 0, "thrand::arena_resource: the buffer is null");
  }

  [[nodiscard]] std::size_t capacity() const { return state().capacity; }
  /// With the padding between blocks.
  [[nodiscard]] std::size_t used() const { return state().used; }

  /// Starts again at the front. Work on new blocks must be ordered after work on the old.
  void reset() const { state().used = 0; }
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
