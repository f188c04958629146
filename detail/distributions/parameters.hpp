// A distribution's static `problem(parameters...)` says what is wrong with them, or is null.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cuda/std/limits>

namespace thrand::detail {

// The type of a distribution whose arguments are of mixed types, or all integers.
template <class... Number>
  requires(std::is_arithmetic_v<Number> && ...)
using real_among = std::conditional_t<(std::same_as<Number, double> || ...), double, float>;

// The host throws for a problem. The device cannot, and gets false.
THRAND_DETAIL_INLINE bool accepts(const char* problem) {
  require(problem == nullptr, problem);
  return problem == nullptr;
}

// What bad parameters give where nothing can be thrown: NaN, -1 or false.
template <class T>
THRAND_DETAIL_INLINE T invalid_value() {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(integer<T> ? -1 : 0);
  } else if constexpr (std::is_convertible_v<float, T>) {
    return not_a_number<float>();
  } else {
    T vector{};
    for (auto& x : vector) x = invalid_value<typename T::value_type>();
    return vector;
  }
}

// For a factor that every value passes through, so that a problem costs a draw nothing.
template <real T>
THRAND_DETAIL_INLINE T nan_if(const char* problem, T factor) {
  return accepts(problem) ? factor : invalid_value<T>();
}

// Parameters keep this far from overflow and underflow, which leaves room for any draw's tail.
template <real T>
inline constexpr T most_parameter = static_cast<T>(sizeof(T) == 4 ? 1e27 : 1e280);
template <real T>
inline constexpr T least_parameter = static_cast<T>(sizeof(T) == 4 ? 1e-27 : 1e-280);

#define THRAND_DETAIL_LOCATION " must be from -1e27 to 1e27 (1e280 for double)"
template <real T>
THRAND_DETAIL_INLINE bool is_location(T x) {
  return is_within(x, -most_parameter<T>, most_parameter<T>);
}

#define THRAND_DETAIL_SCALE " must be from 0 to 1e27 (1e280 for double)"
template <real T>
THRAND_DETAIL_INLINE bool is_scale(T x) {
  return is_within(x, 0, most_parameter<T>);
}

#define THRAND_DETAIL_POSITIVE " must be from 1e-27 to 1e27 (1e-280 to 1e280 for double)"
template <real T>
THRAND_DETAIL_INLINE bool is_positive(T x) {
  return is_within(x, least_parameter<T>, most_parameter<T>);
}

#define THRAND_DETAIL_OR_ZERO ", or 0"
template <real T>
THRAND_DETAIL_INLINE bool is_positive_or_zero(T x) {
  return is_positive(x) || is_zero(x);
}

#define THRAND_DETAIL_OR_INFINITE ", or infinite"
template <real T>
THRAND_DETAIL_INLINE bool is_positive_or_infinite(T x) {
  return is_positive(x) || is_plus_infinity(x);
}

#define THRAND_DETAIL_COUNT " must be from 0 to 2^53"
template <integer N>
THRAND_DETAIL_INLINE bool is_count(N n) {
  return static_cast<std::uint64_t>(n) <= std::uint64_t{1} << 53;
}

}  // namespace thrand::detail
