#pragma once

#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// True with probability p exactly, however small p is: random binary digits are compared with
/// those of p until they differ. The first 16 nearly always decide.
class bernoulli : public distribution_base<bernoulli> {
 public:
  using result_type = bool;
  using word_type = std::uint16_t;
  static constexpr bool outlasts_store = true;

  bernoulli() = default;

  THRAND_DETAIL_INLINE explicit bernoulli(double p)
      : p_{detail::accepts(problem(p)) ? p : 0}, digits_{static_cast<std::uint32_t>(p_ * 0x1p16)} {}

  THRAND_DETAIL_INLINE static const char* problem(double p) {
    return detail::is_within(p, 0, 1) ? nullptr : "thrand::bernoulli: p must be from 0 to 1";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  [[nodiscard]] THRAND_DETAIL_INLINE bool from_word(word_type word) const { return word < digits_; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool suffices(word_type word) const { return word != digits_; }

#ifdef __CUDACC__
  /// For a GPU: a whole packet, two words at a time. False if a word may not suffice.
  __device__ __forceinline__ bool packed_from(const block& words,
                                              cuda::std::array<std::uint32_t, 2>& bytes) const {
    // The upper word may lend 1 to the lower. Its limit is 1 less, so that a tie leaves 0 or 1 in
    // the upper difference, and 0 in the lower. For p = 1 the greatest word passes for a tie.
    constexpr std::uint32_t untied = 0x20001;
    const std::uint32_t digits = detail::min_of(digits_, 0xffffU);
    const std::uint32_t limit = (detail::max_of(digits, 1U) - 1) << 16 | digits;
    // Each half's first bit is what its subtraction borrows.
    const auto borrows = [&](std::uint32_t x) {
      return (~x & limit) | (~(x ^ limit) & (x - limit));
    };
    std::uint32_t least = untied;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < 4; i += 2) {
      least = __vimin3_u16x2(least, words[i] - limit, words[i + 1] - limit);
      // Those four bits become bytes of 0 or 255, which the product divides by 255.
      asm("prmt.b32 %0, %1, %2, 0xfdb9;"
          : "=r"(bytes[i / 2])
          : "r"(borrows(words[i])), "r"(borrows(words[i + 1])));
      bytes[i / 2] *= 0xfefefeffU;
    }
    return least == untied;
  }
#endif

  /// Every operation here is exact.
  template <class Generator>
  THRAND_DETAIL_INLINE bool resume(word_type /*tied*/, Generator& generator) const {
    double rest = p_ * 0x1p16 - digits_;
    while (rest > 0) {
      const auto digits = static_cast<std::uint32_t>(rest * 0x1p32);
      const auto word = detail::next_word<std::uint32_t>(generator);
      if (word != digits) return word < digits;
      rest = rest * 0x1p32 - digits;
    }
    return false;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool from_unit(detail::unit_cell u) const {
    return detail::sub(1., static_cast<double>(u)) < p_;
  }

 private:
  double p_ = 0.5;
  std::uint32_t digits_ = 0x8000;
};

}  // namespace thrand
