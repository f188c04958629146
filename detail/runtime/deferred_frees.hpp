// Blocks that were freed while their stream was captured. Such a stream cannot say when its earlier
// work is done, so the free is made again after the capture.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/backend.hpp>

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct deferred_free {
  deferred_free(const void* owner, native_stream stream, std::shared_ptr<void> lease)
      : resource{owner}, stream{stream}, stream_lease{std::move(lease)} {}
  virtual ~deferred_free() = default;
  virtual void run() noexcept = 0;

  const void* resource;
  native_stream stream;
  // Without one the stream may be gone, and can be used only when a caller brings it again.
  std::shared_ptr<void> stream_lease;
  deferred_free* next = nullptr;
};

class deferred_frees {
 public:
  static void add(deferred_free* one) noexcept {
    const std::scoped_lock lock{all().mutex};
    one->next = all().first.exchange(one);
  }

  // Makes those of one resource that can be made. The resource holds no lock of its own.
  static void run_for(const void* resource, native_stream known) noexcept {
    run(known, [=](const deferred_free& one) { return one.resource == resource; });
  }

  // Makes those of one stream.
  static void run_on(native_stream stream) noexcept {
    run(stream, [=](const deferred_free& one) { return one.stream == stream; });
  }

 private:
  struct list {
    std::mutex mutex;
    std::atomic<deferred_free*> first = nullptr;
  };

  // Never destroyed, since a vector may still be alive at exit.
  THRAND_DETAIL_PER_PROCESS static list& all() {
    static auto* const instance = new list;
    return *instance;
  }

  template <class Wanted>
  static void run(native_stream known, const Wanted& wanted) noexcept {
    release_graph_holds(known);
    if (all().first.load(std::memory_order_relaxed) == nullptr) return;
    deferred_free* ready = nullptr;
    {
      const std::scoped_lock lock{all().mutex};
      deferred_free* kept = nullptr;
      for (deferred_free* each = all().first; each != nullptr;) {
        const bool can_run = wanted(*each) && (each->stream_lease || each->stream == known) &&
                             !is_capturing(each->stream);
        deferred_free*& to = can_run ? ready : kept;
        deferred_free* const moved = std::exchange(each, each->next);
        moved->next = std::exchange(to, moved);
      }
      all().first = kept;
    }
    while (ready != nullptr) {
      const std::unique_ptr<deferred_free> one{std::exchange(ready, ready->next)};
      one->run();
    }
  }
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
