// Down one column of a matrix of points, each coordinate follows from the one before by one XOR,
// and a scramble is set up once. So where the order of work is free, a long range is read by
// columns.
#pragma once

#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/iterators/sobol/source.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <cuda/std/bit>
#include <utility>

namespace thrand::detail {

// The coordinates in one dimension of 2^StepBits points, which lie 2^StrideBits apart. The first
// has zeros in the bits that vary.
template <class T, int StrideBits, int StepBits>
class linear_column {
 public:
  static constexpr int stride_bits = StrideBits, steps = 1 << StepBits;

  template <class Scrambler>
  THRAND_DETAIL_INLINE linear_column(const Scrambler& scramble, const divisor& rows,
                                     std::uint64_t index) {
    const auto place = rows.divide(index);
    const auto dimension = static_cast<std::uint32_t>(place.remainder);
    const auto map = scramble.of(dimension);
    const auto image = [&](std::uint32_t point) {
      return map.times(sobol_digits(gray_code(point), dimension));
    };
    digits_ = image(static_cast<std::uint32_t>(place.quotient)) ^ map.shift;
    THRAND_DETAIL_UNROLL
    for (int carries = 0; carries < StepBits; ++carries) {
      changes_[carries] = image(((2U << carries) - 1) << StrideBits);
    }
  }

  THRAND_DETAIL_INLINE void load(int /*count*/) {}
  THRAND_DETAIL_INLINE T operator[](int /*i*/) const { return coordinate_of<T>(digits_); }

  // Takes one step, however many positions that is.
  THRAND_DETAIL_INLINE void advance(std::uint32_t /*n*/) {
    ++step_;
#ifdef __CUDA_ARCH__
    // Selecting keeps the changes in registers.
    std::uint32_t change = changes_[StepBits - 1];
    THRAND_DETAIL_UNROLL
    for (int bit = StepBits - 2; bit >= 0; --bit) {
      change = (step_ >> bit & 1) != 0 ? +changes_[bit] : +change;
    }
    digits_ ^= change;
#else
    digits_ ^= changes_[cuda::std::countr_zero(step_ | steps / 2)];
#endif
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t step() const { return step_; }

  // The same place, for steps that stay within an aligned run which starts here.
  [[nodiscard]] THRAND_DETAIL_INLINE linear_column as_start() const {
    linear_column run = *this;
    run.step_ = 0;
    return run;
  }

 private:
  std::uint32_t digits_;
  std::uint32_t changes_[StepBits];
  std::uint32_t step_ = 0;
};

// Cuts a range into tiles of whole columns. A *line* has the coordinates of as many points as a
// column's stride. A tile starts at a multiple of its size, counted from point 0.
struct column_tiles {
  // A tile is so many columns high.
  template <class Column, class Source>
  static column_tiles of(const Source& points, std::int64_t n, int height) {
    const auto line = static_cast<std::int64_t>(points.rows.value << Column::stride_bits);
    const std::int64_t size = line * Column::steps * height;
    const std::int64_t origin = -(static_cast<std::int64_t>(points.index) % size);
    return {{static_cast<std::uint64_t>(line)}, size, origin, cuda::ceil_div(n - origin, size)};
  }

  divisor line;
  std::int64_t size, origin, count;
};

// Whether there are enough points to pay for the columns, and none past the last.
template <class Source>
bool suits_columns(const Source& points, std::int64_t n) {
  const auto count = static_cast<std::uint64_t>(n);
  return count / points.rows.value >= 512 && points.has(0, count);
}

// Counts the leaves of a source that are Sobol points. One that cannot go an item at a time counts
// as many. Where there is one, `find` returns it.
template <class Source>
struct sobol_leaves {
  static constexpr int count = 2;
};

template <class It>
struct sobol_leaves<data_source<It>> {
  static constexpr int count = 0;
};

template <class T>
struct sobol_leaves<position_source<T>> {
  static constexpr int count = 0;
};

template <class T, class Scramble>
struct sobol_leaves<sobol_source<T, Scramble>> {
  static constexpr int count = 1;

  static auto find(const sobol_source<T, Scramble>& source) { return source; }
};

template <class How, std::size_t... I, class... Source>
struct sobol_leaves<mapped_source<How, slots<std::index_sequence<I...>, Source...>>> {
  static constexpr int count = (sobol_leaves<Source>::count + ...);

  template <class Mapped>
  static auto find(const Mapped& source) {
    return find_in<((I * sobol_leaves<Source>::count) + ...)>(source.inputs);
  }

 private:
  template <std::size_t J, class Input>
  static auto find_in(const slot<J, Input>& input) {
    return sobol_leaves<Input>::find(input.value);
  }
};

}  // namespace thrand::detail
