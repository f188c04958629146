#pragma once

#include <thrand/detail/distributions/variates.hpp>

#include <cuda/std/array>

namespace thrand {

/// A direction in N dimensions: N normals over their length (Muller, 1959).
template <detail::real T, std::size_t N>
struct uniform_on_sphere : sampler_base<uniform_on_sphere<T, N>, cuda::std::array<T, N>> {
  static_assert(N >= 1 && N <= 64, "thrand: a sphere or ball has 1 to 64 dimensions");

  template <class Generator>
  THRAND_DETAIL_INLINE cuda::std::array<T, N> sample(Generator& generator) const {
    cuda::std::array<T, N> point;
    T square = 0;
    THRAND_DETAIL_NO_UNROLL
    while (square == 0) {
      THRAND_DETAIL_UNROLL
      for (T& x : point) {
        x = detail::next_normal<T>(generator);
        square = detail::fma(x, x, square);
      }
    }
    const T length = detail::sqrt(square);
    THRAND_DETAIL_UNROLL
    for (T& x : point) x = detail::div(x, length);
    return point;
  }
};

}  // namespace thrand
