#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstdint>

namespace thrand::detail {

// Writes one thread's array, of places 0 to `last`, in that order. A GPU collects whole sectors of
// memory first: random reads would drive a part-written one from the cache, to be read back later.
template <class T>
struct path_writer {
  static constexpr std::uint32_t width = 32 / sizeof(T);

  struct alignas(32) sector {
    T cells[width];
  };

  T* first;
  std::uint32_t last;
  sector held{};

  THRAND_DETAIL_INLINE void put(std::uint32_t place, T x) {
    T* const at = first + place;
#ifdef __CUDA_ARCH__
    const auto cell =
        static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(at)) / sizeof(T) % width;
    if (place >= cell && last - place >= width - 1 - cell) {
      // Shifting keeps the cells in registers; indexing would not.
      THRAND_DETAIL_UNROLL
      for (std::uint32_t i = 1; i < width; ++i) held.cells[i - 1] = held.cells[i];
      held.cells[width - 1] = x;
      if (cell == width - 1) reinterpret_cast<sector*>(at + 1)[-1] = held;
      return;
    }
#endif
    *at = x;
  }
};

}  // namespace thrand::detail
