// On the CPU every call finishes before it returns, so streams and events have nothing to do.
#pragma once

#include <thrand/detail/runtime/backend_name.hpp>
#include <thrand/detail/runtime/host/fork.hpp>
#include <thrand/detail/runtime/host/stream_base.hpp>
#include <thrand/detail/simd/simd_level.hpp>

#include <cstdint>
#include <string>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct queue {};
struct marker {};
using native_stream = queue*;
using native_event = marker*;
using stream_base = host_stream_base<native_stream>;

inline int current_device() { return 0; }
inline int count_devices() { return 1; }
inline void make_current(int /*device*/) {}

struct device_scope {
  explicit device_scope(int /*device*/) noexcept {}
  explicit device_scope(native_stream /*stream*/) noexcept {}
};

inline const void* current_context() noexcept { return nullptr; }

inline std::string describe_backend() {
  const std::string threads = THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP   ? "OpenMP"
                              : THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB ? "TBB"
                                                                                 : "one thread";
  return "CPU (" + threads + ", " + name_of(current_simd_level()) + ")";
}

inline bool is_capturing(native_stream /*stream*/) noexcept { return false; }
inline std::uint64_t capture_id(native_stream /*stream*/) noexcept { return 0; }
inline bool are_implicitly_ordered(native_stream /*a*/, native_stream /*b*/) { return true; }

// Allocated only so that streams differ.
inline native_stream create_stream(bool /*follows_default*/ = false) { return new queue; }
inline void destroy(native_stream stream) noexcept { delete stream; }
// With no work pending, all streams are in one order.
inline std::uint64_t stream_id(native_stream /*stream*/) { return 0; }
inline void wait_for(native_stream /*stream*/) {}

inline native_event create_event() { return new marker; }
inline void destroy(native_event event) noexcept { delete event; }
inline void record(native_event /*event*/, native_stream /*stream*/) {}
inline bool has_passed(native_event /*event*/) { return true; }
inline void wait_for(native_event /*event*/) {}
inline void make_wait(native_stream /*stream*/, native_event /*event*/) {}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
