// As many of the primitives of x86.hpp as Philox needs, for the SSE2 that every x86-64 processor
// has. It lacks a fused multiply-add, so most values are then made one at a time.
#pragma once

#include <thrand/detail/simd/lanes.hpp>

#include <cstdint>

namespace thrand::detail {

struct sse2 {
  static constexpr int bytes = 16;
};

using sse2_words = lanes<std::uint32_t, sse2>;
using sse2_floats = lanes<float, sse2>;

// The linter does not see what assembly writes.
// NOLINTBEGIN(bugprone-macro-parentheses, misc-const-correctness)
// Amid AVX code, the older spelling is slow.
#ifdef __AVX__
#define THRAND_DETAIL_IN_PLACE(name, x, y) \
  asm("v" name " {%1, %0, %0|%0, %0, %1}" : "+x"(x.v) : "x"(y.v))
#define THRAND_DETAIL_SHUFFLE "vshufps {%2, %1, %0, %0|%0, %0, %1, %2}"
#else
#define THRAND_DETAIL_IN_PLACE(name, x, y) asm(name " {%1, %0|%0, %1}" : "+x"(x.v) : "x"(y.v))
#define THRAND_DETAIL_SHUFFLE "shufps {%2, %1, %0|%0, %1, %2}"
#endif

THRAND_DETAIL_LANES void broadcast(sse2_words& to, std::uint32_t x) {
  to.v = x - sse2_words::vector{};
}

THRAND_DETAIL_LANES interleaved<sse2_floats> interleave(const sse2_floats& a,
                                                        const sse2_floats& b) {
  sse2_floats low = a;
  sse2_floats high = a;
  THRAND_DETAIL_IN_PLACE("unpcklps", low, b);
  THRAND_DETAIL_IN_PLACE("unpckhps", high, b);
  return {low, high};
}

template <int Choice, class T>
THRAND_DETAIL_LANES auto choose_lanes(const lanes<T, sse2>& a, const lanes<T, sse2>& b) {
  lanes<T, sse2> x = a;
  asm(THRAND_DETAIL_SHUFFLE : "+x"(x.v) : "x"(b.v), "n"(Choice));
  return x;
}

THRAND_DETAIL_LANES auto multiply_swapping(const sse2_words& a, const sse2_words& constant) {
  sse2_words even = a;
  auto odd = sse2_words::of((lanes<std::uint64_t, sse2>::of(a.v) >> 32).v);
  THRAND_DETAIL_IN_PLACE("pmuludq", even, constant);
  THRAND_DETAIL_IN_PLACE("pmuludq", odd, constant);
  return wide_product<sse2_words>{choose_lanes<0xdd>(even, odd), choose_lanes<0x88>(even, odd)};
}

#undef THRAND_DETAIL_SHUFFLE
#undef THRAND_DETAIL_IN_PLACE
// NOLINTEND(bugprone-macro-parentheses, misc-const-correctness)

THRAND_DETAIL_LANES auto xor_of(const sse2_words& a, const sse2_words& b, const sse2_words& c) {
  return a ^ (b ^ c);
}

}  // namespace thrand::detail
