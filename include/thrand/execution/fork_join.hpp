/// @file
/// Order between streams, without a wait on the host. An argument after the first is a stream or a
/// range of streams, such as a stream_pool.
#pragma once

#include <thrand/execution/event.hpp>

#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Streams, class Visit>
THRAND_DETAIL_PER_DEFAULT_STREAM void for_each_stream(const Streams& streams, const Visit& visit) {
  if constexpr (std::is_convertible_v<const Streams&, stream_ref>) {
    visit(streams);
  } else {
    for (const auto& each : streams) visit(each);
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Later work on each of `to` starts after the work that `from` has been given so far.
template <class... Streams>
THRAND_DETAIL_PER_DEFAULT_STREAM void fork(stream_ref from, const Streams&... to) {
  const event reached{from};
  (detail::for_each_stream(to, [&](stream_ref each) { each.wait(reached); }), ...);
}

/// Later work on `into` starts after the work that each of `from` has been given so far.
template <class... Streams>
THRAND_DETAIL_PER_DEFAULT_STREAM void join(stream_ref into, const Streams&... from) {
  (detail::for_each_stream(from, [&](stream_ref each) { into.wait(event{each}); }), ...);
}

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
