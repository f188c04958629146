#pragma once

#include <thrand/execution/stream_ref.hpp>

#include <memory>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct destroyer {
  template <class Handle>
  void operator()(Handle handle) const {
    destroy(handle);
  }
};

template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, destroyer>;

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A point in a stream of any GPU. One that was never recorded has passed. It may be
/// destroyed or recorded again while a stream still waits for it.
class event {
 public:
  event() { create(); }

  /// Recorded at once.
  explicit event(stream_ref stream) { record(stream); }

  [[nodiscard]] detail::native_event get() const { return handle_.get(); }
  operator detail::native_event() const { return get(); }

  /// Stands, from now on, for the work that the stream has been given so far.
  void record(stream_ref stream) {
    const detail::device_scope scope{stream.get()};
    if (!handle_ || context_ != detail::current_context()) create();
    moment_ = detail::moment_of(stream);
    detail::record(get(), stream);
  }

  /// Whether that work is done.
  [[nodiscard]] bool ready() const {
    const detail::device_scope scope{handle_.get_deleter().device};
    return detail::has_passed(get());
  }

  /// Waits until it is, and throws if any of it failed or met bad input.
  void synchronize() const {
    const detail::device_scope scope{handle_.get_deleter().device};
    detail::wait_for(get());
    detail::take_fault(moment_).throw_if_any();
  }

 private:
  friend detail::stream_moment recorded_at(const event& self) { return self.moment_; }

  // CUDA records an event only on the GPU that made it.
  void create() {
    handle_.reset(detail::create_event());
    context_ = detail::current_context();
    handle_.get_deleter().device = detail::current_device();
  }

  struct destroyer {
    int device;

    void operator()(detail::native_event handle) const {
      const detail::device_scope scope{device};
      detail::destroy(handle);
    }
  };

  std::unique_ptr<std::remove_pointer_t<detail::native_event>, destroyer> handle_;
  const void* context_ = nullptr;
  detail::stream_moment moment_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
