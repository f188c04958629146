#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/count_sampler.hpp>
#include <thrand/detail/distributions/standard_gamma.hpp>

namespace thrand::detail {

#define THRAND_DETAIL_NONCENTRALITY \
  "the noncentrality" THRAND_DETAIL_SCALE ", and at most 1e14 with under 1 degree of freedom"
template <real T>
THRAND_DETAIL_INLINE bool is_noncentrality(T x, T degrees) {
  return is_scale(x) && (degrees >= 1 || x <= static_cast<T>(most_mean));
}

// A noncentral chi-squared. From 1 degree of freedom on, one of them is the square of a shifted
// normal. Below that, a Poisson count adds twice as many degrees. Both are in Glasserman, "Monte
// Carlo methods in financial engineering" (2004), section 3.4.
template <real T>
class noncentral_square {
 public:
  THRAND_DETAIL_INLINE noncentral_square(T degrees, T noncentrality)
      : degrees_{degrees},
        noncentrality_{noncentrality},
        shift_{sqrt(noncentrality)},
        is_mixed_{degrees < 1},
        others_{degrees > 1 ? mul(sub(degrees, T{1}), T{0.5}) : 1} {}

  [[nodiscard]] THRAND_DETAIL_INLINE T degrees() const { return degrees_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T noncentrality() const { return noncentrality_; }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_mixed() const { return is_mixed_; }
  THRAND_DETAIL_INLINE void assume_not_mixed() { is_mixed_ = false; }

  template <class Generator>
  THRAND_DETAIL_INLINE wide_real<T> operator()(Generator& generator) const {
    if (is_mixed()) return mixed(degrees_, noncentrality_, generator);
    const T z = next_normal<T>(generator);
    const T rest = degrees_ > 1 ? (others_(generator) * 2).value() : 0;
    // Adding z to a large shift would round most of it away.
    if (shift_ > 32) return {add(fma(z, fma(shift_, T{2}, z), rest), noncentrality_), 0};
    const T x = add(z, shift_);
    return {fma(x, x, rest), 0};
  }

 private:
  template <class Generator>
  THRAND_DETAIL_LONG static wide_real<T> mixed(T degrees, T noncentrality, Generator& generator) {
    const poisson_sampler more{{mul(double{noncentrality}, 0.5)}};
    const double shape = fma(double{degrees}, 0.5, static_cast<double>(more(generator)));
    return standard_gamma<T>{static_cast<T>(shape)}(generator) * 2;
  }

  T degrees_, noncentrality_, shift_;
  bool is_mixed_;
  standard_gamma<T> others_;
};

}  // namespace thrand::detail
