#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/support.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

// As in NumPy, it starts at zero: P(X > x) = (1 + x)^-a, also called Lomax. The classical Pareto
// from m is m (1 + X). By inversion.
template <detail::real T = float>
class pareto : public distribution_base<pareto<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  pareto() = default;

  THRAND_INLINE explicit pareto(T a)
      : a_{a}, power_{detail::div(T{1}, detail::nan_if(problem(a), a))} {}

  THRAND_INLINE static const char* problem(T a) {
    return detail::is_positive(a) ? nullptr : "thrand::pareto: the shape a" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_INLINE T a() const { return a_; }

  [[nodiscard]] THRAND_INLINE T from_word(word_type word) const {
    const T e = detail::standard_exponential(word);
    return detail::keep_positive(detail::expm1(detail::mul(e, power_)));
  }

 private:
  T a_ = 1;
  T power_ = 1;
};

template <class... Number>
pareto(Number...) -> pareto<detail::real_among<Number...>>;

}  // namespace thrand
