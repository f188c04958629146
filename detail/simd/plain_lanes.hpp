// Sums and products in lanes, in portable code. The compiler picks the instructions. It cannot
// vectorize a loop over the scalar functions, because of their fences.
#pragma once

#include <thrand/detail/simd/lanes.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail {

struct plain {
  static constexpr int bytes = 16;
};

template <class T>
using plain_lanes = lanes<T, plain>;

template <class T>
THRAND_DETAIL_LANES void broadcast(plain_lanes<T>& to, T x) {
  using word = word_for<real_for<T>>;
  to = plain_lanes<T>::of(typename plain_lanes<word>::vector{} + cuda::std::bit_cast<word>(x));
}

template <real T>
THRAND_DETAIL_LANES auto add(const plain_lanes<T>& a, const plain_lanes<T>& b) {
  return plain_lanes<T>::of(fence_on_host(a.v + b.v));
}

template <real T>
THRAND_DETAIL_LANES auto sub(const plain_lanes<T>& a, const plain_lanes<T>& b) {
  return plain_lanes<T>::of(fence_on_host(a.v - b.v));
}

template <real T>
THRAND_DETAIL_LANES auto mul(const plain_lanes<T>& a, const plain_lanes<T>& b) {
  return plain_lanes<T>::of(fence_on_host(a.v * b.v));
}

}  // namespace thrand::detail
