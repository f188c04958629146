// Types that differ between back ends live in the inline namespace THRAND_DETAIL_BACKEND, so that
// one program can link several.
#pragma once

#include <thrust/detail/config.h>

#if defined(THRAND_DETAIL_BACKEND)
#define THRAND_DETAIL_OWN_BACKEND  // A test has brought its own model of one.
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define THRAND_DETAIL_BACKEND on_cuda
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
#define THRAND_DETAIL_BACKEND on_omp
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#define THRAND_DETAIL_BACKEND on_tbb
#else
#define THRAND_DETAIL_BACKEND on_cpp
#endif

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

inline constexpr bool host_is_device = THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA;

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
