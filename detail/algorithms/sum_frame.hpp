// The squares of 64-bit numbers have too many bits, or too wide a range, to be summed as they are.
#pragma once

#include <thrand/detail/algorithms/power_sums.hpp>
#include <thrand/detail/base/integer.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// A sample's sums are those of (x - origin) * scale. Both follow from its least and greatest
// number, and for most samples they are 0 and 1.
template <class T>
struct sum_frame {
  static constexpr bool varies = sizeof(T) == 8;

  T origin = 0;
  double scale = 1;

  // The origin is the least number if all agree to 16 bits, which makes their differences exact.
  THRAND_DETAIL_INLINE static sum_frame of([[maybe_unused]] T least, [[maybe_unused]] T greatest) {
    if constexpr (!varies) {
      return {};
    } else if constexpr (real<T>) {
      const bool is_close = mul(sub(greatest, least), 0x1p16) < smaller(abs(least), abs(greatest));
      const double size = larger(abs(least), abs(greatest));
      return {is_close ? least : 0,
              size > 0x1p400 ? 0x1p-600 : (size < 0x1p-400 && size != 0 ? 0x1p600 : 1)};
    } else {
      const auto low = static_cast<std::uint64_t>(least);
      const auto high = static_cast<std::uint64_t>(greatest);
      const std::uint64_t nearest =
          is_negative(greatest) ? 0 - high : (is_negative(least) ? 0 : low);
      return {high - low < nearest >> 16 ? least : 0};
    }
  }

  // Of a number in the sample.
  [[nodiscard]] THRAND_DETAIL_INLINE double_double measure(T x) const {
    if constexpr (!varies) {
      return {static_cast<double>(x)};
    } else if constexpr (real<T>) {
      return {mul(sub(x, origin), scale)};
    } else {
      const T distance = x - origin;
      const T last_bits = distance & 2047;
      return double_double::sum(static_cast<double>(distance - last_bits),
                                static_cast<double>(last_bits));
    }
  }
};

// The sums of n numbers, in the frame of a sample that includes them.
template <class T>
THRAND_DETAIL_COLD power_sums reframed(power_sums sums, double n, sum_frame<T> from,
                                       sum_frame<T> to) {
  if (from.scale != to.scale) {
    const double ratio = div(to.scale, from.scale);
    sums = {sums.sum.scaled(ratio), sums.squares.scaled(ratio).scaled(ratio)};
  }
  return sums.shifted(to.measure(from.origin), n);
}

}  // namespace thrand::detail
