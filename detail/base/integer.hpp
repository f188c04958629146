#pragma once

#include <thrand/detail/base/attributes.hpp>

namespace thrand::detail {

template <class T>
concept integer = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <integer T>
THRAND_DETAIL_INLINE constexpr bool is_negative(T x) {
  if constexpr (std::is_signed_v<T>) return x < 0;
  return false;
}

// Like std::in_range, which device code cannot call and which refuses `char`.
template <integer T, integer From>
THRAND_DETAIL_INLINE constexpr bool fits(From x) {
  const auto y = static_cast<T>(x);  // NOLINT(bugprone-signed-char-misuse): the sign extends
  return static_cast<From>(y) == x && is_negative(y) == is_negative(x);
}

template <class T>
THRAND_DETAIL_INLINE constexpr T min_of(T a, T b) {
  return b < a ? b : a;
}

template <class T, class... Rest>
THRAND_DETAIL_INLINE constexpr T max_of(T a, Rest... rest) {
  ((a = rest > a ? rest : a), ...);
  return a;
}

// The first of `size` places at which `is_before` is false, given that it is true up to there.
template <class Index, class IsBefore>
THRAND_DETAIL_INLINE Index partition_point(Index size, const IsBefore& is_before) {
  Index low = 0;
  while (size > 0) {
    const Index half = size >> 1;
    const bool is_beyond = is_before(low + half);
    low += is_beyond ? half + 1 : 0;
    size = is_beyond ? size - half - 1 : half;
  }
  return low;
}

// One instruction on a GPU and in AVX-512.
THRAND_DETAIL_INLINE constexpr std::uint32_t xor_of(std::uint32_t a, std::uint32_t b,
                                                    std::uint32_t c) {
  return a ^ (b ^ c);
}

template <class Word>
struct wide_product {
  Word high, low;
};

THRAND_DETAIL_INLINE constexpr wide_product<std::uint32_t> multiply_wide(std::uint32_t a,
                                                                         std::uint32_t b) {
  const std::uint64_t product = std::uint64_t{a} * b;
  return {static_cast<std::uint32_t>(product >> 32), static_cast<std::uint32_t>(product)};
}

THRAND_DETAIL_INLINE wide_product<std::uint64_t> multiply_wide(std::uint64_t a, std::uint64_t b) {
#ifdef __CUDA_ARCH__
  return {__umul64hi(a, b), a * b};
#else
  return {static_cast<std::uint64_t>((static_cast<__uint128_t>(a) * b) >> 64), a * b};
#endif
}

// The same, where the halves go separate ways. Left to itself, nvcc then multiplies for each.
// keys/lone_words.hpp says what the braces are for.
template <class Word>
THRAND_DETAIL_INLINE wide_product<Word> multiply_once(Word a, Word b) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof a == 4) {
    wide_product<Word> x{};
    asm("{.reg .u64 p; {mul.wide.u32 p, %2, %3;} {mov.b64 {%0, %1}, p;}}"
        : "=r"(x.low), "=r"(x.high)
        : "r"(a), "r"(b));
    return x;
  }
#endif
  return multiply_wide(a, b);
}

// Divides many numbers below 2^63 by one.
struct divisor {
  struct result {
    std::uint64_t quotient, remainder;
  };

  std::uint64_t value;
  std::uint64_t reciprocal = ~std::uint64_t{0} / value;

  [[nodiscard]] THRAND_DETAIL_INLINE result divide(std::uint64_t x) const {
    // This is the quotient, or one less.
    const std::uint64_t q = multiply_wide(x, reciprocal).high;
    const std::uint64_t r = x - q * value;
    return r < value ? result{q, r} : result{q + 1, r - value};
  }
};

}  // namespace thrand::detail
