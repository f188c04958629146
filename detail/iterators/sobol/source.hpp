// The rows of a matrix of Sobol points as a source. Four dimensions share their look-ups.
#pragma once

#include <thrand/detail/distributions/parameters.hpp>
#include <thrand/detail/iterators/sobol/digits.hpp>
#include <thrand/detail/iterators/sobol/scramble.hpp>
#include <thrand/detail/math/round_down.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

#define THRAND_DETAIL_NO_POINT "thrand::sobol: the point must be from 0 to 2^32 - 1"

// Key is a key, or `unscrambled`.
template <class Key>
using scrambler_for = std::conditional_t<any_key<Key>, owen_scrambler, unscrambled>;

// One coordinate, given the digits of its quad. Selecting keeps those in registers.
template <real T, class Scrambler>
THRAND_DETAIL_INLINE T sobol_value(const Scrambler& scramble, const digit_quad& quad,
                                   std::uint32_t lane, std::uint32_t dimension) {
  const std::uint32_t even = lane < 2 ? +quad.lane[0] : +quad.lane[2];
  const std::uint32_t odd = lane < 2 ? +quad.lane[1] : +quad.lane[3];
  const std::uint32_t digits = scramble(dimension, lane % 2 == 0 ? even : odd);
  if constexpr (sizeof(T) == 4) {
    return open_unit(digits);
  } else {
    return fma(static_cast<double>(digits), 0x1p-32, 0x1p-33);
  }
}

template <real T, class Key>
THRAND_DETAIL_INLINE T sobol_coordinate(const Key& k, std::uint64_t point,
                                        std::uint64_t dimension) {
  if (point >> 32 != 0 || dimension >= sobol_seeds) {
    require(point >> 32 == 0, THRAND_DETAIL_NO_POINT);
    require(dimension < sobol_seeds, "thrand::sobol: the dimension must be from 0 to 1110");
    return invalid_value<T>();
  }
  const auto d = static_cast<std::uint32_t>(dimension);
  return sobol_value<T>(scrambler_for<Key>{k},
                        sobol_digits(static_cast<std::uint32_t>(point), d / 4), d % 4, d);
}

template <real T, class Scrambler, class Mode>
struct sobol_cursor {
  THRAND_DETAIL_INLINE sobol_cursor(const Scrambler& scramble, const divisor& rows,
                                    std::uint64_t index)
      : scramble{scramble}, rows{rows}, index{index} {}

  THRAND_DETAIL_INLINE void load(int count) {
    const auto start = rows.divide(index);
    std::uint64_t point = start.quotient;
    auto dimension = static_cast<std::uint32_t>(start.remainder);
    digit_quad quad{};
    bool all_exist = true;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i >= count) break;
      const std::uint32_t lane = (Mode::aligned ? i : dimension) % 4;
      if (i == 0 || lane == 0)
        quad = sobol_digits(static_cast<std::uint32_t>(point), dimension / 4);
      const T x = sobol_value<T>(scramble, quad, lane, dimension);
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

  THRAND_DETAIL_INLINE T operator[](int i) const { return values[i]; }
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { index += n; }

  Scrambler scramble;
  divisor rows;
  std::uint64_t index;
  T values[Mode::items_per_load]{};
};

template <real T, class Key>
struct sobol_source {
  static constexpr int packet_size = 4;
  static constexpr bool reads_memory = true;
  static constexpr bool is_costly = any_key<Key>;
  static constexpr bool is_slower_than_memory = is_costly;
  static constexpr bool may_fault = true;

  // The scrambler, set up once, unless its key is known only when a kernel runs.
  using keying = std::conditional_t<deferred_key<Key>, Key, scrambler_for<Key>>;

  keying scramble;
  divisor rows;
  std::uint64_t index;

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  [[nodiscard]] THRAND_DETAIL_INLINE auto identity(const F& f) const {
    return f(scramble, rows.value, index);
  }

  // Loads are whole quads, of points that exist.
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    const std::uint64_t start = index + static_cast<std::uint64_t>(first);
    const std::uint64_t end = rows.value << 32;
    return (start | rows.value) % 4 == 0 && start < end && count <= end - start;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return sobol_cursor<T, scrambler_for<Key>, Mode>{
        scrambler_for<Key>{scramble}, rows, index + static_cast<std::uint64_t>(first) + offset};
  }
};

}  // namespace thrand::detail
