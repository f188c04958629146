#pragma once

#include <thrand/detail/distributions/located.hpp>
#include <thrand/detail/math/standard_exponential.hpp>

namespace thrand {

/// location + scale log(u / (1 - u)), for a uniform u.
///
/// It is a thrand::distribution of T, whose `location()` and `scale()` return the parameters.
template <detail::real T = float>
class logistic : public detail::located<logistic<T>, T> {
 public:
  static constexpr bool on_lanes = true;

  logistic() = default;

  THRAND_DETAIL_INLINE explicit logistic(T location) : logistic{location, 1} {}
  THRAND_DETAIL_INLINE logistic(T location, T scale)
      : logistic::located{location, scale, problem(location, scale)} {}

  THRAND_DETAIL_INLINE static const char* problem(T location, T scale = 1) {
    if (!detail::is_location(location)) return "thrand::logistic: location" THRAND_DETAIL_LOCATION;
    return detail::is_scale(scale) ? nullptr : "thrand::logistic: scale" THRAND_DETAIL_SCALE;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  THRAND_DETAIL_INLINE static auto standard(const Word& word) {
    using detail::sub;
    return sub(detail::standard_exponential(word), detail::standard_exponential(~word));
  }
};

template <class... Number>
logistic(Number...) -> logistic<detail::real_among<Number...>>;

}  // namespace thrand
