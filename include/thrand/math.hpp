/// @file
/// Functions of float and double that give the same bits on every GPU and CPU. The compiler cannot
/// fuse one with the code around it. Errors are in units in the last place (ulp). A NaN result has
/// no promised sign or payload.
#pragma once

#include <thrand/detail/math/erf.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/normal_quantile.hpp>
#include <thrand/detail/math/pow.hpp>
#include <thrand/detail/math/sincos.hpp>

#include <cuda/std/limits>

namespace thrand::detail {

template <class... Number>
concept needs_conversion =
    !(std::same_as<Number, float> && ...) && !(std::same_as<Number, double> && ...);

// The type in which the language's own operators would combine these numbers.
template <class... Number>
THRAND_DETAIL_INLINE auto common_real() {
  if constexpr ((real<Number> || ...) && ((real<Number> || std::integral<Number>) && ...)) {
    return std::common_type_t<Number...>{};
  } else {
    static_assert(sizeof...(Number) == 0,
                  "thrand::math needs a float or a double among its arguments, and integers for "
                  "the rest: write 2.f or 2.0 for 2, and float{x} for a half");
    return 0.;
  }
}

}  // namespace thrand::detail

/// Functions that give the same bits on every GPU and CPU.
///
/// `add(a, b)`, `sub(a, b)`, `mul(a, b)`, `div(a, b)`, `fma(a, b, c)` and `sqrt(a)` are correctly
/// rounded. Arguments of mixed types convert as they do for an operator, so `mul(2, x)` has the
/// type of x.
namespace thrand::math {

using detail::add;
using detail::div;
using detail::fma;
using detail::mul;
using detail::sqrt;
using detail::sub;

/// Within 2 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T log(T x) {
  using limits = cuda::std::numeric_limits<T>;
  using format = detail::float_format<T>;
  if (detail::is_within(x, limits::min(), limits::max())) return detail::log_of_normal(x);
  if (detail::is_zero(x)) return -detail::plus_infinity<T>();
  // The bits of a subnormal number count multiples of the least, and no build flushes those.
  if (const auto bits = detail::fence(detail::to_bits(x)); bits <= format::fraction_mask) {
    return detail::log_of_normal(detail::signed_to_float(bits),
                                 1 - format::bias - format::fraction);
  }
  return detail::is_plus_infinity(x) ? x : detail::not_a_number<T>();
}

/// Within 1.1 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T exp(T x) {
  return detail::scaled_exp(x);
}

/// log(1 + x), which keeps its precision for a small x. Within 3 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T log1p(T x) {
  if (detail::is_zero(x)) return x;
  const T sum = add(x, T{1});
  return detail::is_within(sum, 0.5, 2) ? detail::log1p(x, sum) : log(sum);
}

/// exp(x) - 1, which keeps its precision for a small x. Within 1.5 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T expm1(T x) {
  return detail::is_nan(x) ? x : detail::with_sign_of(detail::precise_expm1(x), x);
}

/// x to the power y, with the special cases of `std::pow`. Within 1 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T pow(T x, T y) {
  return detail::pow(x, y);
}

/// Within 3 ulp, and never beyond 1 or -1.
template <detail::real T>
THRAND_DETAIL_INLINE T tanh(T x) {
  if (detail::is_nan(x)) return x;
  const T t = detail::clamp(detail::magnitude(x), T{0}, T{20});
  const T excess = detail::precise_expm1(add(t, t));
  return detail::with_sign_of(div(excess, add(excess, T{2})), x);
}

/// The error function. Within 1.5 ulp, and never beyond 1 or -1.
template <detail::real T>
THRAND_DETAIL_INLINE T erf(T x) {
  if (detail::is_nan(x)) return x;
  return detail::with_sign_of(detail::erf_of_positive(detail::magnitude(x)), x);
}

/// The probability that a standard normal falls below z. Within 5 ulp, also where that is tiny.
template <detail::real T>
THRAND_DETAIL_INLINE T normal_cdf(T z) {
  return detail::is_nan(z) ? z : detail::normal_cdf(z);
}

/// `auto [sin, cos] = sincospi(x)` are the sine and cosine of pi x. Within 3 ulp, and exact where
/// 2 x is an integer.
template <detail::real T>
THRAND_DETAIL_INLINE detail::sin_and_cos<T> sincospi(T x) {
  using format = detail::float_format<T>;
  // Large numbers are even integers.
  if (detail::magnitude_bits(x) < format::power(format::fraction + 1)) {
    return detail::sincospi_of_moderate(x);
  }
  const T zero_or_nan = add(mul(x, T{0}), T{0});
  return {zero_or_nan, add(zero_or_nan, T{1})};
}

/// The z below which a standard normal falls with probability p. Within 5 ulp.
template <detail::real T>
THRAND_DETAIL_INLINE T normal_quantile(T p) {
  if (detail::is_within(p, 0, 1)) {
    if (p > 0 && p < 1) return detail::quantile_from_log(p, log(detail::spread_of(p)));
    return p > 0 ? detail::plus_infinity<T>() : -detail::plus_infinity<T>();
  }
  return detail::not_a_number<T>();
}

// The overloads for mixed types.
// The first template parameter leaves a call such as `mul<float>(2, x)` to the functions above.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define THRAND_DETAIL_MIXED(function)                     \
  template <int = 0, class... Number>                     \
    requires detail::needs_conversion<Number...>          \
  THRAND_DETAIL_INLINE auto function(Number... x) {       \
    using T = decltype(detail::common_real<Number...>()); \
    return function<T>(static_cast<T>(x)...);             \
  }
// NOLINTEND(bugprone-macro-parentheses)

THRAND_DETAIL_MIXED(add)
THRAND_DETAIL_MIXED(sub)
THRAND_DETAIL_MIXED(mul)
THRAND_DETAIL_MIXED(div)
THRAND_DETAIL_MIXED(fma)
THRAND_DETAIL_MIXED(sqrt)
THRAND_DETAIL_MIXED(log)
THRAND_DETAIL_MIXED(exp)
THRAND_DETAIL_MIXED(log1p)
THRAND_DETAIL_MIXED(expm1)
THRAND_DETAIL_MIXED(pow)
THRAND_DETAIL_MIXED(tanh)
THRAND_DETAIL_MIXED(erf)
THRAND_DETAIL_MIXED(normal_cdf)
THRAND_DETAIL_MIXED(sincospi)
THRAND_DETAIL_MIXED(normal_quantile)
#undef THRAND_DETAIL_MIXED

}  // namespace thrand::math
