// How the CPU reads: a batch at a time, of a size that fits the cache.
#pragma once

#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/simd/batch_size.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// How many of a batch's T go on the stack at once. A thread may have no more than 512 KiB.
template <class T>
inline constexpr int piece_size =
    min_of(batch_size, static_cast<int>(std::bit_floor((16U << 10) / sizeof(T) | 1)));

// A random source brings it.
template <class Sequence>
struct host_cursor_for;

struct batch_mode : serial_mode_base {
  static constexpr int items_per_load = batch_size;

  template <class Sequence>
  using random_cursor = typename host_cursor_for<Sequence>::type;

  THRAND_DETAIL_INLINE static constexpr int loop_limit(int count) { return count; }

  // Under -ffast-math a compiler would regroup the sums of a tree or a scan, if it saw two in a
  // row.
#if defined(__ASSOCIATIVE_MATH__) || defined(__FAST_MATH__)
  THRAND_DETAIL_ANY_SPACE
  template <class F, class... X>
  THRAND_DETAIL_INLINE static decltype(auto) call(F& f, X&&... x) {
    if constexpr (real<decltype(f(cuda::std::forward<X>(x)...))>) {
      return fence(f(cuda::std::forward<X>(x)...));
    } else {
      return f(cuda::std::forward<X>(x)...);
    }
  }
#endif

  template <class T, class Cursor, class Op>
  static T reduce_load(Cursor& values, int count, Op& op) {
    if constexpr (choosing<Op>) {
      // From left to right, the choice is a branch that is seldom taken.
      T chosen = values[0];
      THRAND_DETAIL_UNROLL_A_LITTLE
      for (int i = 1; i < count; ++i) chosen = op.template apply<batch_mode>(chosen, values[i]);
      return chosen;
    } else if constexpr (counts_bools<T, Op, decltype(values[0])>) {
      int trues = 0;
      for (int i = 0; i < count; ++i) trues += values[i] ? 1 : 0;
      return trues;
    } else if constexpr (piece_size<T> == items_per_load) {
      return reduce_piece<T>(values, 0, count, op);
    } else {
      tree_builder<batch_mode, T, std::bit_width(unsigned{items_per_load / piece_size<T>}) - 1>
          tree;
      std::uint32_t pieces = 0;
      int first = 0;
      do {
        const int size = min_of(count - first, piece_size<T>);
        tree.push(pieces++, reduce_piece<T>(values, first, size, op), op);
        first += size;
      } while (first < count);
      return tree.root(pieces, op);
    }
  }

 private:
  template <class T, class Cursor, class Op>
  static T reduce_piece(Cursor& values, int first, int count, Op& op) {
    T leaves[piece_size<T>];
    for (int i = 0; i < count; ++i) leaves[i] = leaf<T>(values[first + i]);
    forget_origin(leaves);
    return reduce_level(leaves, count, op);
  }

  // A level at a time, into a new array, which compilers vectorize.
  template <class T, int Size, class Op>
  static T reduce_level(const T (&level)[Size], [[maybe_unused]] int count,
                        [[maybe_unused]] Op& op) {
    if constexpr (Size == 1) {
      return level[0];
    } else {
      T next[Size / 2];
      const long pairs = min_of(count, Size) / 2;
      for (long i = 0; i < pairs; ++i)
        next[i] = combine<serial_mode_base>(op, level[2 * i], level[2 * i + 1]);
      if (count < Size && count % 2 != 0) next[pairs] = level[count - 1];
      // Also keeps GCC from warning about the entries past the count.
      forget_origin(next);
      return reduce_level(next, (count + 1) / 2, op);
    }
  }
};

static_assert(serial_mode<batch_mode>);

}  // namespace thrand::detail
