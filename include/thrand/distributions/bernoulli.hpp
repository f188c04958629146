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

  bernoulli() = default;

  THRAND_DETAIL_INLINE explicit bernoulli(double p)
      : p_{detail::accepts(problem(p)) ? p : 0}, digits_{static_cast<std::uint32_t>(p_ * 0x1p16)} {}

  THRAND_DETAIL_INLINE static const char* problem(double p) {
    return detail::is_within(p, 0, 1) ? nullptr : "thrand::bernoulli: p must be from 0 to 1";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  [[nodiscard]] THRAND_DETAIL_INLINE bool from_word(word_type word) const { return word < digits_; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool suffices(word_type word) const { return word != digits_; }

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
