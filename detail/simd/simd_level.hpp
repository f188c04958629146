#pragma once

#include <atomic>
#include <cstdint>

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
#define THRAND_DETAIL_X86
#endif

namespace thrand::detail {

enum class simd_level : std::uint8_t { scalar, avx2, avx512 };

inline simd_level best_simd_level() {
#ifdef THRAND_DETAIL_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return __builtin_cpu_supports("avx512f") ? simd_level::avx512 : simd_level::avx2;
  }
#endif
  return simd_level::scalar;
}

// The level in use. Tests and benchmarks lower it.
inline std::atomic<simd_level>& current_simd_level() {
  static std::atomic<simd_level> level{best_simd_level()};
  return level;
}

}  // namespace thrand::detail
