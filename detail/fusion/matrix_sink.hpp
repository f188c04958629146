#pragma once

#include <thrand/detail/fusion/sink.hpp>

#include <cstdint>

namespace thrand::detail {

// Passes positions on to another sink, leaving a gap after every `columns` of them.
template <class Sink>
struct matrix_sink : sink_base {
  static constexpr int vector_size = Sink::vector_size;

  Sink rows;
  divisor columns;
  std::uint64_t gap;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t position, Cursor& values, int count) {
    const auto dense = static_cast<std::uint64_t>(position);
    const auto [row, column] = columns.divide(dense);
    place at{dense + row * gap, column};

    if (at.column + static_cast<std::uint64_t>(count) <= columns.value) {
      rows.template take<unaligned<Mode>>(at.signed_offset(), values, count);
      return;
    }
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) *(rows.out + at.signed_offset()) = values[i];
      ++at.offset;
      if (++at.column == columns.value) at = {at.offset + gap, 0};
    }
  }

  // Whole loads from the source can still start anywhere in memory.
  template <class Mode>
  struct unaligned : Mode {
    static constexpr bool aligned = false;
  };

  struct place {
    std::uint64_t offset, column;

    [[nodiscard]] THRAND_DETAIL_INLINE auto signed_offset() const {
      return static_cast<std::int64_t>(offset);
    }
  };
};

static_assert(sink<matrix_sink<array_sink<int>>>);

}  // namespace thrand::detail
