#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/backend.hpp>
#include <thrand/detail/runtime/deferred_frees.hpp>

#include <concepts>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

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

inline stream_moment moment_of(native_stream stream) {
  return registry_of(stream).now(name_of(stream));
}

// The first fault of the work before a moment, which is done. The current GPU is the stream's.
inline found_fault take_fault(stream_moment done) {
  collect_faults(native_stream{});
  return registry_of(native_stream{}).take(done);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Refers to a stream that something else owns. It converts from and to cudaStream_t,
/// cuda::stream_ref, which is its base under CUDA, and rmm::cuda_stream_view.
class stream_ref : public detail::stream_base {
 public:
  /// The default stream.
  THRAND_DETAIL_PER_DEFAULT_STREAM stream_ref() : stream_ref{detail::native_stream{}} {}

  THRAND_DETAIL_PER_DEFAULT_STREAM stream_ref(detail::native_stream handle)
      : detail::stream_base{detail::named_stream(handle)} {}

  template <detail::names_stream S>
  THRAND_DETAIL_PER_DEFAULT_STREAM stream_ref(const S& stream)
      : stream_ref{detail::handle_of(stream)} {}

  /// A temporary that owns its stream would destroy it at once.
  template <detail::names_stream S>
    requires(!std::is_same_v<S, stream_ref> && !std::is_copy_constructible_v<S>)
  stream_ref(const S&&) = delete;

  operator detail::native_stream() const { return get(); }

  /// Waits for the work given so far, and throws if any of it failed or met bad input.
  void synchronize() const {
    const detail::device_scope scope{get()};
    detail::deferred_frees::run_on(get());
    const detail::stream_moment done = detail::moment_of(get());
    detail::wait_for(get());
    detail::take_fault(done).throw_if_any();
  }

  /// Later work on this stream starts after the event's latest record. The host does not wait.
  void wait(detail::native_event event) const {
    const detail::device_scope scope{get()};
    detail::make_wait(get(), event);
  }

  /// With one of thrand's events, the faults of the work before it come along.
  template <class Event>
    requires requires(const Event& event) { recorded_at(event); }
  void wait(const Event& event) const {
    wait(event.get());
    detail::registry_of(get()).order(detail::name_of(get()), recorded_at(event));
  }
};

/// An exact match, to win over the comparisons of the base and of handles.
template <class A, class B>
  requires(std::derived_from<A, stream_ref> || std::derived_from<B, stream_ref>) &&
          std::is_convertible_v<const A&, stream_ref> && std::is_convertible_v<const B&, stream_ref>
THRAND_DETAIL_PER_DEFAULT_STREAM bool operator==(const A& a, const B& b) {
  return stream_ref{a}.get() == stream_ref{b}.get();
}

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
