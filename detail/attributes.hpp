#pragma once

#include <thrand/config.hpp>

// Forced, so that one generic function ends up compiled for each SIMD level that calls it.
#ifdef __CUDACC__
#define THRAND_INLINE __host__ __device__ __forceinline__
#else
#define THRAND_INLINE inline __attribute__((always_inline))
#endif

// For a long function: a kernel inlines it, and the CPU shares one copy among its callers.
#ifdef __CUDA_ARCH__
#define THRAND_LONG THRAND_INLINE
#else
#define THRAND_LONG THRAND_HOST_DEVICE inline
#endif

// A rare branch, kept out of unrolled loops.
#define THRAND_COLD THRAND_HOST_DEVICE __attribute__((noinline))

// Precedes host code that is costly to compile. As a template, it and the containers under it are
// compiled only in files that use it.
#define THRAND_ON_USE template <class = void>

// Precedes a template whose arguments may be usable on one side only, such as SIMD lanes.
#ifdef __NVCC__
#define THRAND_ANY_SPACE _Pragma("nv_exec_check_disable")
#else
#define THRAND_ANY_SPACE
#endif

#ifdef __CUDA_ARCH__
#define THRAND_UNROLL _Pragma("unroll")
#define THRAND_NO_UNROLL _Pragma("unroll 1")
#else
#define THRAND_UNROLL
#define THRAND_NO_UNROLL
#endif
