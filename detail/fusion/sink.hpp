// The sinks that call a functor, and that write to an iterator or an array.
#pragma once

#include <thrand/detail/fusion/contracts.hpp>
#include <thrand/detail/fusion/source.hpp>

#include <thrust/memory.h>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace thrand::detail {

// For sinks to which all positions are alike.
struct sink_base {
  static constexpr int vector_size = 1;
  static constexpr bool may_fault = true;
  static constexpr bool has_block_work = false;

  [[nodiscard]] int lead() const { return 0; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t /*position*/) const {
    return true;
  }
};

template <class F>
struct call_sink : sink_base {
  F f;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t /*position*/, Cursor& values, int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) static_cast<void>(Mode::call(f, thrust::raw_reference_cast(values[i])));
    }
  }
};

template <class Out>
struct iterator_sink : sink_base {
  Out out;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t position, Cursor& values, int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) *(out + static_cast<difference_of<Out>>(position + i)) = values[i];
    }
  }
};

// An array of small, plain elements, which a kernel writes a vector at a time.
template <class T>
struct array_sink {
  static constexpr int vector_size = vector_bytes / sizeof(T);
  static constexpr bool may_fault = false;
  static constexpr bool has_block_work = false;

  T* out;

  // Up to a multiple of what a warp stores at once. A GPU is a sixth slower with stores astride.
  [[nodiscard]] int lead() const {
    return static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(out)) % 512 / sizeof(T));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t position) const {
    return reinterpret_cast<std::uintptr_t>(out + position) % vector_bytes == 0;
  }

  // A plain copy on the CPU needs no buffer between the engine and the array.
  THRAND_DETAIL_ANY_SPACE
  template <class Cursor>
    requires requires(Cursor values, T* to) { values.load_into(to, 0); }
  THRAND_DETAIL_INLINE bool take_directly(std::int64_t position, Cursor& values, int count) {
    return values.load_into(out + position, count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t position, Cursor& values, int count) {
    if constexpr (Mode::stores_vectors && Mode::items_per_load % vector_size == 0) {
      T items[Mode::items_per_load]{};
      const T* const computed = items;
      iterator_sink<T*>{{}, items}.template take<Mode>(0, values, count);
      if (Mode::aligned || (count == Mode::items_per_load && is_aligned(position))) {
        Mode::store(out + position, items);
      } else {
        iterator_sink<T*>{{}, out}.template take<Mode>(position, computed, count);
      }
    } else {
      iterator_sink<T*>{{}, out}.template take<Mode>(position, values, count);
    }
  }
};

static_assert(sink<call_sink<any_functor>> && sink<iterator_sink<int*>> && sink<array_sink<int>>);

template <class T>
concept packs_into_vectors =
    std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T> &&
    std::is_trivially_default_constructible_v<T> && vector_bytes % sizeof(T) == 0;

}  // namespace thrand::detail
