// Consuming, reducing and searching a range of a source on one thread, of the CPU or of a user's
// kernel.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/contracts.hpp>
#include <thrand/detail/fusion/tree.hpp>

#include <cstdint>
#include <cuda/std/utility>

namespace thrand::detail {

// Makes the CPU's compiler forget how the values at an address were computed. It could otherwise
// fuse a sum with the product that made its operand.
THRAND_DETAIL_INLINE void forget_origin([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
  asm volatile("" : : "r"(address) : "memory");
#endif
}

// What the modes of one thread share.
struct serial_mode_base {
  static constexpr bool aligned = false;
  static constexpr bool stores_vectors = false;

  THRAND_DETAIL_ANY_SPACE
  template <class F, class... X>
  THRAND_DETAIL_INLINE static decltype(auto) call(F& f, X&&... x) {
    return f(cuda::std::forward<X>(x)...);
  }
};

THRAND_DETAIL_ANY_SPACE
template <mode Mode, source Source, sink Sink>
THRAND_HOST_DEVICE void consume_serially(const Source& source, std::int64_t first,
                                         std::int64_t last, Sink sink) {
  cursor auto values = source.template cursor<Mode>(first, 0);
  for (; first < last; first += Mode::items_per_load) {
    const auto count = static_cast<int>(min_of<std::int64_t>(last - first, Mode::items_per_load));
    bool stored = false;  // NOLINT(misc-const-correctness): only some sinks set it
    if constexpr (requires { sink.take_directly(first, values, count); }) {
      stored = sink.take_directly(first, values, count);
    }
    if (!stored) {
      values.load(count);
      sink.template take<Mode>(first, values, count);
    }
    values.advance(Mode::items_per_load);
  }
}

// The range is not empty.
THRAND_DETAIL_ANY_SPACE
template <serial_mode Mode, class T, source Source, class Op>
THRAND_HOST_DEVICE T reduce_serially(const Source& source, std::int64_t first, std::int64_t last,
                                     Op op) {
  cursor auto values = source.template cursor<Mode>(first, 0);
  tree_builder<Mode, T, 62> tree;
  std::uint64_t loads = 0;
  do {
    const auto count = static_cast<int>(min_of<std::int64_t>(last - first, Mode::items_per_load));
    values.load(count);
    tree.push(loads++, Mode::template reduce_load<T>(values, count, op), op);
    values.advance(Mode::items_per_load);
    first += Mode::items_per_load;
  } while (first < last);
  return tree.root(loads, op);
}

// The first position at which a source of bools is true, or `last`.
THRAND_DETAIL_ANY_SPACE
template <mode Mode, source Source>
THRAND_HOST_DEVICE std::int64_t find_serially(const Source& source, std::int64_t first,
                                              std::int64_t last) {
  cursor auto values = source.template cursor<Mode>(first, 0);
  for (; first < last; first += Mode::items_per_load) {
    const auto count = static_cast<int>(min_of<std::int64_t>(last - first, Mode::items_per_load));
    values.load(count);
    const int limit = Mode::loop_limit(count);
    THRAND_DETAIL_UNROLL_A_LITTLE
    for (int i = 0; i < limit; ++i) {
      if (i < count && values[i]) return first + i;
    }
    values.advance(Mode::items_per_load);
  }
  return last;
}

}  // namespace thrand::detail
