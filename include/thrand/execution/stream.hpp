#pragma once

#include <thrand/execution/stream_ref.hpp>

#include <memory>
#include <type_traits>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Owns a stream that does not wait for the default stream. Destroying it does not wait either: work
// already given still finishes.
class stream {
 public:
  stream() : handle_{detail::create_stream()} {}

  [[nodiscard]] detail::native_stream get() const { return handle_.get(); }
  operator detail::native_stream() const& { return get(); }
  operator detail::native_stream() const&& = delete;

  void synchronize() const { detail::wait_for(get()); }

 private:
  struct destroy {
    void operator()(detail::native_stream handle) const { detail::destroy_stream(handle); }
  };

  std::unique_ptr<std::remove_pointer_t<detail::native_stream>, destroy> handle_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
