// The draws that samplers are made of. Each takes one word as wide as T.
#pragma once

#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/math/standard_normal.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand::detail {

template <real T, class Generator>
THRAND_DETAIL_INLINE T next_unit(Generator& generator) {
  return open_unit(next_word<word_for<T>>(generator));
}

// From -1/2 to 1/2, and never zero.
template <real T, class Generator>
THRAND_DETAIL_INLINE T next_centred(Generator& generator) {
  return from_nearer_end(next_word<word_for<T>>(generator));
}

template <real T, class Generator>
THRAND_DETAIL_INLINE T next_exponential(Generator& generator) {
  return standard_exponential(next_word<word_for<T>>(generator));
}

template <real T, class Generator>
THRAND_DETAIL_INLINE T next_normal(Generator& generator) {
  return normal_by_inversion(next_word<word_for<T>>(generator));
}

}  // namespace thrand::detail
