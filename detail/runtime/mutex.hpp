#pragma once

#include <thrand/detail/runtime/backend.hpp>

#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/runtime/host/fork_safe_mutex.hpp>
#endif

#include <mutex>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
// CUDA itself does not work in a forked child.
using backend_mutex = std::mutex;
#else
using backend_mutex = fork_safe_mutex;
#endif

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
