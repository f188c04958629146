#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/random/engine.hpp>

#include <cstdint>

namespace thrand::detail {

// A position that costs nothing to reach, since it is a counter.
template <class Position>
concept counter_based = requires(Position at) { at.words_ahead(0U); };

#ifdef __CUDA_ARCH__
// A word whose operations are spelled in PTX. An instruction in braces counts for nothing when nvcc
// decides whether a loop is short enough to unroll.
struct ptx_word {
  std::uint32_t bits;

  __device__ __forceinline__ friend ptx_word operator+(ptx_word a, ptx_word b) {
    return {a.bits + b.bits};
  }

  __device__ __forceinline__ friend ptx_word xor_of(ptx_word a, ptx_word b, ptx_word c) {
    asm("{.reg .u32 t; {xor.b32 t, %2, %3;} {xor.b32 %0, %1, t;}}"
        : "=r"(a.bits)
        : "r"(a.bits), "r"(b.bits), "r"(c.bits));
    return a;
  }

  __device__ __forceinline__ friend wide_product<ptx_word> multiply_wide(ptx_word a, ptx_word b) {
    const auto product = multiply_once(a.bits, b.bits);
    return {{product.high}, {product.low}};
  }
};
#endif

// `at.words()`, in a form that lets nvcc unroll the loop around it. It cannot move any of this form
// out of a loop, so blocks that share work do better without.
template <class Position>
THRAND_DETAIL_INLINE block brief_words(const Position& at) {
  return at.words();
}

#ifdef __CUDA_ARCH__
template <counter_based Position>
THRAND_DETAIL_INLINE block brief_words(const Position& at) {
  const auto w = at.words_ahead(ptx_word{0});
  return {w[0].bits, w[1].bits, w[2].bits, w[3].bits};
}
#endif

}  // namespace thrand::detail
