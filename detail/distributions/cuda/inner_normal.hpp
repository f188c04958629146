#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/math/standard_normal.hpp>
#include <thrand/random/engine.hpp>

namespace thrand::detail {

// The shortcut for a truncated float normal that is drawn from normals. A normal grows with its
// word, so the words show which one stands, and only that is computed.
template <class Dist>
class inner_normal {
 public:
  static constexpr bool retries = true;
  static constexpr int items = 8;

  THRAND_DETAIL_INLINE static bool suits(const Dist& dist) {
    return dist.is_valid() && dist.proposal_ == Dist::proposal::normal;
  }

  __device__ __forceinline__ inner_normal(const Dist& dist, shortcut_room& /*unused*/)
      : step_{dist.step_},
        mean_{dist.mean_},
        inside_{range_of(dist, -margin)},
        near_enough_{range_of(dist, margin)} {}

  template <class Miss>
  __device__ __forceinline__ void attempt(const block& words, float& value, Miss miss) const {
    std::uint32_t word = near_enough_.has(words[0]) ? words[0] : words[1];
    if (!inside_.has(word)) [[unlikely]] {
      if (!near_enough_.has(word)) word = near_enough_.has(words[2]) ? words[2] : words[3];
      if (!inside_.has(word)) miss(near_enough_.has(word) ? verdict::unsure : verdict::again);
    }
    // So far inside, no rounding passes a bound.
    value = fma(step_, normal_by_inversion(word), mean_);
  }

 private:
  // As a probability. The normal's error, and that of normcdff, are each below a tenth of it.
  static constexpr float margin = 0x1p-17f;

  struct word_range {
    std::uint32_t first, length;

    __device__ __forceinline__ bool has(std::uint32_t word) const { return word - first <= length; }
  };

  // The conversions saturate.
  __device__ __forceinline__ static word_range range_of(const Dist& dist, float wider) {
    const std::uint32_t first = __float2uint_rz((normcdff(dist.near_) - wider) * 0x1p32f);
    return {first, __float2uint_rz((normcdff(dist.far_) + wider) * 0x1p32f) - first};
  }

  float step_, mean_;
  word_range inside_;       // words that surely give a normal within the bounds
  word_range near_enough_;  // all others surely do not
};

}  // namespace thrand::detail
