#pragma once

#include <thrand/config.hpp>
#include <thrand/detail/backend.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// CCCL's streams have get(), and RMM's value().
template <class S>
concept has_get = requires(const S& s) {
  { s.get() } -> std::same_as<native_stream>;
};

template <class S>
concept names_stream = has_get<S> || requires(const S& s) {
  { s.value() } -> std::same_as<native_stream>;
};

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Refers to a stream that something else owns. It converts from cudaStream_t, cuda::stream_ref and
// rmm::cuda_stream_view, and to the first, from which the others are constructed.
class stream_ref {
 public:
  // The default stream.
  stream_ref() = default;

  THRAND_HOST_DEVICE stream_ref(detail::native_stream handle) : handle_{handle} {}

  template <detail::names_stream S>
  stream_ref(const S& stream) {
    if constexpr (detail::has_get<S>) {
      handle_ = stream.get();
    } else {
      handle_ = stream.value();
    }
  }

  // A temporary that owns its stream would destroy it at once.
  template <detail::names_stream S>
    requires(!std::is_same_v<S, stream_ref> && !std::is_copy_constructible_v<S>)
  stream_ref(const S&&) = delete;

  [[nodiscard]] THRAND_HOST_DEVICE detail::native_stream get() const { return handle_; }
  THRAND_HOST_DEVICE operator detail::native_stream() const { return handle_; }

  // Waits for the work given so far, and throws if any of it failed.
  void synchronize() const { detail::wait_for(handle_); }

 private:
  detail::native_stream handle_ = nullptr;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
