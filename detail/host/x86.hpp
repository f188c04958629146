// The primitives that need intrinsics, for AVX2 and for AVX-512. The two differ in little but the
// prefix of their intrinsics.
#pragma once

#include <thrand/detail/host/lanes.hpp>

#include <immintrin.h>

#include <cstdint>

#define THRAND_AVX2 __attribute__((target("avx2,fma")))
#define THRAND_AVX512 __attribute__((target("avx512f,avx2,fma")))

// GCC 12 takes the deliberately undefined operand inside its own intrinsics for a mistake.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace thrand::detail {

struct avx2 {
  static constexpr int bytes = 32;
};

struct avx512 {
  static constexpr int bytes = 64;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define THRAND_REAL_PRIMITIVES(TARGET, V, T, mm, suffix)                                       \
  TARGET inline void broadcast(V& to, T x) { to.v = mm##set1_##suffix(x); }                    \
  TARGET inline V mul(const V& a, const V& b) {                                                \
    auto product = mm##mul_##suffix(a.v, b.v);                                                 \
    asm("" : "+v"(product));                                                                   \
    return V::of(product);                                                                     \
  }                                                                                            \
  TARGET inline V fma(const V& a, const V& b, const V& c) {                                    \
    return V::of(mm##fmadd_##suffix(a.v, b.v, c.v));                                           \
  }                                                                                            \
  TARGET inline V sqrt(const V& a) { return V::of(mm##sqrt_##suffix(a.v)); }                   \
  TARGET inline V larger(const V& a, const V& b) { return V::of(mm##max_##suffix(a.v, b.v)); } \
  TARGET inline interleaved<V> interleave(const V& a, const V& b) {                            \
    return {V::of(mm##unpacklo_##suffix(a.v, b.v)), V::of(mm##unpackhi_##suffix(a.v, b.v))};   \
  }

#define THRAND_PRIMITIVES(TARGET, isa, mm, integers)                                            \
  using isa##_words = lanes<std::uint32_t, isa>;                                                \
  using isa##_floats = lanes<float, isa>;                                                       \
  using isa##_doubles = lanes<double, isa>;                                                     \
  THRAND_REAL_PRIMITIVES(TARGET, isa##_floats, float, mm, ps)                                   \
  THRAND_REAL_PRIMITIVES(TARGET, isa##_doubles, double, mm, pd)                                 \
  TARGET inline auto signed_to_float(const isa##_words& words) {                                \
    return isa##_floats::of(mm##cvtepi32_ps(reinterpret_cast<integers>(words.v)));              \
  }                                                                                             \
  /* Products with a constant, the middle two of every four lanes swapped. */                   \
  TARGET inline auto multiply_swapping(const isa##_words& a, const isa##_words& constant) {     \
    const auto x = reinterpret_cast<integers>(a.v), y = reinterpret_cast<integers>(constant.v); \
    const auto even = isa##_floats::of(mm##mul_epu32(x, y));                                    \
    const auto odd = isa##_floats::of(mm##mul_epu32(mm##srli_epi64(x, 32), y));                 \
    return wide_product<isa##_words>{isa##_words::of(mm##shuffle_ps(even.v, odd.v, 0xdd)),      \
                                     isa##_words::of(mm##shuffle_ps(even.v, odd.v, 0x88))};     \
  }                                                                                             \
  /* Within each 16 bytes, half A of one register and half B of another. */                     \
  template <int A, int B>                                                                       \
  TARGET auto join_halves(const isa##_floats& a, const isa##_floats& b) {                       \
    constexpr int choice = 0x44 + A * 0x0a + B * 0xa0;                                          \
    return isa##_floats::of(mm##shuffle_ps(a.v, b.v, choice));                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

THRAND_PRIMITIVES(THRAND_AVX2, avx2, _mm256_, __m256i)
THRAND_PRIMITIVES(THRAND_AVX512, avx512, _mm512_, __m512i)

#undef THRAND_PRIMITIVES
#undef THRAND_REAL_PRIMITIVES

THRAND_AVX2 inline auto xor_of(const avx2_words& a, const avx2_words& b, const avx2_words& c) {
  return a ^ (b ^ c);
}

// GCC does not find this instruction by itself.
THRAND_AVX512 inline auto xor_of(const avx512_words& a, const avx512_words& b,
                                 const avx512_words& c) {
  return avx512_words::of(_mm512_ternarylogic_epi32(reinterpret_cast<__m512i>(a.v),
                                                    reinterpret_cast<__m512i>(b.v),
                                                    reinterpret_cast<__m512i>(c.v), 0x96));
}

// A store whose lanes are about to be loaded one by one.
template <class Word>
THRAND_AVX2 void spill(const lanes<Word, avx2>& x, Word* to) {
  x.store(to);
}

// Such loads stall on the upper half of a 64-byte store.
template <class Word>
THRAND_AVX512 void spill(const lanes<Word, avx512>& x, Word* to) {
  auto* const halves = reinterpret_cast<volatile __m256d*>(to);
  halves[0] = _mm512_castpd512_pd256(avx512_doubles::of(x.v).v);
  halves[1] = _mm512_extractf64x4_pd(avx512_doubles::of(x.v).v, 1);
}

// The 16 bytes at offsets[0], offsets[stride] and so on of a table, side by side.
template <class Word>
THRAND_AVX2 auto load_rows(avx2 /*isa*/, const char* table, const Word* offsets, long stride) {
  return avx2_floats::of(_mm256_loadu2_m128(reinterpret_cast<const float*>(table + offsets[stride]),
                                            reinterpret_cast<const float*>(table + offsets[0])));
}

template <class Word>
THRAND_AVX512 auto load_rows(avx512 /*isa*/, const char* table, const Word* offsets, long stride) {
  __m512 x = _mm512_castps128_ps512(*reinterpret_cast<const __m128*>(table + offsets[0]));
  x = _mm512_insertf32x4(x, *reinterpret_cast<const __m128*>(table + offsets[stride]), 1);
  x = _mm512_insertf32x4(x, *reinterpret_cast<const __m128*>(table + offsets[2 * stride]), 2);
  x = _mm512_insertf32x4(x, *reinterpret_cast<const __m128*>(table + offsets[3 * stride]), 3);
  return avx512_floats::of(x);
}

}  // namespace thrand::detail

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
