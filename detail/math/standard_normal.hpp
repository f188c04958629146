#pragma once

#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/normal_table.hpp>
#include <thrand/detail/math/round_down.hpp>
#include <thrand/detail/math/sincos.hpp>

#include <cuda/std/array>

namespace thrand::detail {

// The normal quantile of (word + 1/2) / 2^32, as a float. Read as a signed number, the word is its
// own distance from the nearer end, so converting it to float keeps full precision in both tails,
// and the exponent and first three fraction bits pick a cubic.
THRAND_ANY_SPACE
template <class Word>
THRAND_INLINE auto normal_by_inversion(const Word& word) {
  using format = float_format<float>;
  using V = decltype(from_bits(word));
  constexpr int row_shift = format::fraction - 3;
  constexpr int first_row = format::power(-1) >> row_shift;

  const V t = add(signed_to_float(word), V{0.5f});
  const Word start = to_bits(t) & Word{0x7ff00000U};
  const V d = sub(abs(t), from_bits(start));
  const auto row = look_up<normal_table, first_row, 8>(start >> row_shift);
  const V z = fma(fma(fma(row.column[3], d, row.column[2]), d, row.column[1]), d, row.column[0]);
  return from_bits(to_bits(z) ^ (word & Word{format::sign}));
}

// Two independent double normals from two 64-bit words: Box and Muller (1958).
THRAND_ANY_SPACE
template <class Word>
THRAND_INLINE auto normals_by_box_muller(const Word& first, const Word& second) {
  using format = float_format<double>;
  using V = decltype(from_bits(first));

  const V radius = sqrt(mul(log_of_normal(round_down(first | Word{1U}), -64), V{-2.0}));
  const V one_to_two = from_bits((second & Word{format::fraction_mask}) | Word{format::power(0)});
  const auto angle = sincos_of_steps(second >> 56, sub(one_to_two, V{1.5}));
  return cuda::std::array<V, 2>{mul(radius, angle.cos), mul(radius, angle.sin)};
}

}  // namespace thrand::detail
