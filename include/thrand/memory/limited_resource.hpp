#pragma once

#include <thrand/memory/resource_ref.hpp>

#include <atomic>
#include <cstddef>
#include <string>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Refuses a request that would take the bytes in use, as they were asked for, past a limit.
class limited_resource
    : public detail::shared_resource<limited_resource, std::atomic<std::size_t>> {
 public:
  limited_resource(resource_ref upstream, std::size_t limit)
      : shared_resource{std::in_place, 0U}, upstream_{upstream}, limit_{limit} {}

  [[nodiscard]] resource_ref upstream() const { return upstream_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t used() const { return state(); }
  [[nodiscard]] bool is_monotonic() const { return upstream_.is_monotonic(); }

 private:
  friend resource_interface;

  void* do_allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) const {
    std::size_t before = used();
    do {
      if (bytes > limit_ - before) {
        detail::throw_out_of_memory(
            bytes, std::to_string(before) + " are in use, of a limit of " + std::to_string(limit_));
      }
    } while (!state().compare_exchange_weak(before, before + bytes));
    try {
      return upstream_.allocate(stream, bytes, alignment);
    } catch (...) {
      state() -= bytes;
      throw;
    }
  }

  void do_deallocate(stream_ref stream, void* address, std::size_t bytes,
                     std::size_t alignment) const {
    upstream_.deallocate(stream, address, bytes, alignment);
    state() -= bytes;
  }

  resource_ref upstream_;
  std::size_t limit_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
