// The primitives that the math kernels are built from, for one number. simd/lanes.hpp has the same
// set for SIMD registers, so a kernel is written once. Each rounds once, as IEEE 754 prescribes,
// and no compiler may merge it with its neighbours.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cuda/std/bit>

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
  THRAND_DETAIL_INLINE static constexpr bits power(int exponent) {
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

// Lanes cannot branch. Where a kernel does, an overload for them computes both sides and blends.
template <class V>
concept in_lanes = !std::is_same_v<V, scalar_t<V>>;

// The floating-point type as wide as a word.
template <class Word>
using real_for = std::conditional_t<sizeof(scalar_t<Word>) == 4, float, double>;

template <real T>
THRAND_DETAIL_INLINE auto to_bits(T x) {
  return cuda::std::bit_cast<typename float_format<T>::bits>(x);
}

template <std::unsigned_integral Word>
THRAND_DETAIL_INLINE auto from_bits(Word x) {
  return cuda::std::bit_cast<real_for<Word>>(x);
}

template <real T>
THRAND_DETAIL_INLINE T power_of_two(int exponent) {
  return from_bits(float_format<T>::power(exponent));
}

// Hides a value from the host's compiler, which can then neither contract a product into a later
// sum nor, under -ffast-math, regroup, approximate or drop the operations around it.
template <class T>
THRAND_DETAIL_NVRTC inline T fence_on_host(T x) {
  if constexpr (std::is_integral_v<T>) {  // NOLINT(bugprone-branch-clone): the registers differ
    asm("" : "+r"(x));
  } else {
#if defined(__x86_64__)
    asm("" : "+x"(x));
#elif defined(__aarch64__)
    asm("" : "+w"(x));
#else
    asm("" : "+m"(x));
#endif
  }
  return x;
}

template <class T>
THRAND_DETAIL_INLINE T fence(T x) {
#ifdef __CUDA_ARCH__
  return x;
#else
  return fence_on_host(x);
#endif
}

// Under -ffast-math a compiler takes every number for finite, and a comparison with NaN can go
// either way. So these make and test such values as integers.
template <real T>
inline constexpr word_for<T> infinite_bits = float_format<T>::power(float_format<T>::bias + 1);

template <real T>
THRAND_DETAIL_INLINE T plus_infinity() {
  return from_bits(fence(infinite_bits<T>));
}

template <real T>
THRAND_DETAIL_INLINE T not_a_number() {
  return from_bits(fence(infinite_bits<T> | word_for<T>{1} << (float_format<T>::fraction - 1)));
}

template <real T>
THRAND_DETAIL_INLINE word_for<T> magnitude_bits(T x) {
  return fence(to_bits(x)) & ~float_format<T>::sign;
}

template <real T>
THRAND_DETAIL_INLINE T magnitude(T x) {
  return from_bits(magnitude_bits(x));
}

template <real T>
THRAND_DETAIL_INLINE bool is_zero(T x) {
  return magnitude_bits(x) == 0;
}

template <real T>
THRAND_DETAIL_INLINE bool is_finite(T x) {
  return magnitude_bits(x) < infinite_bits<T>;
}

template <real T>
THRAND_DETAIL_INLINE bool is_plus_infinity(T x) {
  return fence(to_bits(x)) == infinite_bits<T>;
}

template <real T>
THRAND_DETAIL_INLINE bool is_nan(T x) {
  return magnitude_bits(x) > infinite_bits<T>;
}

template <real T>
THRAND_DETAIL_INLINE bool is_minus(T x) {
  return (fence(to_bits(x)) & float_format<T>::sign) != 0;
}

template <real T>
THRAND_DETAIL_INLINE T with_sign_of(T size, T x) {
  return from_bits(magnitude_bits(size) | (fence(to_bits(x)) & float_format<T>::sign));
}

// For finite bounds. It is false for NaN.
template <real T>
THRAND_DETAIL_INLINE bool is_within(T x, std::type_identity_t<T> low,
                                    std::type_identity_t<T> high) {
#if __FINITE_MATH_ONLY__
  if (!is_finite(x)) return false;
#endif
  return x >= low && x <= high;
}

#if defined(__x86_64__) && !defined(__FMA__) && !defined(__CUDA_ARCH__)
// Clang's -ffast-math makes this call a product and a sum. It cannot see through a volatile
// pointer.
template <real T>
inline T fma_from_library(T a, T b, T c) {
  T (*const volatile from_library)(T, T, T) = std::fma;
  return from_library(a, b, c);
}

// The library's is slow on a processor without the instruction. In double, a product of floats is
// exact. Rounding the sum twice then errs only if it lands halfway between two floats.
template <real T>
__attribute__((noinline)) T fma_without_instruction(T a, T b, T c) {
  if constexpr (sizeof(T) == 4) {
    using wide = float_format<double>;
    const double product = fence(fence(double{a}) * fence(double{b}));
    const double sum = fence(product + fence(double{c}));
    const std::uint64_t bits = to_bits(sum) & ~wide::sign;
    if (bits >= wide::power(-126) && (bits & 0x1fffffff) != 0x10000000) return static_cast<T>(sum);
  }
  return fma_from_library(a, b, c);
}
#endif

// Unless the build requires the instruction, std::fma is a call, which spills every live float.
template <real T>
THRAND_DETAIL_NVRTC inline T fma_on_host(T a, T b, T c) {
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
  return fma_without_instruction(a, b, c);
#else
  return fence(std::fma(fence(a), fence(b), fence(c)));
#endif
}

// For x86, -ffast-math replaces these two by estimates, unless they are named in assembly.
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
#ifdef __AVX__
#define THRAND_DETAIL_IN_PLACE(name, x, y) \
  asm("v" name " {%1, %0, %0|%0, %0, %1}" : "+x"(x) : "x"(y))
#else
#define THRAND_DETAIL_IN_PLACE(name, x, y) asm(name " {%1, %0|%0, %1}" : "+x"(x) : "x"(y))
#endif

inline float div_on_host(float a, float b) {
  THRAND_DETAIL_IN_PLACE("divss", a, b);
  return a;
}

inline double div_on_host(double a, double b) {
  THRAND_DETAIL_IN_PLACE("divsd", a, b);
  return a;
}

inline float sqrt_on_host(float x) {
  THRAND_DETAIL_IN_PLACE("sqrtss", x, x);
  return x;
}

inline double sqrt_on_host(double x) {
  THRAND_DETAIL_IN_PLACE("sqrtsd", x, x);
  return x;
}

#undef THRAND_DETAIL_IN_PLACE
#else
template <real T>
THRAND_DETAIL_NVRTC inline T div_on_host(T a, T b) {
  // Volatile, so that no two quotients are seen to share a divisor, and then its reciprocal.
  asm volatile("" : "+m"(b));
  return fence(fence(a) / b);
}

template <real T>
THRAND_DETAIL_NVRTC inline T sqrt_on_host(T x) {
  return fence(std::sqrt(fence(x)));
}
#endif

#ifdef __CUDA_ARCH__
#define THRAND_DETAIL_ROUNDED(host, device_float, device_double) \
  if constexpr (sizeof(T) == 4) {                                \
    return device_float;                                         \
  } else {                                                       \
    return device_double;                                        \
  }
#else
#define THRAND_DETAIL_ROUNDED(host, device_float, device_double) return host;
#endif

template <real T>
THRAND_DETAIL_INLINE T add(T a, T b) {
  THRAND_DETAIL_ROUNDED(fence(fence(a) + fence(b)), __fadd_rn(a, b), __dadd_rn(a, b));
}

template <real T>
THRAND_DETAIL_INLINE T sub(T a, T b) {
  THRAND_DETAIL_ROUNDED(fence(fence(a) - fence(b)), __fsub_rn(a, b), __dsub_rn(a, b));
}

template <real T>
THRAND_DETAIL_INLINE T mul(T a, T b) {
  THRAND_DETAIL_ROUNDED(fence(fence(a) * fence(b)), __fmul_rn(a, b), __dmul_rn(a, b));
}

template <real T>
THRAND_DETAIL_INLINE T div(T a, T b) {
  THRAND_DETAIL_ROUNDED(div_on_host(a, b), __fdiv_rn(a, b), __ddiv_rn(a, b));
}

template <real T>
THRAND_DETAIL_INLINE T fma(T a, T b, T c) {
  THRAND_DETAIL_ROUNDED(fma_on_host(a, b, c), __fmaf_rn(a, b, c), __fma_rn(a, b, c));
}

template <real T>
THRAND_DETAIL_INLINE T sqrt(T x) {
  THRAND_DETAIL_ROUNDED(sqrt_on_host(x), __fsqrt_rn(x), __dsqrt_rn(x));
}

#undef THRAND_DETAIL_ROUNDED

template <real T>
THRAND_DETAIL_INLINE T abs(T x) {
  return std::fabs(x);
}

THRAND_DETAIL_INLINE double floor_of(double x) { return std::floor(x); }

// Processors differ on what these two make of a NaN.
template <real T>
THRAND_DETAIL_INLINE T smaller(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmin(a, b);
#else
  return a < b ? a : b;
#endif
}

template <real T>
THRAND_DETAIL_INLINE T larger(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmax(a, b);
#else
  return a > b ? a : b;
#endif
}

template <real T>
THRAND_DETAIL_INLINE T blend(bool test, T yes, T no) {
  return test ? yes : no;
}

// A NaN stays one.
template <real T>
THRAND_DETAIL_INLINE T clamp(T x, T low, T high) {
#if __FINITE_MATH_ONLY__
  if (is_nan(x)) return x;
  // Or the compiler would drop a test against the greatest T.
  low = fence(low);
  high = fence(high);
#endif
  return x < low ? low : (x > high ? high : x);
}

// The nearest number to a word read as two's complement.
THRAND_DETAIL_INLINE double signed_to_float(std::uint64_t word) {
  return static_cast<double>(static_cast<std::int64_t>(word));
}

THRAND_DETAIL_INLINE float signed_to_float(std::uint32_t word) {
  return static_cast<float>(static_cast<std::int32_t>(word));
}

}  // namespace thrand::detail
