// The primitives that the math kernels are built from, for one number. host/lanes.hpp has the same
// set for SIMD registers, so a kernel is written once. Each rounds once, as IEEE 754 prescribes,
// and no compiler may merge it with its neighbours.
#pragma once

#include <thrand/detail/attributes.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>
#include <cuda/std/bit>
#include <type_traits>

namespace thrand::detail {

template <class T>
concept real = std::same_as<T, float> || std::same_as<T, double>;

template <real T>
struct float_format {
  using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int width = 8 * sizeof(T);
  static constexpr int fraction = sizeof(T) == 4 ? 23 : 52;
  static constexpr int bias = sizeof(T) == 4 ? 127 : 1023;
  static constexpr bits sign = bits{1} << (width - 1);
  static constexpr bits fraction_mask = (bits{1} << fraction) - 1;

  // The bits of 2^exponent.
  THRAND_INLINE static constexpr bits power(int exponent) {
    return static_cast<bits>(bias + exponent) << fraction;
  }
};

template <real T>
using word_for = typename float_format<T>::bits;

// The type of one lane.
template <class V>
struct scalar_of {
  using type = V;
};
template <class V>
using scalar_t = typename scalar_of<V>::type;

// The floating-point type as wide as a word.
template <class Word>
using real_for = std::conditional_t<sizeof(scalar_t<Word>) == 4, float, double>;

template <real T>
THRAND_INLINE auto to_bits(T x) {
  return cuda::std::bit_cast<typename float_format<T>::bits>(x);
}

template <std::unsigned_integral Word>
THRAND_INLINE auto from_bits(Word x) {
  return cuda::std::bit_cast<real_for<Word>>(x);
}

template <real T>
THRAND_INLINE T power_of_two(int exponent) {
  return from_bits(float_format<T>::power(exponent));
}

template <real T>
THRAND_INLINE bool is_finite(T x) {
  using format = float_format<T>;
  return (to_bits(x) & ~format::sign) < format::power(format::bias + 1);
}

// Hides where a value came from, so that a product is not contracted into a later sum.
template <real T>
inline T fence(T x) {
#if defined(__x86_64__)
  asm("" : "+x"(x));
#elif defined(__aarch64__)
  asm("" : "+w"(x));
#else
  asm("" : "+m"(x));
#endif
  return x;
}

// Unless the build requires the instruction, std::fma is a call, which spills every live float.
template <real T>
inline T fma_on_host(T a, T b, T c) {
#if defined(__x86_64__) && !defined(__FMA__) && !defined(__CUDA_ARCH__)
  if (__builtin_cpu_supports("fma")) [[likely]] {
    // Volatile, so that it stays behind the test.
    if constexpr (sizeof(T) == 4) {  // NOLINT(bugprone-branch-clone): the instructions differ
      asm volatile("vfmadd231ss {%2, %1, %0|%0, %1, %2}" : "+x"(c) : "x"(a), "x"(b));
    } else {
      asm volatile("vfmadd231sd {%2, %1, %0|%0, %1, %2}" : "+x"(c) : "x"(a), "x"(b));
    }
    return c;
  }
#endif
  return std::fma(a, b, c);
}

#ifdef __CUDA_ARCH__
#define THRAND_ROUNDED(host, device_float, device_double) \
  if constexpr (sizeof(T) == 4) {                         \
    return device_float;                                  \
  } else {                                                \
    return device_double;                                 \
  }
#else
#define THRAND_ROUNDED(host, device_float, device_double) return host;
#endif

template <real T>
THRAND_INLINE T add(T a, T b) {
  THRAND_ROUNDED(fence(a) + fence(b), __fadd_rn(a, b), __dadd_rn(a, b));
}

template <real T>
THRAND_INLINE T sub(T a, T b) {
  THRAND_ROUNDED(fence(a) - fence(b), __fsub_rn(a, b), __dsub_rn(a, b));
}

template <real T>
THRAND_INLINE T mul(T a, T b) {
  THRAND_ROUNDED(fence(a * b), __fmul_rn(a, b), __dmul_rn(a, b));
}

// The fence is for division by a power of two, which becomes a product.
template <real T>
THRAND_INLINE T div(T a, T b) {
  THRAND_ROUNDED(fence(a / b), __fdiv_rn(a, b), __ddiv_rn(a, b));
}

template <real T>
THRAND_INLINE T fma(T a, T b, T c) {
  THRAND_ROUNDED(fma_on_host(a, b, c), __fmaf_rn(a, b, c), __fma_rn(a, b, c));
}

template <real T>
THRAND_INLINE T sqrt(T x) {
  THRAND_ROUNDED(std::sqrt(x), __fsqrt_rn(x), __dsqrt_rn(x));
}

#undef THRAND_ROUNDED

template <real T>
THRAND_INLINE T abs(T x) {
  return std::fabs(x);
}

// Processors differ on what these two make of a NaN.
template <real T>
THRAND_INLINE T smaller(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmin(a, b);
#else
  return a < b ? a : b;
#endif
}

template <real T>
THRAND_INLINE T larger(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmax(a, b);
#else
  return a > b ? a : b;
#endif
}

// A NaN stays one.
template <real T>
THRAND_INLINE T clamp(T x, T low, T high) {
  return x < low ? low : (x > high ? high : x);
}

// The nearest number to a word read as two's complement.
THRAND_INLINE double signed_to_float(std::uint64_t word) {
  return static_cast<double>(static_cast<std::int64_t>(word));
}

THRAND_INLINE float signed_to_float(std::uint32_t word) {
  return static_cast<float>(static_cast<std::int32_t>(word));
}

}  // namespace thrand::detail
