#pragma once

#include <thrand/detail/math/exp.hpp>
#include <thrand/distributions/uniform_on_sphere.hpp>

#include <cuda/std/array>

namespace thrand {

/// A point of length below 1 in N dimensions: a direction times U^(1 / N).
template <detail::real T, std::size_t N>
struct uniform_in_ball : sampler_base<uniform_in_ball<T, N>, cuda::std::array<T, N>> {
  template <class Generator>
  THRAND_DETAIL_INLINE cuda::std::array<T, N> sample(Generator& generator) const {
    // Leaves room for the rounding of the direction.
    constexpr T longest = 1 - (T{N} / 4 + 3) * cuda::std::numeric_limits<T>::epsilon();
    auto point = uniform_on_sphere<T, N>{}.sample(generator);
    const T log_length = detail::mul(detail::next_exponential<T>(generator), T{-1} / N);
    const T length = detail::min_of(detail::exp_of_moderate(log_length), longest);
    THRAND_DETAIL_UNROLL
    for (T& x : point) x = detail::mul(x, length);
    return point;
  }
};

}  // namespace thrand
