#pragma once

#include <thrand/detail/distributions/located.hpp>
#include <thrand/detail/math/standard_exponential.hpp>

namespace thrand {

/// The length of a pair of normals with deviation `scale`, by inversion.
///
/// It is a thrand::distribution of T, whose `scale()` returns the parameter.
template <detail::real T = float>
class rayleigh : public detail::located<rayleigh<T>, T> {
 public:
  static constexpr bool on_lanes = true;

  rayleigh() = default;

  THRAND_DETAIL_INLINE explicit rayleigh(T scale) : rayleigh::located{0, scale, problem(scale)} {}

  THRAND_DETAIL_INLINE static const char* problem(T scale) {
    return detail::is_scale(scale) ? nullptr : "thrand::rayleigh: scale" THRAND_DETAIL_SCALE;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  THRAND_DETAIL_INLINE static auto standard(const Word& word) {
    using detail::add, detail::sqrt;
    const auto e = detail::standard_exponential(word);
    return sqrt(add(e, e));
  }
};

template <class... Number>
rayleigh(Number...) -> rayleigh<detail::real_among<Number...>>;

}  // namespace thrand
