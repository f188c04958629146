#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/runtime/backend.hpp>

#include <string>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Where work under exec_policy runs, for people to read: "GPU (CUDA, NVIDIA H200)".
inline std::string backend_name() { return detail::describe_backend(); }

/// How many GPUs the process can see. A CPU back end has one device.
inline int device_count() { return detail::count_devices(); }

/// Gives the calling thread's later streams, vectors and work to this one of them.
inline void set_device(int device) {
  detail::require(device >= 0 && device < device_count(), "thrand::set_device: no such device");
  detail::make_current(device);
}

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
