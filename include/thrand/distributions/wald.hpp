#pragma once

#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/distributions/variates.hpp>

namespace thrand {

/// The inverse Gaussian. A squared normal fixes a pair of values, and a uniform picks one: Michael,
/// Schucany and Haas, "Generating random variates using transformations with multiple roots"
/// (1976).
template <detail::real T = float>
class wald : public sampler_base<wald<T>, T> {
 public:
  THRAND_DETAIL_INLINE wald() : wald{1, 1} {}

  THRAND_DETAIL_INLINE wald(T mean, T scale)
      : wald::sampler_base{problem(mean, scale)},
        mean_{mean},
        scale_{scale},
        reach_{detail::mul(detail::sqrt(detail::div(mean, scale)), T{0.5})} {}

  THRAND_DETAIL_INLINE static const char* problem(T mean, T scale) {
    if (detail::is_positive(mean) &&
        (detail::is_plus_infinity(scale) ||
         (detail::is_positive(scale) && detail::is_positive(detail::div(mean, scale))))) {
      return nullptr;
    }
    return "thrand::wald: mean, scale and mean / scale" THRAND_DETAIL_POSITIVE
           ", or scale infinite";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T mean() const { return mean_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T scale() const { return scale_; }

  /// The pair is mean * q and mean / q, for q = (w + sqrt(1 + w^2))^2. No terms cancel in this
  /// form.
  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    using detail::add, detail::div, detail::fma, detail::mul;
    const T w = mul(reach_, detail::abs(detail::next_normal<T>(generator)));
    const T above_one = mul(add(w, w), add(w, detail::sqrt(fma(w, w, T{1}))));
    if (mul(detail::next_unit<T>(generator), add(above_one, T{2})) < 1) {
      return detail::keep_positive(fma(mean_, above_one, mean_));
    }
    const T q = add(above_one, T{1});
    return detail::keep_positive(q < 2 ? fma(-mean_, div(above_one, q), mean_) : div(mean_, q));
  }

 private:
  T mean_, scale_, reach_;
};

template <class... Number>
wald(Number...) -> wald<detail::real_among<Number...>>;

}  // namespace thrand
