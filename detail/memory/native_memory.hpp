// The back end's own allocators, made safe for streams that are captured.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/async_pool.hpp>
#include <thrand/detail/memory/free_after_capture.hpp>
#include <thrand/detail/memory/graph_memory.hpp>
#include <thrand/detail/memory/resource_interface.hpp>

#include <cstddef>
#include <memory>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
class async_memory : public shared_state {
 public:
  explicit async_memory(caching wish) : pool_{std::make_shared<async_pool<>>(wish)} {}

  void* allocate(native_stream stream, std::size_t bytes) {
    deferred_frees::run_for(this, stream);
    if (is_capturing(stream)) return of_graphs_.allocate(pool_, stream, bytes);
    return pool_->allocate(stream, bytes);
  }

  void deallocate(native_stream stream, void* address, std::size_t bytes) noexcept {
    if (of_graphs_.deallocate(stream, address)) return;
    if (!is_capturing(stream)) return pool_->deallocate(stream, address, bytes);
    free_after_capture(this, stream, address, bytes, [=, this, alive = weak_from_this().lock()] {
      const device_scope scope{device_};
      const bool was_idle = is_idle(stream);
      deallocate(stream, address, bytes);
      // The driver hands out and trims only what it has seen to be free.
      if (was_idle) finish_quietly(stream);
    });
  }

  void trim() {
    deferred_frees::run_for(this, stream_ref{});
    pool_->trim();
  }

 private:
  int device_ = current_device();
  std::shared_ptr<async_pool<>> pool_;
  graph_memory<> of_graphs_;
};

// Its object is never destroyed.
template <memory_kind Kind>
class blocking_memory {
 public:
  void* allocate(native_stream stream, std::size_t bytes) {
    deferred_frees::run_for(this, stream);
    return memory_.allocate(stream, bytes);
  }

  void deallocate(native_stream stream, void* address, std::size_t bytes) noexcept {
    if (!is_capturing(stream)) return memory_.deallocate(stream, address);
    free_after_capture(this, stream, address, bytes,
                       [=, this] { deallocate(stream, address, bytes); });
  }

 private:
  system_memory<Kind> memory_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
