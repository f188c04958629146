#pragma once

#include <thrand/config.hpp>
#include <thrand/detail/base/standard.hpp>

// Forced, so that one generic function ends up compiled for each SIMD level that calls it.
#ifdef __CUDACC__
#define THRAND_DETAIL_INLINE __host__ __device__ __forceinline__
#else
#define THRAND_DETAIL_INLINE inline __attribute__((always_inline))
#endif

// NVRTC takes a function with no mark for the host's, and refuses to read it.
#ifdef __CUDACC_RTC__
#define THRAND_DETAIL_NVRTC __device__
#else
#define THRAND_DETAIL_NVRTC
#endif

// Forced inline too, for a function that only the CPU's SIMD code calls.
#define THRAND_DETAIL_LANES THRAND_DETAIL_NVRTC inline __attribute__((always_inline))

// For a long function: a kernel inlines it, and the CPU shares one copy among its callers.
#ifdef __CUDA_ARCH__
#define THRAND_DETAIL_LONG THRAND_DETAIL_INLINE
#else
#define THRAND_DETAIL_LONG THRAND_HOST_DEVICE inline
#endif

// A rare branch, kept out of unrolled loops.
#define THRAND_DETAIL_COLD THRAND_HOST_DEVICE __attribute__((noinline))

// Precedes host code that is costly to compile. As a template, it and the containers under it are
// compiled only in files that use it.
#define THRAND_DETAIL_ON_USE template <class = void>

// Marks a function whose static variable all shared libraries of a process must have in common,
// whatever visibility they were compiled with.
#define THRAND_DETAIL_PER_PROCESS __attribute__((visibility("default")))

// Marks a function that no other shared library may stand in for. Each can have a CUDA runtime of
// its own, which knows only that library's kernels.
#define THRAND_DETAIL_PER_LIBRARY __attribute__((always_inline))

// Marks a function in which the null stream means something, so that files compiled with and
// without a default stream for each thread do not share it.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define THRAND_DETAIL_PER_DEFAULT_STREAM __attribute__((abi_tag("per_thread_stream")))
#else
#define THRAND_DETAIL_PER_DEFAULT_STREAM
#endif

// Precedes a template whose arguments may be usable on one side only, such as SIMD lanes.
#ifdef __NVCC__
#define THRAND_DETAIL_ANY_SPACE _Pragma("nv_exec_check_disable")
#else
#define THRAND_DETAIL_ANY_SPACE
#endif

#ifdef __CUDA_ARCH__
#define THRAND_DETAIL_UNROLL _Pragma("unroll")
#define THRAND_DETAIL_NO_UNROLL _Pragma("unroll 1")
#define THRAND_DETAIL_UNROLL_A_LITTLE THRAND_DETAIL_UNROLL
#else
#define THRAND_DETAIL_UNROLL
#define THRAND_DETAIL_NO_UNROLL
// For a tight loop that a CPU's compiler cannot vectorize. nvcc's front end lacks the pragma.
#ifdef __NVCC__
#define THRAND_DETAIL_UNROLL_A_LITTLE
#else
#define THRAND_DETAIL_UNROLL_A_LITTLE _Pragma("GCC unroll 4")
#endif
#endif

// Called from a kernel, an algorithm runs on the calling thread. The device pass must still see the
// call from the host, or it would not compile the kernels that the host launches.
#ifdef __CUDA_ARCH__
#define THRAND_DETAIL_ON_HOST if (false)
#else
#define THRAND_DETAIL_ON_HOST
#endif
