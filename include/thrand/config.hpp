#pragma once

/// @def THRAND_HOST_DEVICE
/// Marks a function or lambda that runs on either back end. It is empty without a CUDA compiler.
#ifdef __CUDACC__
#define THRAND_HOST_DEVICE __host__ __device__
#else
#define THRAND_HOST_DEVICE
#endif
