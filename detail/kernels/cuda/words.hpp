// Values as the 32-bit words that threads can pass to each other.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>

namespace thrand::detail {

// In a user's kernel, which may number its threads in any way.
__device__ __forceinline__ std::uint32_t lane_in_warp() {
  std::uint32_t lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

template <class T>
struct as_words {
  static constexpr int size = (sizeof(T) + 3) / 4;

  as_words() = default;
  __device__ __forceinline__ explicit as_words(const T& x) { memcpy(words, &x, sizeof(T)); }

  [[nodiscard]] __device__ __forceinline__ T value() const {
    T x;
    memcpy(static_cast<void*>(&x), words, sizeof(T));
    return x;
  }

  std::uint32_t words[size]{};
};

// What `shuffle` makes of each word of x.
template <class T, class Shuffle>
__device__ __forceinline__ T shuffled(const T& x, Shuffle shuffle) {
  as_words<T> passed{x};
  THRAND_DETAIL_UNROLL
  for (std::uint32_t& word : passed.words) word = shuffle(word);
  return passed.value();
}

// Not zero if x differs from that of the first among Size lanes. Padding may differ too, which only
// costs time.
template <int Size, class T>
__device__ __forceinline__ std::uint32_t difference_from_first([[maybe_unused]] const T& x) {
  std::uint32_t difference = 0;
  if constexpr (!std::is_empty_v<T>) {
    as_words<T> own{x};
    THRAND_DETAIL_UNROLL
    for (std::uint32_t& word : own.words) {
      asm("" : "+r"(word));  // gives padding a value
      difference |= word ^ __shfl_sync(~0U, word, 0, Size);
    }
  }
  return difference;
}

// Room in shared memory, where no constructor may run.
template <class T>
struct shared_cell {
  __device__ __forceinline__ void set(const T& x) { new (bytes) T(x); }
  [[nodiscard]] __device__ __forceinline__ T get() const {
    return *reinterpret_cast<const T*>(bytes);
  }

  alignas(T) unsigned char bytes[sizeof(T)];
};

}  // namespace thrand::detail
