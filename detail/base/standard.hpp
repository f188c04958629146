// The parts of the standard library that the core uses. NVRTC has none, and takes libcu++'s.
#pragma once

#ifdef __CUDACC_RTC__

#include <cuda/std/cmath>
#include <cuda/std/concepts>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

// CuPy and Jitify declare some of `std` themselves. Their names then hide these, and do not clash.
namespace std {
using namespace ::cuda::std;
}

#else

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#endif
