#pragma once

#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/piecewise_cubic.hpp>
#include <thrand/detail/math/round_down.hpp>
#include <thrand/detail/math/tables/exponential_table.hpp>

namespace thrand::detail {

// -log(1 - u) for u = (word + 1/2) / 2^width. It is positive, and precise at both ends, so its
// logarithm has full tails too.
THRAND_DETAIL_ANY_SPACE
template <class Word>
THRAND_DETAIL_INLINE auto standard_exponential(const Word& word) {
  using V = decltype(from_bits(word));
  if constexpr (sizeof(scalar_t<Word>) == 4) {
    // The distance from the nearer end, scaled so that its exponent also tells which end it is.
    const V x = signed_to_float(word);
    return piecewise_cubic<global_table<exponential_table>, -33>(
        larger(fma(x, V{2.f}, V{1.f}), fma(x, V{-0x1p-32f}, V{-0x1p-33f})));
  } else {
    // The 11 bits that a double drops matter only near 1, where the logarithm's slope is 1.
    const Word rest = ~word;
    const V dropped = from_bits((rest & Word{0x7ffU}) | Word{float_format<double>::power(52)});
    return fma(sub(dropped, V{0x1p52 - 0.5}), V{-0x1p-64},
               -log_of_normal(add(round_down(rest), V{0.5}), -64));
  }
}

}  // namespace thrand::detail
