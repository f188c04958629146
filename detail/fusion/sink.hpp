// A sink consumes a source, a run at a time.
//
//   sink.take<Mode>(position, cursor, count)  consumes the run that a cursor has loaded
//   Sink::vector_size                         the run length that it takes best
//   Sink::is_plain                            if it has it, the sink meets no fault
//   sink.lead()                               the elements before its first aligned run
//   sink.is_aligned(position)                 whether an aligned mode may start there
//   sink.take_directly(position, cursor, n)   if it has it, may take a run that is not yet loaded
//   sink.open_block(), sink.close_block()     if it has them, all threads of a GPU block call these
//                                             before and after their runs
#pragma once

#include <thrand/detail/iterators/make_source.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace thrand::detail {

// For sinks to which all positions are alike.
struct unaligned_sink {
  static constexpr int vector_size = 1;

  [[nodiscard]] int lead() const { return 0; }
  [[nodiscard]] THRAND_INLINE bool is_aligned(std::int64_t /*position*/) const { return true; }
};

template <class F>
struct call_sink : unaligned_sink {
  F f;

  THRAND_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_INLINE void take(std::int64_t /*position*/, Cursor& values, int count) {
    THRAND_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) static_cast<void>(Mode::call(f, thrust::raw_reference_cast(values[i])));
    }
  }
};

template <class Out>
struct iterator_sink : unaligned_sink {
  Out out;

  THRAND_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_INLINE void take(std::int64_t position, Cursor& values, int count) {
    THRAND_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) *(out + static_cast<difference_of<Out>>(position + i)) = values[i];
    }
  }
};

// An array of small, plain elements, which a kernel writes a vector at a time.
template <class T>
struct array_sink {
  static constexpr int vector_size = vector_bytes / sizeof(T);
  static constexpr bool is_plain = true;

  T* out;

  [[nodiscard]] int lead() const {
    return static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(out)) % vector_bytes / sizeof(T));
  }

  [[nodiscard]] THRAND_INLINE bool is_aligned(std::int64_t position) const {
    return reinterpret_cast<std::uintptr_t>(out + position) % vector_bytes == 0;
  }

  // A plain copy on the CPU needs no buffer between the engine and the array.
  THRAND_ANY_SPACE
  template <class Cursor>
    requires requires(Cursor values, T* to) { values.load_into(to, 0); }
  THRAND_INLINE bool take_directly(std::int64_t position, Cursor& values, int count) {
    return values.load_into(out + position, count);
  }

  THRAND_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_INLINE void take(std::int64_t position, Cursor& values, int count) {
    if constexpr (Mode::stores_vectors && Mode::run % vector_size == 0) {
      T run[Mode::run]{};
      const T* const computed = run;
      iterator_sink<T*>{{}, run}.template take<Mode>(0, values, count);
      if (Mode::aligned || (count == Mode::run && is_aligned(position))) {
        Mode::store(out + position, run);
      } else {
        iterator_sink<T*>{{}, out}.template take<Mode>(position, computed, count);
      }
    } else {
      iterator_sink<T*>{{}, out}.template take<Mode>(position, values, count);
    }
  }
};

template <class T>
concept packs_into_vectors =
    std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T> &&
    std::is_trivially_default_constructible_v<T> && vector_bytes % sizeof(T) == 0;

THRAND_ANY_SPACE
template <class Out>
THRAND_INLINE auto make_sink(const Out& out) {
  using plain = thrust::try_unwrap_contiguous_iterator_t<Out>;
  using element = std::remove_pointer_t<plain>;
  if constexpr (plain_pointer<plain> && packs_into_vectors<element>) {
    return array_sink<element>{thrust::try_unwrap_contiguous_iterator(out)};
  } else {
    return iterator_sink<plain>{{}, thrust::try_unwrap_contiguous_iterator(out)};
  }
}

}  // namespace thrand::detail
