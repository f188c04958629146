// The fold behind selections and partitions.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>
#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/simd/batch_size.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// Counts the marked items, and writes the first `capacity` of them to one output. The others go to
// a second, unless that is `nothing`. Nothing is written before it has been read.
template <class T, class Out, class Rest = nothing>
struct apart_job {
  using item = maybe<T>;
  using state = std::int64_t;
  static constexpr bool has_rest = !std::is_same_v<Rest, nothing>;

  Out out;
  std::int64_t capacity;
  Rest rest{};

  // Whether the last load had so few marks, or so many, that a CPU would predict them.
  bool is_steady = false;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE state take(std::int64_t position, state marks, Cursor& values, int count) {
    if constexpr (Mode::items_per_load < batch_size) {
      return take_by_branches<Mode>(position, marks, values, count);
    } else {
      const state after = is_steady && marks + count <= capacity
                              ? take_by_branches<Mode, false>(position, marks, values, count)
                              : take_in_pieces(position, marks, values, count);
      is_steady = min_of(after - marks, count - (after - marks)) < count / 64;
      return after;
    }
  }

  static state total(const item* items, std::int64_t count) {
    state marks = 0;
    for (std::int64_t i = 0; i < count; ++i) marks += items[i].count;
    return marks;
  }

  static state join(state left, state right) { return left + right; }

 private:
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, bool MayFill = true, class Cursor>
  THRAND_DETAIL_INLINE state take_by_branches([[maybe_unused]] std::int64_t position, state marks,
                                              Cursor& values, int count) {
    const int limit = Mode::loop_limit(count);
    THRAND_DETAIL_UNROLL_A_LITTLE
    for (int i = 0; i < limit; ++i) {
      if (i >= count) break;
      auto&& x = values[i];
      if (x.count) {
        if (!MayFill || marks < capacity) detail::write_at(out, marks, x.value);
        ++marks;
      } else if constexpr (has_rest) {
        detail::write_at(rest, position + i - marks, x.value);
      }
    }
    return marks;
  }

  // Stores each item whatever its mark, and so has no branch.
  THRAND_DETAIL_ANY_SPACE
  template <class Cursor>
  THRAND_DETAIL_INLINE state take_in_pieces([[maybe_unused]] std::int64_t position, state marks,
                                            Cursor& values, int count) {
    constexpr int piece = min_of<int>(batch_size, std::bit_floor(4096 / sizeof(T) | 1));
    T front[piece];
    [[maybe_unused]] T back[has_rest ? piece : 1];  // NOLINT(misc-const-correctness)
    for (int first = 0; first < count; first += piece) {
      const int size = min_of(count - first, piece);
      long kept = 0;
      THRAND_DETAIL_UNROLL_A_LITTLE
      for (int i = 0; i < size; ++i) {
        auto&& x = values[first + i];
        front[kept] = x.value;
        if constexpr (has_rest) back[i - kept] = x.value;
        kept += x.count;
      }
      write(out, marks, front, min_of<std::int64_t>(kept, capacity - marks));
      if constexpr (has_rest) write(rest, position + first - marks, back, size - kept);
      marks += kept;
    }
    return marks;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class To>
  THRAND_DETAIL_INLINE static void write(const To& to, std::int64_t place, const T* items,
                                         std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) detail::write_at(to, place + i, items[i]);
  }
};

}  // namespace thrand::detail
