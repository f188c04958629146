/// @file
/// The least and the greatest of numbers, and their positions. Each call gives a scalar, or for
/// views::rows a uvector. A third argument is a place for the result. The first of equal numbers
/// counts, and a NaN counts as both the least and the greatest. An empty range is refused.
#pragma once

#include <thrand/detail/algorithms/extreme_consumer.hpp>

#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// min(exec, range). Being functions, this and `max` do not hide a program's own.
/// @see extremes.hpp
template <class Policy, class... Argument>
auto min(const thrust::execution_policy<Policy>& exec, Argument&&... arguments) {
  return detail::extreme_consumer<false, false>{}(exec, std::forward<Argument>(arguments)...);
}

/// max(exec, range)
/// @see extremes.hpp
template <class Policy, class... Argument>
auto max(const thrust::execution_policy<Policy>& exec, Argument&&... arguments) {
  return detail::extreme_consumer<true, false>{}(exec, std::forward<Argument>(arguments)...);
}

/// argmin(exec, range) is the position of the least, in the range or in its row.
/// @see extremes.hpp
inline constexpr detail::extreme_consumer<false, true> argmin;

/// argmax(exec, range)
/// @see extremes.hpp
inline constexpr detail::extreme_consumer<true, true> argmax;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
