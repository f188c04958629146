#pragma once

#include <thrand/detail/distributions/located.hpp>
#include <thrand/detail/math/round_down.hpp>
#include <thrand/detail/math/sincos.hpp>

namespace thrand {

/// The density is 1 / (1 + x^2) for x = (value - location) / scale, but for a factor. By inversion.
///
/// It is a thrand::distribution of T, whose `location()` and `scale()` return the parameters.
template <detail::real T = float>
class cauchy : public detail::located<cauchy<T>, T> {
 public:
  cauchy() = default;

  THRAND_DETAIL_INLINE explicit cauchy(T location) : cauchy{location, 1} {}
  THRAND_DETAIL_INLINE cauchy(T location, T scale)
      : cauchy::located{location, scale, problem(location, scale)} {}

  THRAND_DETAIL_INLINE static const char* problem(T location, T scale = 1) {
    if (!detail::is_location(location)) return "thrand::cauchy: location" THRAND_DETAIL_LOCATION;
    return detail::is_scale(scale) ? nullptr : "thrand::cauchy: scale" THRAND_DETAIL_SCALE;
  }

  THRAND_DETAIL_INLINE static T standard(detail::word_for<T> word) {
    const auto angle = detail::sincospi_of_moderate(detail::from_nearer_end(word));
    return detail::div(-angle.cos, angle.sin);
  }
};

template <class... Number>
cauchy(Number...) -> cauchy<detail::real_among<Number...>>;

}  // namespace thrand
