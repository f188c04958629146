#pragma once

#include <thrand/detail/distributions/located.hpp>
#include <thrand/detail/math/standard_exponential.hpp>

namespace thrand {

/// The double exponential: an exponential whose sign is the lowest bit of its word.
///
/// It is a thrand::distribution of T, whose `location()` and `scale()` return the parameters.
template <detail::real T = float>
class laplace : public detail::located<laplace<T>, T> {
 public:
  static constexpr bool on_lanes = true;

  laplace() = default;

  THRAND_DETAIL_INLINE explicit laplace(T location) : laplace{location, 1} {}
  THRAND_DETAIL_INLINE laplace(T location, T scale)
      : laplace::located{location, scale, problem(location, scale)} {}

  THRAND_DETAIL_INLINE static const char* problem(T location, T scale = 1) {
    if (!detail::is_location(location)) return "thrand::laplace: location" THRAND_DETAIL_LOCATION;
    return detail::is_scale(scale) ? nullptr : "thrand::laplace: scale" THRAND_DETAIL_SCALE;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  THRAND_DETAIL_INLINE static auto standard(const Word& word) {
    using detail::from_bits, detail::to_bits;
    const Word sign = word << (detail::float_format<T>::width - 1);
    return from_bits(to_bits(detail::standard_exponential(word)) | sign);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    const T t = detail::from_nearer_end(u.word<detail::word_for<T>>());
    const T below = detail::log_of_normal(detail::abs(t), 1);
    return detail::fma(this->scale(), t > 0 ? below : -below, this->location());
  }
};

template <class... Number>
laplace(Number...) -> laplace<detail::real_among<Number...>>;

}  // namespace thrand
