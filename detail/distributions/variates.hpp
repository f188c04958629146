// The draws that samplers are made of. Each takes one word as wide as T, or one in each lane.
#pragma once

#include <thrand/detail/distributions/tries.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/math/standard_normal.hpp>
#include <thrand/distributions/distribution.hpp>

#include <cuda/std/utility>

namespace thrand::detail {

THRAND_DETAIL_ANY_SPACE
template <real T, class Generator>
THRAND_DETAIL_INLINE auto word_of(Generator& generator) {
  if constexpr (yields_lanes<Generator>) {
    return generator.next();
  } else {
    return next_word<word_for<T>>(generator);
  }
}

// T, or lanes of it.
template <real T, class Generator>
using drawn = decltype(from_bits(word_of<T>(cuda::std::declval<Generator&>())));

THRAND_DETAIL_ANY_SPACE
template <real T, class Generator>
THRAND_DETAIL_INLINE auto next_unit(Generator& generator) {
  return open_unit(word_of<T>(generator));
}

// From -1/2 to 1/2, and never zero.
THRAND_DETAIL_ANY_SPACE
template <real T, class Generator>
THRAND_DETAIL_INLINE auto next_centred(Generator& generator) {
  return from_nearer_end(word_of<T>(generator));
}

THRAND_DETAIL_ANY_SPACE
template <real T, class Generator>
THRAND_DETAIL_INLINE auto next_exponential(Generator& generator) {
  return standard_exponential(word_of<T>(generator));
}

THRAND_DETAIL_ANY_SPACE
template <real T, class Generator>
THRAND_DETAIL_INLINE auto next_normal(Generator& generator) {
  return normal_by_inversion(word_of<T>(generator));
}

}  // namespace thrand::detail
