// The calls that streams and memory need from the back end that THRUST_DEVICE_SYSTEM names. Types
// that differ between back ends live in the inline namespace THRAND_BACKEND_NAMESPACE, so that one
// program can link both.
#pragma once

#include <thrust/version.h>

#include <thrust/detail/config.h>

#if defined(THRAND_BACKEND_NAMESPACE)
// A test has brought its own model of a back end.
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#define THRAND_BACKEND_NAMESPACE on_cuda
#include <thrand/detail/runtime/cuda/driver_pool.hpp>
#include <thrand/detail/runtime/cuda/transfer.hpp>
#else
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
#define THRAND_BACKEND_NAMESPACE on_omp
#define THRAND_THREADS_NAME "OpenMP"
#elif THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#define THRAND_BACKEND_NAMESPACE on_tbb
#define THRAND_THREADS_NAME "TBB"
#else
#define THRAND_BACKEND_NAMESPACE on_cpp
#define THRAND_THREADS_NAME "one thread"
#endif
#include <thrand/detail/runtime/host/runtime.hpp>
// It needs the streams.
#include <thrand/detail/runtime/host/memory.hpp>
#undef THRAND_THREADS_NAME
#endif
