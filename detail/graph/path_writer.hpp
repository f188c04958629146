#pragma once

#include <thrand/detail/attributes.hpp>

#include <cstdint>

namespace thrand::detail {

// Writes one thread's array from start to end. A GPU collects whole sectors of memory first: random
// reads would drive a part-written one from the cache, to be read back for the rest.
template <class T>
class path_writer {
 public:
  THRAND_INLINE path_writer(T* first, std::int64_t size)
      : at_{first},
        whole_first_{sector_of(first + (width - 1))},
        whole_end_{sector_of(first + size)} {}

  THRAND_INLINE void put(T x) {
#ifdef __CUDA_ARCH__
    if (const auto at = reinterpret_cast<std::uintptr_t>(at_);
        at >= whole_first_ && at < whole_end_) {
      // Shifting keeps the cells in registers; indexing would not.
      THRAND_UNROLL
      for (int i = 1; i < width; ++i) held_.cells[i - 1] = held_.cells[i];
      held_.cells[width - 1] = x;
      ++at_;
      if ((at + sizeof(T)) % bytes == 0) reinterpret_cast<sector*>(at_)[-1] = held_;
      return;
    }
#endif
    *at_++ = x;
  }

 private:
  static constexpr int bytes = 32;
  static constexpr int width = bytes / sizeof(T);

  struct alignas(bytes) sector {
    T cells[width];
  };

  THRAND_INLINE static std::uintptr_t sector_of(const T* p) {
    return reinterpret_cast<std::uintptr_t>(p) / bytes * bytes;
  }

  T* at_;
  std::uintptr_t whole_first_, whole_end_;
  sector held_{};
};

}  // namespace thrand::detail
