#pragma once

#include <thrand/detail/distributions/located.hpp>
#include <thrand/detail/math/standard_exponential.hpp>

namespace thrand {

/// location - scale log(-log(u)), for a uniform u: std::extreme_value_distribution.
///
/// It is a thrand::distribution of T, whose `location()` and `scale()` return the parameters.
template <detail::real T = float>
class gumbel : public detail::located<gumbel<T>, T> {
 public:
  gumbel() = default;

  THRAND_DETAIL_INLINE explicit gumbel(T location) : gumbel{location, 1} {}
  THRAND_DETAIL_INLINE gumbel(T location, T scale)
      : gumbel::located{location, scale, problem(location, scale)} {}

  THRAND_DETAIL_INLINE static const char* problem(T location, T scale = 1) {
    if (!detail::is_location(location)) return "thrand::gumbel: location" THRAND_DETAIL_LOCATION;
    return detail::is_scale(scale) ? nullptr : "thrand::gumbel: scale" THRAND_DETAIL_SCALE;
  }

  THRAND_DETAIL_INLINE static T standard(detail::word_for<T> word) {
    return -detail::log_of_normal(detail::standard_exponential(~word));
  }
};

template <class... Number>
gumbel(Number...) -> gumbel<detail::real_among<Number...>>;

}  // namespace thrand
