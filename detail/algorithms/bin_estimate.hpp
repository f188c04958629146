// The quick way to an element's bin, which knows when it may be wrong.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <bit>
#include <cstdint>
#include <limits>

namespace thrand::detail {

// An element's position is distance * scale + offset, in bins, where the distance is from the least
// element that has a bin. Added to a power of two that is no less than the number of bins, the
// position shows in the bits of a T: the bin above, and the fraction of a bin below.
//
// The distance, the scale, the offset and the sum each round by at most half a unit of the last
// bit. With 1.5 units added, the bits are less than 1 unit too low and less than 4 too high. So the
// bin is right unless the fraction is under 4 units, and then it is right or one too high.
template <real T>
class bin_estimate {
 public:
  struct result {
    std::uint32_t index;  // past the last bin, for an element outside
    bool is_sure;
  };

  // Is never sure, and has every element outside.
  bin_estimate() = default;

  // The same, if T is too coarse or too small. No distance inside is over `longest`. Compiler flags
  // may flush a distance under `shortest` to zero.
  bin_estimate(std::uint32_t bins, long double scale, long double offset, long double shortest,
               long double longest) {
    using limits = std::numeric_limits<T>;
    const auto whole_bits = static_cast<int>(std::bit_width(bins - 1));
    const T base = power_of_two<T>(whole_bits);
    const long double unit = base * limits::epsilon();
    const auto start = static_cast<T>(base + offset + 1.5L * unit);
    if (whole_bits > format::fraction - 3 || start >= 2 * base || scale < limits::min() ||
        scale * shortest > unit / 16 || longest > limits::max()) {
      return;
    }
    scale_ = static_cast<T>(scale);
    start_ = start;
    shift_ = format::fraction - whole_bits;
    base_ = to_bits(base) >> shift_;
    sure_bits_ = (word{1} << shift_) - 4;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usable() const { return sure_bits_ != 0; }

  THRAND_DETAIL_INLINE result operator()(T distance) const {
    const word bits = to_bits(fma(distance, scale_, start_));
    const word index = min_of<word>((bits >> shift_) - base_, ~0U);
    return {static_cast<std::uint32_t>(index), (bits & sure_bits_) != 0};
  }

 private:
  using format = float_format<T>;
  using word = word_for<T>;

  T scale_ = 0, start_ = 0;
  word base_ = 1, sure_bits_ = 0;
  int shift_ = 0;
};

}  // namespace thrand::detail
