// The calls that streams and memory need from the back end that THRUST_DEVICE_SYSTEM names.
#pragma once

#include <thrand/detail/runtime/backend_name.hpp>

#include <thrust/version.h>

#if defined(THRAND_DETAIL_OWN_BACKEND)
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/runtime/cuda/driver_pool.hpp>
#include <thrand/detail/runtime/cuda/transfer.hpp>
#else
#include <thrand/detail/runtime/host/runtime.hpp>
// It needs the streams.
#include <thrand/detail/runtime/host/memory.hpp>
#endif
