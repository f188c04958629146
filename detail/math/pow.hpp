#pragma once

#include <thrand/detail/math/precise_exp.hpp>

namespace thrand::detail {

// log(x) with about 12 bits more than T has, for a finite x above zero. With x = 2^e m, and
// s = (m - 1) / (m + 1), it is e log(2) + 2 (s + s^3 / 3 + s^5 / 5 + ...).
template <real T>
THRAND_DETAIL_INLINE doubled<T> precise_log(T x) {
  using format = float_format<T>;
  using c = coefficients<T>;
  // m starts at 181 / 256.
  constexpr word_for<T> below_one = word_for<T>{75} << (format::fraction - 7);

  // The bits of a subnormal number count multiples of the least, and no build flushes those.
  const word_for<T> bits = fence(to_bits(x));
  const bool is_subnormal = bits <= format::fraction_mask;
  const word_for<T> shifted = (is_subnormal ? to_bits(signed_to_float(bits)) : bits) + below_one;
  const T m = from_bits((shifted & format::fraction_mask) + (format::power(0) - below_one));
  const auto e = static_cast<T>(static_cast<int>(shifted >> format::fraction) - format::bias +
                                (is_subnormal ? 1 - format::bias - format::fraction : 0));

  const T above = sub(m, T{1});
  const auto below = doubled<T>::sum(m, 1);
  const T quotient = div(above, below.high);
  const T remainder = fma(-quotient, below.low, fma(-quotient, below.high, above));
  // 1 / (m + 1) is (1 - s) / 2.
  const doubled<T> s{quotient, mul(remainder, fma(quotient, T{-0.5}, T{0.5}))};
  const doubled<T> q = s * s;
  const doubled<T> series =
      doubled<T>{c::third, c::third_rest} + q * doubled<T>{polynomial<c::atanh>(q.high), 0};
  return doubled<T>{e, 0} * doubled<T>{c::ln2, c::ln2_rest} + (s + s * q * series).scaled(2);
}

// x^y, for an x with no minus sign and a y that is not zero. Neither is NaN.
template <real T>
THRAND_DETAIL_INLINE T pow_of_positive(T x, T y) {
  if (is_zero(x) || !is_finite(x)) return is_zero(x) == is_minus(y) ? plus_infinity<T>() : 0;
  // Past this y, the result is 0, 1 or infinite for every x.
  return precise_exp(precise_log(x) * doubled<T>{clamp(y, T{-0x1p70}, T{0x1p70}), 0});
}

// With the special cases of the C standard.
template <real T>
THRAND_DETAIL_INLINE T pow(T x, T y) {
  using format = float_format<T>;
  if (is_zero(y) || fence(to_bits(x)) == format::power(0)) return 1;
  if (is_nan(x) || is_nan(y)) return not_a_number<T>();
  const T size = pow_of_positive(magnitude(x), y);
  // Large numbers are even integers.
  if (!is_minus(x) || magnitude_bits(y) >= format::power(format::fraction + 1)) return size;
  const auto whole = static_cast<std::make_signed_t<word_for<T>>>(y);
  if (to_bits(static_cast<T>(whole)) != fence(to_bits(y)))
    return is_zero(x) || !is_finite(x) ? size : not_a_number<T>();
  return whole % 2 == 0 ? size : with_sign_of(size, x);
}

}  // namespace thrand::detail
