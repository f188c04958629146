#pragma once

#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// As in NumPy, it starts at zero: P(X > x) = (1 + x)^-a, also called Lomax. The classical Pareto
/// from m is m (1 + X). By inversion.
template <detail::real T = float>
class pareto : public distribution_base<pareto<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  pareto() = default;

  THRAND_DETAIL_INLINE explicit pareto(T a)
      : a_{a},
        power_{detail::div(T{1}, detail::nan_if(problem(a), a))},
        support_{detail::is_plus_infinity(a)} {}

  THRAND_DETAIL_INLINE static const char* problem(T a) {
    if (detail::is_positive_or_infinite(a)) return nullptr;
    return "thrand::pareto: the shape a" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return a_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    const T e = detail::standard_exponential(word);
    return support_.keep(detail::expm1(detail::mul(e, power_)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  T a_ = 1;
  T power_ = 1;
  detail::positive_or_zero<T> support_;
};

template <class... Number>
pareto(Number...) -> pareto<detail::real_among<Number...>>;

}  // namespace thrand
