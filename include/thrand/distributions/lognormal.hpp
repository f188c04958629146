#pragma once

#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/distributions/normal.hpp>

namespace thrand {

/// exp of normal{m, s} on the same key.
template <detail::real T = float>
class lognormal : public distribution_base<lognormal<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  lognormal() = default;

  THRAND_DETAIL_INLINE explicit lognormal(T m, T s = 1)
      : log_{m, detail::nan_if(problem(m, s), s)} {}

  THRAND_DETAIL_INLINE static const char* problem(T m, T s = 1) {
    if (!detail::is_location(m)) return "thrand::lognormal: m" THRAND_DETAIL_LOCATION;
    return detail::is_scale(s) ? nullptr : "thrand::lognormal: s" THRAND_DETAIL_SCALE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T m() const { return log_.mean(); }
  [[nodiscard]] THRAND_DETAIL_INLINE T s() const { return log_.stddev(); }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const
    requires maps_words<normal<T>>
  {
    return exp(log_.from_word(word));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE cuda::std::array<T, 2> from_words(word_type a,
                                                                       word_type b) const
    requires pairs_words<normal<T>>
  {
    const auto pair = log_.from_words(a, b);
    return {exp(pair[0]), exp(pair[1])};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return exp(log_.from_unit(u));
  }

 private:
  THRAND_DETAIL_INLINE static T exp(T x) { return detail::keep_positive(detail::scaled_exp(x)); }

  normal<T> log_;
};

template <class... Number>
lognormal(Number...) -> lognormal<detail::real_among<Number...>>;

}  // namespace thrand
