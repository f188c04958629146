// An array that is only copied.
#pragma once

#include <thrand/detail/fusion/source.hpp>

#include <cstdint>
#include <cstring>

namespace thrand::detail {

// Reads a whole load at once. A compiler does that by itself only for elements of 4 bytes or more.
template <class T, int Items>
struct vector_cursor {
  struct alignas(vector_bytes) vector {
    std::uint32_t words[Items * sizeof(T) / 4];
  };

  const T* next;
  T items[Items]{};

  THRAND_DETAIL_INLINE void load(int /*count*/) {
    const vector whole = *reinterpret_cast<const vector*>(next);
    memcpy(items, &whole, sizeof items);
  }

  THRAND_DETAIL_INLINE T operator[](int i) const { return items[i]; }
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { next += n; }
};

template <class T>
struct copied_source : data_source<const T*> {
  static constexpr bool may_fault = false;
  static constexpr bool is_copied = true;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    if constexpr (Mode::aligned && Mode::items_per_load * sizeof(T) % vector_bytes == 0) {
      return vector_cursor<T, Mode::items_per_load>{this->it + first + offset};
    } else {
      return data_source<const T*>::template cursor<Mode>(first, offset);
    }
  }
};

}  // namespace thrand::detail
