// The primitives of x86.hpp for NEON, which every 64-bit Arm processor has. They too name their
// instructions in assembly.
#pragma once

#include <thrand/detail/simd/lanes.hpp>
#include <thrand/detail/simd/simd_level.hpp>

#include <cstdint>
#include <cuda/std/bit>
#include <type_traits>

namespace thrand::detail {

struct neon {
  static constexpr int bytes = 16;
};

using neon_words = lanes<std::uint32_t, neon>;
using neon_floats = lanes<float, neon>;
using neon_doubles = lanes<double, neon>;

// The linter does not see what assembly writes.
// NOLINTBEGIN(bugprone-macro-parentheses, misc-const-correctness)
#define THRAND_DETAIL_UNARY(function, Result, V, name, shape)    \
  inline Result function(const V& a) {                           \
    Result x;                                                    \
    asm(name " %0." shape ", %1." shape : "=w"(x.v) : "w"(a.v)); \
    return x;                                                    \
  }

#define THRAND_DETAIL_BINARY(function, Result, V, name, shape)                           \
  inline Result function(const V& a, const V& b) {                                       \
    Result x;                                                                            \
    asm(name " %0." shape ", %1." shape ", %2." shape : "=w"(x.v) : "w"(a.v), "w"(b.v)); \
    return x;                                                                            \
  }

#define THRAND_DETAIL_REAL_PRIMITIVES(V, Test, shape)                                   \
  THRAND_DETAIL_BINARY(add, V, V, "fadd", shape)                                        \
  THRAND_DETAIL_BINARY(sub, V, V, "fsub", shape)                                        \
  THRAND_DETAIL_BINARY(mul, V, V, "fmul", shape)                                        \
  THRAND_DETAIL_BINARY(div, V, V, "fdiv", shape)                                        \
  THRAND_DETAIL_BINARY(greater, Test, V, "fcmgt", shape)                                \
  THRAND_DETAIL_BINARY(at_least, Test, V, "fcmge", shape)                               \
  THRAND_DETAIL_BINARY(equal, Test, V, "fcmeq", shape)                                  \
  THRAND_DETAIL_BINARY(zip_low, V, V, "zip1", shape)                                    \
  THRAND_DETAIL_BINARY(zip_high, V, V, "zip2", shape)                                   \
  THRAND_DETAIL_UNARY(sqrt, V, V, "fsqrt", shape)                                       \
  inline V fma(const V& a, const V& b, const V& c) {                                    \
    V x = c;                                                                            \
    asm("fmla %0." shape ", %1." shape ", %2." shape : "+w"(x.v) : "w"(a.v), "w"(b.v)); \
    return x;                                                                           \
  }                                                                                     \
  inline Test less(const V& a, const V& b) { return greater(b, a); }                    \
  inline Test at_most(const V& a, const V& b) { return at_least(b, a); }                \
  inline interleaved<V> interleave(const V& a, const V& b) {                            \
    return {zip_low(a, b), zip_high(a, b)};                                             \
  }

using neon_long_words = lanes<std::uint64_t, neon>;
THRAND_DETAIL_REAL_PRIMITIVES(neon_floats, neon_words, "4s")
THRAND_DETAIL_REAL_PRIMITIVES(neon_doubles, neon_long_words, "2d")
THRAND_DETAIL_UNARY(signed_to_float, neon_floats, neon_words, "scvtf", "4s")
THRAND_DETAIL_UNARY(floor_of, neon_doubles, neon_doubles, "frintm", "2d")
THRAND_DETAIL_BINARY(even_lanes, neon_words, neon_words, "trn1", "4s")
THRAND_DETAIL_BINARY(odd_lanes, neon_words, neon_words, "trn2", "4s")

#undef THRAND_DETAIL_REAL_PRIMITIVES
#undef THRAND_DETAIL_BINARY
#undef THRAND_DETAIL_UNARY

// Products with a constant, the middle two lanes swapped.
inline auto multiply_swapping(const neon_words& a, const neon_words& constant) {
  neon_words front, back;
  asm("umull %0.2d, %1.2s, %2.2s" : "=w"(front.v) : "w"(a.v), "w"(constant.v));
  asm("umull2 %0.2d, %1.4s, %2.4s" : "=w"(back.v) : "w"(a.v), "w"(constant.v));
  return wide_product<neon_words>{odd_lanes(front, back), even_lanes(front, back)};
}
// NOLINTEND(bugprone-macro-parentheses, misc-const-correctness)

template <class T>
void broadcast(lanes<T, neon>& to, T x) {
  using word = std::conditional_t<sizeof x == 4, std::uint32_t, std::uint64_t>;
  to = lanes<T, neon>::of(typename lanes<word, neon>::vector{} + cuda::std::bit_cast<word>(x));
}

template <class Word, class T>
auto blend(const lanes<Word, neon>& test, const lanes<T, neon>& yes, const lanes<T, neon>& no) {
  return from_bits((test & to_bits(yes)) | (~test & to_bits(no)));
}

// NEON's own minimum and maximum treat zeros and NaN otherwise than the scalar functions.
template <real T>
auto smaller(const lanes<T, neon>& a, const lanes<T, neon>& b) {
  return blend(a < b, a, b);
}

template <real T>
auto larger(const lanes<T, neon>& a, const lanes<T, neon>& b) {
  return blend(a > b, a, b);
}

// Bit i is whether a comparison holds in lane i.
inline unsigned lane_bits(const neon_long_words& test) {
  return static_cast<unsigned>((test.v[0] & 1) | (test.v[1] & 2));
}

inline unsigned lane_bits(const neon_words& test) {
  const auto halves = neon_long_words::of(test.v & neon_words::vector{1, 2, 4, 8});
  const std::uint64_t both = halves.v[0] | halves.v[1];
  return static_cast<unsigned>(both | both >> 32);
}

// Half A of one register and half B of another.
template <int A, int B>
auto join_halves(const neon_floats& a, const neon_floats& b) {
  return neon_floats::of(
      neon_long_words::vector{neon_long_words::of(a.v).v[A], neon_long_words::of(b.v).v[B]});
}

inline auto xor_of(const neon_words& a, const neon_words& b, const neon_words& c) {
  return a ^ (b ^ c);
}

template <class Word>
void spill(const lanes<Word, neon>& x, Word* to) {
  x.store(to);
}

template <class Word>
auto load_rows(neon /*isa*/, const char* table, const Word* offsets, long /*stride*/) {
  return neon_floats::load(table + offsets[0]);
}

template <class Kernel>
__attribute__((flatten, noinline)) void run_at(simd_level /*level*/, const Kernel& kernel) {
  kernel(neon{});
}

}  // namespace thrand::detail
