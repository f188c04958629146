#pragma once

#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/normal_quantile.hpp>
#include <thrand/detail/math/piecewise_cubic.hpp>
#include <thrand/detail/math/round_down.hpp>
#include <thrand/detail/math/sincos.hpp>
#include <thrand/detail/math/tables/normal_table.hpp>

#include <cuda/std/array>

namespace thrand::detail {

// The normal quantile of (word + 1/2) / 2^32, as a float. Read as a signed number, the word is its
// own distance from the nearer end, so converting it to float keeps full precision in both tails.
THRAND_DETAIL_ANY_SPACE
template <class Word, class Rows = global_table<normal_table>>
  requires(sizeof(scalar_t<Word>) == 4)
THRAND_DETAIL_INLINE auto normal_by_inversion(const Word& word, Rows /*where*/ = {}) {
  using V = decltype(from_bits(word));
  const V z = piecewise_cubic<Rows, -1>(add(signed_to_float(word), V{0.5f}));
  return from_bits(to_bits(z) ^ (word & Word{float_format<float>::sign}));
}

// The same for 64 bits, as a double.
THRAND_DETAIL_ANY_SPACE
template <class Word>
  requires(sizeof(scalar_t<Word>) == 8)
THRAND_DETAIL_INLINE auto normal_by_inversion(Word word) {
  using V = decltype(from_bits(word));
  const V t = from_nearer_end(word);
  const V z = quantile_from_log(abs(t), log_of_normal(spread_of(abs(t))));
  return blend(t < V{0.}, -z, z);
}

// Two independent double normals from two 64-bit words: Box and Muller (1958).
THRAND_DETAIL_ANY_SPACE
template <class Word>
THRAND_DETAIL_INLINE auto normals_by_box_muller(const Word& first, const Word& second) {
  using format = float_format<double>;
  using V = decltype(from_bits(first));

  const V radius = sqrt(mul(log_of_normal(round_down(first | Word{1U}), -64), V{-2.0}));
  const V one_to_two = from_bits((second & Word{format::fraction_mask}) | Word{format::power(0)});
  const auto angle = sincos_of_steps(second >> 56, sub(one_to_two, V{1.5}));
  return cuda::std::array<V, 2>{mul(radius, angle.cos), mul(radius, angle.sin)};
}

}  // namespace thrand::detail
