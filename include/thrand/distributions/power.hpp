#pragma once

#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// Between 0 and 1, with P(X < x) = x^a. By inversion.
template <detail::real T = float>
class power : public distribution_base<power<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  power() = default;

  THRAND_DETAIL_INLINE explicit power(T a)
      : a_{a}, slope_{detail::div(T{-1}, detail::nan_if(problem(a), a))} {}

  THRAND_DETAIL_INLINE static const char* problem(T a) {
    return detail::is_positive(a) ? nullptr : "thrand::power: a" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return a_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    const T e = detail::standard_exponential(static_cast<word_type>(~word));
    return detail::keep_inside_unit(detail::scaled_exp(detail::mul(e, slope_)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  T a_ = 1;
  T slope_ = -1;
};

template <class... Number>
power(Number...) -> power<detail::real_among<Number...>>;

}  // namespace thrand
