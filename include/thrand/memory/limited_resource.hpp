#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/memory/resource_ref.hpp>

#include <atomic>
#include <cstddef>
#include <string>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct quota : shared_state {
  quota(resource_ref from, std::size_t most) : upstream{from}, limit{most} {}

  void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) {
    std::size_t before = used;
    do {
      if (bytes > limit - before) {
        throw_out_of_memory(
            bytes, std::to_string(before) + " are in use, of a limit of " + std::to_string(limit));
      }
    } while (!used.compare_exchange_weak(before, before + bytes));
    try {
      return upstream->allocate(stream, bytes, alignment);
    } catch (...) {
      used -= bytes;
      throw;
    }
  }

  void deallocate(stream_ref stream, void* address, std::size_t bytes, std::size_t alignment) {
    upstream->deallocate(stream, address, bytes, alignment);
    used -= bytes;
  }

  [[nodiscard]] bool is_monotonic() const { return upstream->is_monotonic(); }

  kept_resource upstream;
  std::size_t limit;
  std::atomic<std::size_t> used = 0;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Refuses a request that would take the bytes in use, as they were asked for, past a limit.
///
/// It allocates and frees with the members that resource_ref describes.
class limited_resource : public detail::shared_resource<limited_resource, detail::quota> {
 public:
  THRAND_DETAIL_ON_USE
  limited_resource(resource_ref upstream, std::size_t limit)
      : shared_resource{std::in_place, upstream, limit} {}

  [[nodiscard]] resource_ref upstream() const { return *state().upstream; }
  [[nodiscard]] std::size_t limit() const { return state().limit; }
  [[nodiscard]] std::size_t used() const { return state().used; }
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
