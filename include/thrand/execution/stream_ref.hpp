#pragma once

#include <thrand/detail/backend.hpp>

#include <concepts>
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

template <names_stream S>
native_stream handle_of(const S& stream) {
  if constexpr (has_get<S>) {
    return stream.get();
  } else {
    return stream.value();
  }
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Refers to a stream that something else owns. It converts from and to cudaStream_t,
// cuda::stream_ref, which is its base under CUDA, and rmm::cuda_stream_view.
class stream_ref : public detail::stream_base {
 public:
  // The default stream.
  stream_ref() : stream_ref{detail::native_stream{}} {}

  stream_ref(detail::native_stream handle) : detail::stream_base{handle} {}

  template <detail::names_stream S>
  stream_ref(const S& stream) : stream_ref{detail::handle_of(stream)} {}

  // A temporary that owns its stream would destroy it at once.
  template <detail::names_stream S>
    requires(!std::is_same_v<S, stream_ref> && !std::is_copy_constructible_v<S>)
  stream_ref(const S&&) = delete;

  operator detail::native_stream() const { return get(); }

  // Waits for the work given so far, and throws if any of it failed.
  void synchronize() const { detail::wait_for(get()); }

  // Later work on this stream starts after the event's latest record. The host does not wait.
  void wait(detail::native_event event) const { detail::make_wait(get(), event); }
};

// An exact match, to win over the comparisons of the base and of handles.
template <class A, class B>
  requires(std::derived_from<A, stream_ref> || std::derived_from<B, stream_ref>) &&
          std::is_convertible_v<const A&, stream_ref> && std::is_convertible_v<const B&, stream_ref>
bool operator==(const A& a, const B& b) {
  return stream_ref{a}.get() == stream_ref{b}.get();
}

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
