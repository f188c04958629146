// The primitives that need an instruction of their own, for AVX2 and for AVX-512. They name it in
// assembly: <immintrin.h> would add a tenth to nvcc's time for every file of a user's.
#pragma once

#include <thrand/detail/simd/lanes.hpp>
#include <thrand/detail/simd/simd_level.hpp>

#include <cstdint>

#define THRAND_DETAIL_AVX2 __attribute__((target("avx2,fma")))
#define THRAND_DETAIL_AVX512 __attribute__((target("avx512f,avx2,fma")))

namespace thrand::detail {

struct avx2 {
  static constexpr int bytes = 32;
};

struct avx512 {
  static constexpr int bytes = 64;
};

// The linter does not see what assembly writes.
// NOLINTBEGIN(bugprone-macro-parentheses, misc-const-correctness)
// An instruction's last source may be in memory. Given that choice, Clang always puts it there.
#ifdef __clang__
#define THRAND_DETAIL_LAST "v"
#else
#define THRAND_DETAIL_LAST "vm"
#endif

// Each is spelled for both dialects of the assembler.
#define THRAND_DETAIL_UNARY(name, to, a) asm(name " {%1, %0|%0, %1}" : "=v"(to.v) : "v"(a.v))
#define THRAND_DETAIL_BINARY(name, to, a, b) \
  asm(name " {%2, %1, %0|%0, %1, %2}" : "=v"(to.v) : "v"(a.v), THRAND_DETAIL_LAST(b.v))

// As operators, a compiler could fuse these or, under -ffast-math, regroup them.
#define THRAND_DETAIL_ARITHMETIC(TARGET, V, function, name) \
  TARGET inline V function(const V& a, const V& b) {        \
    V x;                                                    \
    THRAND_DETAIL_BINARY(name, x, a, b);                    \
    return x;                                               \
  }

#define THRAND_DETAIL_COMPARISON(TARGET, V, function, op) \
  TARGET inline auto function(const V& a, const V& b) {   \
    return decltype(to_bits(a))::of(a.v op b.v);          \
  }

#define THRAND_DETAIL_REAL_PRIMITIVES(TARGET, V, suffix)            \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, add, "vadd" suffix)           \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, sub, "vsub" suffix)           \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, mul, "vmul" suffix)           \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, div, "vdiv" suffix)           \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, smaller, "vmin" suffix)       \
  THRAND_DETAIL_COMPARISON(TARGET, V, less, <)                      \
  THRAND_DETAIL_COMPARISON(TARGET, V, at_most, <=)                  \
  THRAND_DETAIL_COMPARISON(TARGET, V, equal, ==)                    \
  THRAND_DETAIL_ARITHMETIC(TARGET, V, larger, "vmax" suffix)        \
  TARGET inline V fma(const V& a, const V& b, const V& c) {         \
    V x = a;                                                        \
    asm("vfmadd213" suffix " {%2, %1, %0|%0, %1, %2}"               \
        : "+v"(x.v)                                                 \
        : "v"(b.v), THRAND_DETAIL_LAST(c.v));                       \
    return x;                                                       \
  }                                                                 \
  TARGET inline V sqrt(const V& a) {                                \
    V x;                                                            \
    THRAND_DETAIL_UNARY("vsqrt" suffix, x, a);                      \
    return x;                                                       \
  }                                                                 \
  TARGET inline interleaved<V> interleave(const V& a, const V& b) { \
    V low, high;                                                    \
    THRAND_DETAIL_BINARY("vunpckl" suffix, low, a, b);              \
    THRAND_DETAIL_BINARY("vunpckh" suffix, high, a, b);             \
    return {low, high};                                             \
  }

#define THRAND_DETAIL_PRIMITIVES(TARGET, isa)                                               \
  using isa##_words = lanes<std::uint32_t, isa>;                                            \
  using isa##_floats = lanes<float, isa>;                                                   \
  using isa##_doubles = lanes<double, isa>;                                                 \
  THRAND_DETAIL_REAL_PRIMITIVES(TARGET, isa##_floats, "ps")                                 \
  THRAND_DETAIL_REAL_PRIMITIVES(TARGET, isa##_doubles, "pd")                                \
  template <class T>                                                                        \
  TARGET void broadcast(lanes<T, isa>& to, T x) {                                           \
    to.v = x - typename lanes<T, isa>::vector{};                                            \
  }                                                                                         \
  TARGET inline auto signed_to_float(const isa##_words& words) {                            \
    isa##_floats x;                                                                         \
    THRAND_DETAIL_UNARY("vcvtdq2ps", x, words);                                             \
    return x;                                                                               \
  }                                                                                         \
  /* Within each 16 bytes, two lanes of one register and two of another. */                 \
  template <int Choice, class T>                                                            \
  TARGET auto choose_lanes(const lanes<T, isa>& a, const lanes<T, isa>& b) {                \
    lanes<T, isa> x;                                                                        \
    asm("vshufps {%3, %2, %1, %0|%0, %1, %2, %3}"                                           \
        : "=v"(x.v)                                                                         \
        : "v"(a.v), THRAND_DETAIL_LAST(b.v), "n"(Choice));                                  \
    return x;                                                                               \
  }                                                                                         \
  /* Products with a constant, the middle two of every four lanes swapped. */               \
  TARGET inline auto multiply_swapping(const isa##_words& a, const isa##_words& constant) { \
    const auto shifted = isa##_words::of((lanes<std::uint64_t, isa>::of(a.v) >> 32).v);     \
    isa##_words even, odd;                                                                  \
    THRAND_DETAIL_BINARY("vpmuludq", even, a, constant);                                    \
    THRAND_DETAIL_BINARY("vpmuludq", odd, shifted, constant);                               \
    return wide_product<isa##_words>{choose_lanes<0xdd>(even, odd),                         \
                                     choose_lanes<0x88>(even, odd)};                        \
  }

THRAND_DETAIL_PRIMITIVES(THRAND_DETAIL_AVX2, avx2)
THRAND_DETAIL_PRIMITIVES(THRAND_DETAIL_AVX512, avx512)

// Within each 16 bytes, half A of one register and half B of another.
template <int A, int B, class Isa>
THRAND_DETAIL_LANES auto join_halves(const lanes<float, Isa>& a, const lanes<float, Isa>& b) {
  return choose_lanes<0x44 + A * 0x0a + B * 0xa0>(a, b);
}

THRAND_DETAIL_AVX2 inline auto xor_of(const avx2_words& a, const avx2_words& b,
                                      const avx2_words& c) {
  return a ^ (b ^ c);
}

// GCC does not find this instruction by itself.
THRAND_DETAIL_AVX512 inline auto xor_of(const avx512_words& a, const avx512_words& b,
                                        const avx512_words& c) {
  avx512_words x = a;
  asm("vpternlogd {$0x96, %2, %1, %0|%0, %1, %2, 0x96}"
      : "+v"(x.v)
      : "v"(b.v), THRAND_DETAIL_LAST(c.v));
  return x;
}

THRAND_DETAIL_AVX2 inline auto floor_of(const avx2_doubles& a) {
  avx2_doubles x;
  asm("vroundpd {$9, %1, %0|%0, %1, 9}" : "=x"(x.v) : "x"(a.v));
  return x;
}

THRAND_DETAIL_AVX512 inline auto floor_of(const avx512_doubles& a) {
  avx512_doubles x;
  asm("vrndscalepd {$9, %1, %0|%0, %1, 9}" : "=v"(x.v) : "v"(a.v));
  return x;
}

template <class Word, class T>
THRAND_DETAIL_AVX2 auto blend(const lanes<Word, avx2>& test, const lanes<T, avx2>& yes,
                              const lanes<T, avx2>& no) {
  lanes<T, avx2> x;
  asm("vblendvps {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(x.v) : "x"(no.v), "x"(yes.v), "x"(test.v));
  return x;
}

template <class Word, class T>
THRAND_DETAIL_AVX512 auto blend(const lanes<Word, avx512>& test, const lanes<T, avx512>& yes,
                                const lanes<T, avx512>& no) {
  return from_bits((test & to_bits(yes)) | (~test & to_bits(no)));
}

// Bit i is whether a comparison holds in lane i.
template <class Word>
THRAND_DETAIL_AVX2 unsigned lane_bits(const lanes<Word, avx2>& test) {
  unsigned bits = 0;
  if constexpr (sizeof(Word) == 4) {  // NOLINT(bugprone-branch-clone): the instructions differ
    asm("vmovmskps {%1, %0|%0, %1}" : "=r"(bits) : "x"(test.v));
  } else {
    asm("vmovmskpd {%1, %0|%0, %1}" : "=r"(bits) : "x"(test.v));
  }
  return bits;
}

template <class Word>
THRAND_DETAIL_AVX512 unsigned lane_bits(const lanes<Word, avx512>& test) {
  std::uint16_t bits = 0;
  if constexpr (sizeof(Word) == 4) {  // NOLINT(bugprone-branch-clone): the instructions differ
    asm("vptestmd {%1, %1, %0|%0, %1, %1}" : "=k"(bits) : "v"(test.v));
  } else {
    asm("vptestmq {%1, %1, %0|%0, %1, %1}" : "=k"(bits) : "v"(test.v));
  }
  return bits;
}

#undef THRAND_DETAIL_PRIMITIVES
#undef THRAND_DETAIL_REAL_PRIMITIVES
#undef THRAND_DETAIL_COMPARISON
#undef THRAND_DETAIL_ARITHMETIC
#undef THRAND_DETAIL_BINARY
#undef THRAND_DETAIL_UNARY
#undef THRAND_DETAIL_LAST

// Ends wide code. After wide registers are left in use, some processors run the caller's scalar
// code 80 times slower. GCC adds this by itself only from -O2 on.
THRAND_DETAIL_AVX2 inline void clear_upper_halves() {
  asm volatile("vzeroupper" ::
                   : "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                     "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
}

// A store whose lanes are about to be loaded one by one.
template <class Word>
THRAND_DETAIL_AVX2 void spill(const lanes<Word, avx2>& x, Word* to) {
  x.store(to);
}

// Such loads stall on the upper half of a 64-byte store.
template <class Word>
THRAND_DETAIL_AVX512 void spill(const lanes<Word, avx512>& x, Word* to) {
  auto* const halves = reinterpret_cast<avx2_doubles::in_memory*>(to);
  asm("vmovupd {%t1, %0|%0, %t1}" : "=m"(halves[0]) : "x"(x.v));
  asm("vextractf64x4 {$1, %1, %0|%0, %1, 1}" : "=m"(halves[1]) : "v"(x.v));
}

// NOLINTNEXTLINE(modernize-use-using): GCC drops these attributes from an alias
typedef float row_in_memory __attribute__((vector_size(16), may_alias));

inline const row_in_memory& bytes_at(const char* table, std::uint64_t offset) {
  return *reinterpret_cast<const row_in_memory*>(table + offset);
}

// The 16 bytes at offsets[0], offsets[stride] and so on of a table, side by side.
template <class Word>
THRAND_DETAIL_AVX2 auto load_rows(avx2 /*isa*/, const char* table, const Word* offsets,
                                  long stride) {
  avx2_floats x;
  asm("vmovaps {%1, %x0|%x0, %1}\n\tvinsertf128 {$1, %2, %0, %0|%0, %0, %2, 1}"
      : "=x"(x.v)
      : "m"(bytes_at(table, offsets[0])), "m"(bytes_at(table, offsets[stride])));
  return x;
}

template <class Word>
THRAND_DETAIL_AVX512 auto load_rows(avx512 /*isa*/, const char* table, const Word* offsets,
                                    long stride) {
  avx512_floats x;
  asm("vbroadcastf32x4 {%1, %0|%0, %1}\n\t"
      "vinsertf32x4 {$1, %2, %0, %0|%0, %0, %2, 1}\n\t"
      "vinsertf32x4 {$2, %3, %0, %0|%0, %0, %3, 2}\n\t"
      "vinsertf32x4 {$3, %4, %0, %0|%0, %0, %4, 3}"
      : "=v"(x.v)
      : "m"(bytes_at(table, offsets[0])), "m"(bytes_at(table, offsets[stride])),
        "m"(bytes_at(table, offsets[2 * stride])), "m"(bytes_at(table, offsets[3 * stride])));
  return x;
}
// NOLINTEND(bugprone-macro-parentheses, misc-const-correctness)

template <class Kernel>
THRAND_DETAIL_AVX2 __attribute__((flatten, noinline)) void run_with(avx2 isa,
                                                                    const Kernel& kernel) {
  kernel(isa);
  clear_upper_halves();
}

template <class Kernel>
THRAND_DETAIL_AVX512 __attribute__((flatten, noinline)) void run_with(avx512 isa,
                                                                      const Kernel& kernel) {
  kernel(isa);
  clear_upper_halves();
}

template <class Kernel>
void run_at(simd_level level, const Kernel& kernel) {
  level == simd_level::avx512 ? run_with(avx512{}, kernel) : run_with(avx2{}, kernel);
}

}  // namespace thrand::detail
