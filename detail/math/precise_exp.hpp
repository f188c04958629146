// Exponentials that round only at the end, for functions that would magnify the error of exp.hpp.
#pragma once

#include <thrand/detail/math/double_double.hpp>
#include <thrand/detail/math/exp.hpp>

namespace thrand::detail {

// exp(x) as 2^k (1 + excess).
template <real T>
struct exp_parts {
  word_for<T> k;
  doubled<T> excess;

  // For an x.high that `exp_of_moderate` takes, and an x.low near its rounding error.
  THRAND_DETAIL_INLINE static exp_parts of(doubled<T> x) {
    using c = coefficients<T>;
    const T rounder = T{1.5} * power_of_two<T>(float_format<T>::fraction);
    const T shifted = fma(x.high, c::log2e, rounder);
    const T k = sub(shifted, rounder);
    const auto r = doubled<T>::sum(fma(k, -c::ln2, x.high), fma(k, -c::ln2_rest, x.low));
    const T rest = fma(mul(r.high, r.high), polynomial<c::exp>(r.high), fma(r.low, r.high, r.low));
    return {to_bits(shifted) - to_bits(rounder), {r.high, rest}};
  }
};

// factor * exp(x), for any x but NaN.
template <real T, class... Factor>
THRAND_DETAIL_INLINE T precise_exp(doubled<T> x, Factor... factor) {
  const T high = clamp(x.high, -exp_limit<T>, exp_limit<T>);
  const auto parts = exp_parts<T>::of({high, high == x.high ? x.low : 0});
  T exp_r = (doubled<T>{1, 0} + parts.excess).rounded();
  ((exp_r = mul(exp_r, factor)), ...);
  return times_power_of_two(exp_r, parts.k);
}

// exp(x) - 1 as 2^k (1 - 2^-k + excess), for any x but NaN.
template <real T>
THRAND_DETAIL_INLINE T precise_expm1(T x) {
  const auto parts = exp_parts<T>::of({clamp(x, T{-40}, exp_limit<T>), 0});
  const auto k = static_cast<int>(parts.k);
  const auto head = doubled<T>::sum(1, -power_of_two<T>(k < 64 ? -k : -64));
  return times_power_of_two((head + parts.excess).rounded(), parts.k);
}

}  // namespace thrand::detail
