// Two forms of `at.words()`, for a block that a GPU thread computes by itself. Blocks that share
// work do better with the plain form, whose arithmetic nvcc can see through.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/random/engine.hpp>

namespace thrand::detail {

// A position that costs nothing to reach, since it is a counter.
template <class Position>
concept counter_based = requires(Position at) { at.words_ahead(0U); };

#ifdef __CUDA_ARCH__
// Shown a shift, nvcc often keeps the halves of a product in 64 bits, and adds a zero to each.
// In PTX, an instruction in braces counts for nothing when nvcc decides whether a loop is short
// enough to unroll. But it never moves one out of a loop.
template <bool InPtx>
struct gpu_word {
  std::uint32_t bits;

  __device__ __forceinline__ friend gpu_word operator+(gpu_word a, gpu_word b) {
    return {a.bits + b.bits};
  }

  __device__ __forceinline__ friend gpu_word xor_of(gpu_word a, gpu_word b, gpu_word c) {
    if constexpr (InPtx) {
      asm("{.reg .u32 t; {xor.b32 t, %2, %3;} {xor.b32 %0, %1, t;}}"
          : "=r"(a.bits)
          : "r"(a.bits), "r"(b.bits), "r"(c.bits));
      return a;
    } else {
      return {a.bits ^ (b.bits ^ c.bits)};
    }
  }

  __device__ __forceinline__ friend wide_product<gpu_word> multiply_wide(gpu_word a, gpu_word b) {
    if constexpr (InPtx) {
      const auto product = multiply_once(a.bits, b.bits);
      return {{product.high}, {product.low}};
    } else {
      const double product =
          __longlong_as_double(static_cast<long long>(std::uint64_t{a.bits} * b.bits));
      return {{static_cast<std::uint32_t>(__double2hiint(product))},
              {static_cast<std::uint32_t>(__double2loint(product))}};
    }
  }
};
#endif

// With Brief, a loop around it may be unrolled. Without, it may be moved out of one.
template <bool Brief = false, class Position>
THRAND_DETAIL_INLINE constexpr block lone_words(const Position& at) {
#ifdef __CUDA_ARCH__
  if constexpr (counter_based<Position>) {
    if (!__builtin_is_constant_evaluated()) {
      const auto w = at.words_ahead(gpu_word<Brief>{0});
      return {w[0].bits, w[1].bits, w[2].bits, w[3].bits};
    }
  }
#endif
  return at.words();
}

}  // namespace thrand::detail
