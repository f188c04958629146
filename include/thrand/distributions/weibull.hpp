#pragma once

#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// b E^(1 / a), for shape a, scale b and a standard exponential E. As in NumPy, a shape of 0 gives
/// 0.
template <detail::real T = float>
class weibull : public distribution_base<weibull<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  weibull() = default;

  THRAND_DETAIL_INLINE explicit weibull(T a, T b = 1)
      : a_{a},
        b_{b},
        power_{detail::div(T{1}, detail::nan_if(problem(a, b), detail::is_zero(a) ? 1 : a))},
        support_{detail::is_zero(a) || detail::is_zero(b)} {}

  THRAND_DETAIL_INLINE static const char* problem(T a, T b = 1) {
    if (!detail::is_positive_or_zero(a) && !detail::is_plus_infinity(a)) {
      return "thrand::weibull: the shape a" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO
          THRAND_DETAIL_OR_INFINITE;
    }
    if (detail::is_positive_or_zero(b)) return nullptr;
    return "thrand::weibull: the scale b" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return a_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T b() const { return b_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    const T log_e = detail::log_of_normal(detail::standard_exponential(word));
    return support_.keep(detail::scaled_exp(detail::mul(log_e, power_), b_));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  T a_ = 1;
  T b_ = 1;
  T power_ = 1;
  detail::positive_or_zero<T> support_;
};

template <class... Number>
weibull(Number...) -> weibull<detail::real_among<Number...>>;

}  // namespace thrand
