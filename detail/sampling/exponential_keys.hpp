// Weighted sampling without replacement gives element i the key E / weight, for a standard
// exponential E. The order of rising keys is that of drawing one element after another: Efraimidis
// and Spirakis, "Weighted random sampling with a reservoir" (2006).
//
// A key is a 32-bit number like a float, with 12 bits of exponent, so that any weights fit. Equal
// keys are ordered by a further random word, so the 20 bits of fraction favour no element.
#pragma once

#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/detail/sampling/segments.hpp>

#include <cstdint>
#include <cuda/std/array>

namespace thrand::detail {

template <class It>
struct checked_weights {
  using number = value_of<It>;
  using quad = cuda::std::array<weight<number>, 4>;

  It first;
  first_fault* found;

  // Weights i to i + 3 of a segment, with zeros past its end.
  [[nodiscard]] THRAND_DETAIL_INLINE quad read(segment_span segment, std::int64_t i) const {
    quad four{};
    bool suspect = false;
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) {
      if (j < segment.size - i)
        four[j] = weight<number>{detail::read_at(first, segment.first + i + j)};
      suspect |= four[j].may_have_fault();
    }
    if (suspect) [[unlikely]]
      note_faults(found, four, segment.first + i);
    return four;
  }

  THRAND_DETAIL_COLD static void note_faults(first_fault* found, quad four, std::int64_t index) {
    for (const auto& w : four) found->note(w.fault(), index++);
  }
};

class exponential_keys {
 public:
  static constexpr int fraction_bits = 20;
  static constexpr std::uint32_t excluded = 0xffffffff;
  static constexpr std::int64_t max_k = (std::int64_t{1} << 31) - 1;

  // The exponents of all keys. E is from 2^-64 to 23, and so E over the weight's digits from 2^-65.
  template <class Number>
  static constexpr std::uint32_t first_exponent = 1024 + 127 - 65 - weight<Number>::most_exponent;
  template <class Number>
  static constexpr std::uint32_t exponents =
      70 + weight<Number>::most_exponent - weight<Number>::least_exponent;

  template <class Engine>
  THRAND_DETAIL_INLINE explicit exponential_keys(const basic_key<Engine>& k)
      : seed_{k.seed() ^ static_cast<std::uint64_t>(purpose::top_k)},
        subsequence_{k.subsequence()} {}

  // The keys of elements i to i + 3 of a segment, for a multiple i of 4.
  template <class Number>
  [[nodiscard]] THRAND_DETAIL_INLINE block exp_keys(const cuda::std::array<weight<Number>, 4>& four,
                                                    std::int64_t i) const {
    const block words = words_of(stream::exponentials, i);
    float e[4];
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) e[j] = standard_exponential(words[j]);
    if (min_of(min_of(words[0], words[1]), min_of(words[2], words[3])) < coarse) [[unlikely]] {
      const block more = rare_words(*this, stream::refinement, i);
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < 4; ++j) {
        if (words[j] < coarse) e[j] = small_exponential(join(more[j], words[j]));
      }
    }
    block result;
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) result[j] = exp_key_of(e[j], four[j]);
    return result;
  }

  // The least logarithm, roughly, of a word over its weight, for the quad that is so many after
  // that of element i.
  template <class Number>
  [[nodiscard]] THRAND_DETAIL_INLINE int least_ratio(
      const cuda::std::array<weight<Number>, 4>& four, std::uint32_t i,
      std::uint32_t ahead = 0) const {
    const block words = lone_words(philox4x32{seed_, subsequence_, i / 4 + ahead});
    int least = cuda::std::numeric_limits<int>::max();
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) {
      const std::uint32_t log_of_word =
          to_bits(static_cast<float>(words[j])) >>
          (float_format<float>::fraction - weight<Number>::log_fraction);
      least = min_of(least, static_cast<int>(log_of_word - four[j].rough_log()));
    }
    return least;
  }

  // No key of that quad is below this. E is above its word over 2^32, and the bits of a float are
  // within 0.087 of its logarithm.
  template <class Number>
  THRAND_DETAIL_INLINE static std::uint32_t floor_of(int least_ratio) {
    constexpr int shift =
        ((1024 - 32 + weight<Number>::log_bias) << fraction_bits) - (18 << fraction_bits) / 100;
    const int ratio = least_ratio >> (weight<Number>::log_fraction - fraction_bits);
    return static_cast<std::uint32_t>(max_of(ratio, -shift)) + shift;
  }

  // The words that break their ties.
  [[nodiscard]] THRAND_DETAIL_INLINE block tie_breaks(std::int64_t i) const {
    return words_of(stream::ties, i);
  }

  // That of any one element.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t tie_break(std::int64_t i) const {
    return rare_words(*this, stream::ties, i)[i % 4];
  }

 private:
  enum class stream : std::uint8_t { exponentials, refinement, ties };

  // Below this a word has too few digits. It is where a tiny weight wins, or one among billions.
  static constexpr std::uint32_t coarse = 1 << fraction_bits;

  [[nodiscard]] THRAND_DETAIL_INLINE block words_of(stream use, std::int64_t i) const {
    const std::uint64_t n =
        static_cast<std::uint64_t>(use) << 62 | static_cast<std::uint64_t>(i) / 4;
    return philox4x32{seed_, subsequence_, n}.words();
  }

  THRAND_DETAIL_COLD static block rare_words(exponential_keys self, stream use, std::int64_t i) {
    return self.words_of(use, i);
  }

  // Two terms of the series of -log(1 - u), for u below 2^-12.
  THRAND_DETAIL_INLINE static float small_exponential(std::uint64_t word) {
    const float u = mul(static_cast<float>(static_cast<std::int64_t>(word | 1)), 0x1p-64f);
    return fma(mul(u, 0.5f), u, u);
  }

  template <class Number>
  THRAND_DETAIL_INLINE static std::uint32_t exp_key_of(float e, const weight<Number>& w) {
    using format = float_format<float>;
    const auto parts = w.split();
    const auto leading = static_cast<std::uint32_t>(parts.digits >> (weight<Number>::width - 24));
    const float digits = from_bits((leading & format::fraction_mask) | format::power(0));
    const std::uint32_t exp_key =
        (to_bits(div(e, digits)) >> (format::fraction - fraction_bits)) +
        (static_cast<std::uint32_t>(1024 - parts.exponent) << fraction_bits);
    return w.can_be_drawn() ? exp_key : excluded;
  }

  std::uint64_t seed_, subsequence_;
};

// An element's place in the order of keys.
struct ranked {
  std::uint64_t key_and_tie_break = ~std::uint64_t{0};
  std::int64_t index = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t exp_key() const {
    return static_cast<std::uint32_t>(key_and_tie_break >> 32);
  }

  THRAND_DETAIL_INLINE bool operator<(const ranked& other) const {
    return key_and_tie_break != other.key_and_tie_break
               ? key_and_tie_break < other.key_and_tie_break
               : index < other.index;
  }
};

}  // namespace thrand::detail
