#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>
#include <thrand/half.hpp>

namespace thrand::detail {

template <class T>
concept half_float = std::is_same_v<T, half> || std::is_same_v<T, bfloat16>;

template <class T>
concept number = real<T> || half_float<T> || integer<T> || std::is_same_v<T, bool>;

// The type in which a number does its arithmetic.
template <class T>
using widened = std::conditional_t<half_float<T>, float, T>;

}  // namespace thrand::detail
