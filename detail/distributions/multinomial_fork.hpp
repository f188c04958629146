#pragma once

#include <thrand/detail/distributions/count_sampler.hpp>

namespace thrand::detail {

// The choice between one outcome of a multinomial and all later ones.
struct multinomial_fork {
  double rarer;
  bool later_is_rarer;

  // Given the probabilities of both.
  THRAND_DETAIL_INLINE static multinomial_fork of(double own, double later) {
    const double all = add(later, own);
    return {all > 0 ? div(min_of(own, later), all) : 0, later < own};
  }

  // How many of the trials that are left end here.
  template <class Generator>
  THRAND_DETAIL_INLINE double operator()(double left, Generator& generator) const {
    const auto k = static_cast<double>(binomial_sampler{{left, rarer}}(generator));
    return later_is_rarer ? left - k : k;
  }
};

}  // namespace thrand::detail
