// The rows of a matrix of Sobol points as a source. Four dimensions share their look-ups.
#pragma once

#include <thrand/detail/iterators/sobol/coordinate.hpp>

#include <concepts>
#include <cstdint>
#include <cuda/bit>
#include <cuda/std/bit>

namespace thrand::detail {

template <class T, class Scrambler, class Mode>
struct sobol_cursor {
  static constexpr bool has_runs = !Mode::aligned && !std::same_as<Scrambler, nested_scrambler>;

  THRAND_DETAIL_INLINE sobol_cursor(const Scrambler& scramble, const divisor& rows,
                                    std::uint64_t index)
      : scramble{scramble}, rows{rows}, index{index} {
    if constexpr (has_runs) {
      if (rows.value != 1) return;
      const auto map = scramble.of(0);
      only_map = {map.first_column, map.shift};
    }
  }

  THRAND_DETAIL_INLINE void load(int count) {
    if constexpr (has_runs) {
      if (rows.value == 1 && index >> 32 == 0 && (index + count - 1) >> 32 == 0)
        return load_run(count);
    }
    const auto start = rows.divide(index);
    std::uint64_t point = start.quotient;
    auto dimension = static_cast<std::uint32_t>(start.remainder);
    if constexpr (Mode::aligned) dimension &= ~3U;  // which only tells the compiler
    digit_quad quad{};
    bool all_exist = true;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i >= count) break;
      const std::uint32_t lane = (Mode::aligned ? i : dimension) % 4;
      if (i == 0 || lane == 0) {
        quad = sobol_quad(gray_code(static_cast<std::uint32_t>(point)), dimension / 4);
      }
      // Selecting keeps the quad in registers.
      const std::uint32_t even = lane < 2 ? +quad.lane[0] : +quad.lane[2];
      const std::uint32_t odd = lane < 2 ? +quad.lane[1] : +quad.lane[3];
      const T x = coordinate_of<T>(scramble(dimension, lane % 2 == 0 ? even : odd));
      const bool exists = Mode::aligned || point >> 32 == 0;
      values[i] = exists ? x : invalid_value<T>();
      all_exist &= exists;
      ++dimension;
      if ((!Mode::aligned || lane == 3) && dimension == rows.value) {
        dimension = 0;
        ++point;
      }
    }
    require(all_exist, THRAND_DETAIL_NO_POINT);
  }

  // Neighbouring points in dimension 0, whose direction numbers are the powers of two.
  THRAND_DETAIL_INLINE void load_run(int count) {
    auto point = static_cast<std::uint32_t>(index);
    std::uint32_t digits = only_map.times(cuda::bit_reverse(gray_code(point))) ^ only_map.shift;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      values[i] = coordinate_of<T>(digits);
      digits ^= only_map.first_column >> cuda::std::countr_zero(++point | 1U << 31);
    }
  }

  THRAND_DETAIL_INLINE T operator[](int i) const { return values[i]; }
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { index += n; }

  Scrambler scramble;
  divisor rows;
  std::uint64_t index;
  linear_scrambler::affine_map only_map{};  // if there is one dimension
  T values[Mode::items_per_load]{};
};

// A mode that reads down the columns brings a cursor of its own.
template <class T, class Scrambler, class Mode>
struct sobol_cursor_for {
  using type = sobol_cursor<T, Scrambler, Mode>;
};

template <class T, class Scrambler, class Mode>
  requires requires { typename Mode::column; }
struct sobol_cursor_for<T, Scrambler, Mode> {
  using type = typename Mode::column;
};

template <coordinate_type T, class Scramble>
struct sobol_source {
  using value_type = T;
  using scrambler = scrambler_for<Scramble>;
  static constexpr int packet_size = 4;
  static constexpr bool reads_memory = true;
  static constexpr bool is_costly = !std::same_as<Scramble, unscrambled>;
  static constexpr bool is_slower_than_memory = is_costly;
  static constexpr bool may_fault = true;

  kept_scramble<Scramble> scramble;
  divisor rows;
  std::uint64_t index;

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  [[nodiscard]] THRAND_DETAIL_INLINE auto identity(const F& f) const {
    return f(scramble, rows.value, index);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool has(std::int64_t first, std::uint64_t count) const {
    const std::uint64_t start = index + static_cast<std::uint64_t>(first);
    const std::uint64_t end = rows.value << 32;
    return start < end && count <= end - start;
  }

  // Loads are whole quads, of points that exist.
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    return ((index + static_cast<std::uint64_t>(first)) | rows.value) % 4 == 0 && has(first, count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return typename sobol_cursor_for<T, scrambler, Mode>::type{
        scrambler{scramble}, rows, index + static_cast<std::uint64_t>(first) + offset};
  }
};

}  // namespace thrand::detail
