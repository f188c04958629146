#pragma once

#include <thrand/execution/stream_ref.hpp>

#include <memory>
#include <type_traits>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

struct destroyer {
  template <class Handle>
  void operator()(Handle handle) const {
    destroy(handle);
  }
};

template <class Handle>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, destroyer>;

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// A point in a stream of the current GPU. One that was never recorded has passed. It may be
// destroyed or recorded again while a stream still waits for it.
class event {
 public:
  event() : handle_{detail::create_event()} {}

  // Recorded at once.
  explicit event(stream_ref stream) : event{} { record(stream); }

  [[nodiscard]] detail::native_event get() const { return handle_.get(); }
  operator detail::native_event() const { return get(); }

  // Stands, from now on, for the work that the stream has been given so far.
  void record(stream_ref stream) { detail::record(get(), stream); }

  // Whether that work is done.
  [[nodiscard]] bool ready() const { return detail::has_passed(get()); }

  // Waits until it is.
  void synchronize() const { detail::wait_for(get()); }

 private:
  detail::owned<detail::native_event> handle_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
