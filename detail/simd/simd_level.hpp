#pragma once

#include <atomic>
#include <cstdint>

#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
#define THRAND_DETAIL_X86
#define THRAND_DETAIL_SIMD
#elif defined(__AARCH64EL__) && !defined(__CUDA_ARCH__)
#define THRAND_DETAIL_NEON
#define THRAND_DETAIL_SIMD
#endif

namespace thrand::detail {

// Whether the compiler has vector registers for portable code. Without them, code that is shaped
// for them spills.
#if (defined(__SSE2__) || defined(__VSX__)) && !defined(__CUDA_ARCH__)
inline constexpr bool has_plain_vectors = true;
#else
inline constexpr bool has_plain_vectors = false;
#endif

enum class simd_level : std::uint8_t { scalar, neon, sse2, avx2, avx512 };

// From the narrowest.
inline constexpr simd_level simd_levels[] = {simd_level::scalar, simd_level::neon, simd_level::sse2,
                                             simd_level::avx2, simd_level::avx512};

inline const char* name_of(simd_level level) {
  constexpr const char* names[] = {"scalar", "NEON", "SSE2", "AVX2", "AVX-512"};
  return names[static_cast<int>(level)];
}

inline simd_level best_simd_level() {
#ifdef THRAND_DETAIL_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return __builtin_cpu_supports("avx512f") ? simd_level::avx512 : simd_level::avx2;
  }
  return simd_level::sse2;
#elif defined(THRAND_DETAIL_NEON)
  return simd_level::neon;
#else
  return simd_level::scalar;
#endif
}

inline bool is_available(simd_level level) {
  return level == simd_level::neon ? best_simd_level() == level : level <= best_simd_level();
}

// Whether values are computed in lanes too, and not only Philox's blocks.
inline bool has_real_lanes(simd_level level) {
  return level != simd_level::scalar && level != simd_level::sse2;
}

// The level in use. Tests and benchmarks lower it.
inline std::atomic<simd_level>& current_simd_level() {
  static std::atomic<simd_level> level{best_simd_level()};
  return level;
}

}  // namespace thrand::detail
