// Scrambles that are linear in the digits, but for a shift. They may be applied to the direction
// numbers instead of the points. `of(dimension)` gives the two parts.
#pragma once

#include <thrand/detail/keys/any_key.hpp>

#include <cstdint>

namespace thrand {

template <detail::any_key Key>
struct linear_scramble;

namespace detail {

// The product of two polynomials over GF(2), as far as a Word holds it. With three zeros between
// the coefficients, an ordinary product has room for its carries.
template <class Word>
THRAND_DETAIL_INLINE Word carryless_product(std::uint32_t a, std::uint32_t b) {
  constexpr Word spaced = ~Word{0} / 15;
  Word product = 0;
  THRAND_DETAIL_UNROLL
  for (int k = 0; k < 4; ++k) {
    const auto term = [=](int i) { return (a & spaced << i) * (b & spaced << (k + 4 - i) % 4); };
    product |= (term(0) ^ term(1) ^ term(2) ^ term(3)) & spaced << k;
  }
  return product;
}

struct unscrambled {
  static constexpr std::uint32_t first_column = 1U << 31, shift = 0;

  THRAND_DETAIL_INLINE static std::uint32_t times(std::uint32_t digits) { return digits; }
  THRAND_DETAIL_INLINE static unscrambled of(std::uint32_t /*dimension*/) { return {}; }

  THRAND_DETAIL_INLINE std::uint32_t operator()(std::uint32_t /*dimension*/,
                                                std::uint32_t digits) const {
    return digits;
  }
};

// A random lower triangular matrix with ones on its diagonal, and a digital shift: Matousek, "On
// the L2-discrepancy for anchored boxes" (1998). Each diagonal is constant, as in Tezuka and Faure,
// "I-binomial scrambling of digital nets and sequences" (2003), so one word holds the matrix. Any
// two points have the joint distribution that they have under the nested scramble.
class linear_scrambler {
 public:
  struct affine_map {
    std::uint32_t first_column, shift;

    [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t times(std::uint32_t digits) const {
#ifdef __CUDA_ARCH__
      // The low halves of products take a third of the time.
      return __brev(carryless_product<std::uint32_t>(__brev(digits), __brev(first_column)));
#else
      return static_cast<std::uint32_t>(carryless_product<std::uint64_t>(digits, first_column) >>
                                        31);
#endif
    }
  };

  template <any_key Key>
  THRAND_DETAIL_INLINE explicit linear_scrambler(const Key& k) {
    const auto child = derive(read_key(k), purpose::linear_scramble, 0);
    key_ = key{child.seed(), child.subsequence()};
  }

  template <class Key>
  THRAND_DETAIL_INLINE explicit linear_scrambler(const linear_scramble<Key>& scramble)
      : linear_scrambler{scramble.key} {}

  [[nodiscard]] THRAND_DETAIL_INLINE affine_map of(std::uint32_t dimension) const {
    const block words = lone_words(key_.seek(dimension / 2));
    const bool is_even = dimension % 2 == 0;
    return {(is_even ? +words[0] : +words[2]) | 1U << 31, is_even ? +words[1] : +words[3]};
  }

  THRAND_DETAIL_INLINE std::uint32_t operator()(std::uint32_t dimension,
                                                std::uint32_t digits) const {
    const affine_map map = of(dimension);
    return map.times(digits) ^ map.shift;
  }

 private:
  key key_;
};

}  // namespace detail
}  // namespace thrand
