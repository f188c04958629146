// Values as the 32-bit words that threads can pass to each other.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstdint>
#include <cstring>
#include <new>

namespace thrand::detail {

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
