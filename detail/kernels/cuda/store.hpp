#pragma once

#include <thrand/detail/kernels/cuda/words.hpp>

#include <cstddef>
#include <type_traits>

namespace thrand::detail {

// `*to = x` in global memory. A plain assignment can become four stores.
__device__ __forceinline__ void store_vector(uint4* to, const uint4& x) {
  asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(__cvta_generic_to_global(to)),
               "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w)
               : "memory");
}

// `*to = x` in global memory, past the first-level cache where it can be. Results would push the
// tables of distributions out of it, and most of all beside much shared memory.
template <class T>
__device__ __forceinline__ void store_past_cache(T* to, const T& x) {
  constexpr std::size_t size =
      std::is_trivially_copyable_v<T> && alignof(T) == sizeof(T) ? sizeof(T) : 0;
  if constexpr (size == 4 || size == 8 || size == 16) {
    const std::size_t address = __cvta_generic_to_global(to);
    const as_words<T> parts{x};
    const auto& w = parts.words;
    if constexpr (size == 4) {
      asm volatile("st.global.L1::no_allocate.b32 [%0], %1;" ::"l"(address), "r"(w[0]) : "memory");
    } else if constexpr (size == 8) {
      asm volatile("st.global.L1::no_allocate.v2.b32 [%0], {%1, %2};" ::"l"(address), "r"(w[0]),
                   "r"(w[1])
                   : "memory");
    } else {
      asm volatile("st.global.L1::no_allocate.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(address),
                   "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3])
                   : "memory");
    }
  } else {
    *to = x;
  }
}

}  // namespace thrand::detail
