// The CPU has no graphs and one device, so these calls of the CUDA back end have nothing to do.
#pragma once

#include <cstddef>
#include <memory>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

inline bool graph_may_use(native_stream /*stream*/, const void* /*address*/,
                          std::size_t /*bytes*/) {
  return false;
}

inline void hold_for_graph(native_stream /*stream*/, const std::shared_ptr<void>& /*object*/) {}
inline void release_graph_holds(native_stream /*any*/) noexcept {}
inline bool is_idle(native_stream /*stream*/) noexcept { return false; }
inline void finish_quietly(native_stream /*stream*/) noexcept {}
inline native_stream named_stream(native_stream stream) { return stream; }

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
