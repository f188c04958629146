#pragma once

#include <thrand/distributions/distribution.hpp>

#include <cstdint>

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
  /// For a GPU: a whole packet, two words at a time. False unless all its words suffice.
  __device__ __forceinline__ bool packed_from(const block& words,
                                              cuda::std::array<std::uint32_t, 2>& bytes) const {
    constexpr std::uint32_t ones = 0x10001;
    // For p = 1 the greatest word passes for a tie.
    const std::uint32_t digits = detail::min_of(digits_, 0xffffU);
    const std::uint32_t negated = ((0 - digits) & 0xffff) * ones;
    std::uint32_t differs = ones;
    block below;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < 4; ++i) {
      differs = __viaddmin_u16x2(words[i], negated, differs);
      below[i] = __viaddmin_u16x2(__vminu2(words[i], digits * ones), negated, ones);
    }
    bytes = {__byte_perm(below[0], below[1], 0x6420), __byte_perm(below[2], below[3], 0x6420)};
    return differs == ones;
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

 private:
  double p_ = 0.5;
  std::uint32_t digits_ = 0x8000;
};

}  // namespace thrand
