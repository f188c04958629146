#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// A word as a float (32-bit words) or double (64-bit words), rounded down. It is below 2^width.
THRAND_DETAIL_ANY_SPACE
template <class Word>
THRAND_DETAIL_INLINE auto round_down(const Word& word) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Word) == 4) {
    return __uint2float_rz(word);
  } else {
    return __ull2double_rz(word);
  }
#else
  using T = real_for<Word>;
  using format = float_format<T>;
  constexpr int half = format::width / 2;
  constexpr auto low_mask = (typename format::bits{1} << half) - 1;
  constexpr auto high_scale = format::power(format::fraction + half);
  constexpr auto low_scale = format::power(format::fraction);

  // With the first bit that does not fit cleared, rounding to nearest rounds down.
  const Word x = word & ~(word >> (format::fraction + 1));
  if constexpr (std::is_integral_v<Word> && sizeof x == 4) return fence(static_cast<T>(fence(x)));
  // Lanes and 64-bit words may have no instruction for that. Each half becomes exact as the
  // fraction of a power of two, and only the last sum rounds.
  const auto high = from_bits((x >> half) | Word{high_scale});
  const auto low = from_bits((x & Word{low_mask}) | Word{low_scale});
  return add(sub(high, decltype(high){from_bits(high_scale) + from_bits(low_scale)}), low);
#endif
}

// What turns a word into a fraction.
template <real T>
inline constexpr T word_scale = static_cast<T>(sizeof(T) == 4 ? 0x1p-32 : 0x1p-64);

// A word as a number between 0 and 1, and neither of them.
THRAND_DETAIL_ANY_SPACE
template <class Word, class T = real_for<Word>>
THRAND_DETAIL_INLINE auto open_unit(const Word& word) {
  using V = decltype(from_bits(word));
  return mul(round_down(word | Word{1U}), V{word_scale<T>});
}

// u = (word + 1/2) / 2^width if that is below 1/2, and otherwise u - 1. So both ends are precise.
THRAND_DETAIL_ANY_SPACE
template <class Word, class T = real_for<Word>>
THRAND_DETAIL_INLINE auto from_nearer_end(const Word& word) {
  using V = decltype(from_bits(word));
  return fma(signed_to_float(word), V{word_scale<T>}, V{word_scale<T> / 2});
}

}  // namespace thrand::detail
