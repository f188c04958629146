// On which side of a bin's edge a number lies, in exact arithmetic.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// digits * 2^exponent, which holds any float or integer, and its product with a number of bins.
struct dyadic {
  __int128_t digits;
  int exponent;

  // The number is finite.
  template <class T>
  THRAND_DETAIL_INLINE static dyadic of(T x) {
    if constexpr (real<T>) {
      using format = float_format<T>;
      const auto bits = to_bits(x);
      const auto field = static_cast<int>((bits & ~format::sign) >> format::fraction);
      const auto digits = static_cast<std::int64_t>((bits & format::fraction_mask) |
                                                    (field != 0 ? format::fraction_mask + 1 : 0));
      return {(bits & format::sign) != 0 ? -digits : digits,
              max_of(field, 1) - format::bias - format::fraction};
    } else {
      return {x, 0};
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE dyadic times(std::int64_t n) const {
    return {digits * n, exponent};
  }
};

THRAND_DETAIL_INLINE bool sum_is_negative(const dyadic& a, const dyadic& b, const dyadic& c) {
  // Rounding down to the last digit of the next coarser term keeps the sign of the whole sum.
  __int128_t sum = 0;
  int last = min_of(a.exponent, min_of(b.exponent, c.exponent));
  const auto take = [&](const dyadic& term) {
    sum = (sum >> min_of(term.exponent - last, 127)) + term.digits;
    last = term.exponent;
  };
  const bool b_is_finer = b.exponent < a.exponent;
  const dyadic fine = b_is_finer ? b : a;
  const dyadic coarse = b_is_finer ? a : b;
  const bool c_is_first = c.exponent < fine.exponent;
  const bool c_is_last = c.exponent >= coarse.exponent;
  take(c_is_first ? c : fine);
  take(c_is_first ? fine : (c_is_last ? coarse : c));
  take(c_is_last ? c : coarse);
  return sum < 0;
}

// Edge k is at lower + k (upper - lower) / bins.
struct bin_edges {
  dyadic lower, upper;
  std::int64_t bins;

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_reached(std::int64_t k, const dyadic& x) const {
    return !sum_is_negative(lower.times(k - bins), upper.times(-k), x.times(bins));
  }
};

}  // namespace thrand::detail
