// Consuming and reducing a stretch of a source on one thread, of the CPU or of a user's kernel.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/tree.hpp>

#include <cstdint>
#include <cuda/std/utility>

namespace thrand::detail {

struct serial_mode {
  static constexpr bool aligned = false;
  static constexpr bool stores_vectors = false;

  THRAND_ANY_SPACE
  template <class F, class... X>
  THRAND_INLINE static decltype(auto) call(F& f, X&&... x) {
    return f(cuda::std::forward<X>(x)...);
  }
};

THRAND_ANY_SPACE
template <class Mode, class Source, class Sink>
THRAND_HOST_DEVICE void consume_serially(const Source& source, std::int64_t first,
                                         std::int64_t last, Sink sink) {
  auto values = source.template cursor<Mode>(first, 0);
  for (; first < last; first += Mode::run) {
    const auto count = static_cast<int>(min_of<std::int64_t>(last - first, Mode::run));
    bool stored = false;  // NOLINT(misc-const-correctness): only some sinks set it
    if constexpr (requires { sink.take_directly(first, values, count); }) {
      stored = sink.take_directly(first, values, count);
    }
    if (!stored) {
      values.load(count);
      sink.template take<Mode>(first, values, count);
    }
    values.advance(Mode::run);
  }
}

// The stretch is not empty.
THRAND_ANY_SPACE
template <class Mode, class T, class Source, class Op>
THRAND_HOST_DEVICE T reduce_serially(const Source& source, std::int64_t first, std::int64_t last,
                                     Op op) {
  auto values = source.template cursor<Mode>(first, 0);
  tree_builder<Mode, T, 62> tree;
  std::uint64_t runs = 0;
  do {
    const auto count = static_cast<int>(min_of<std::int64_t>(last - first, Mode::run));
    values.load(count);
    tree.push(runs++, Mode::template reduce_run<T>(values, count, op), op);
    values.advance(Mode::run);
    first += Mode::run;
  } while (first < last);
  return tree.root(runs, op);
}

}  // namespace thrand::detail
