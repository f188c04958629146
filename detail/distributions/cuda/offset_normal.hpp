#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/math/scalar.hpp>
#include <thrand/random/engine.hpp>

namespace thrand::detail {

// The shortcut for a truncated float normal that is drawn as an offset from a bound. A block holds
// two tries, and only the elements that fail both wait for the unluckiest.
template <class Dist>
class offset_normal {
 public:
  static constexpr bool retries = true;
  static constexpr int items = 4;

  THRAND_DETAIL_INLINE static bool suits(const Dist& dist) {
    return dist.is_valid() && dist.proposal_ != Dist::proposal::normal;
  }

  __device__ __forceinline__ offset_normal(const Dist& dist, shortcut_room& /*unused*/)
      : dist_{dist} {}

  template <class Miss>
  __device__ __forceinline__ void attempt(const block& words, float& value, Miss miss) const {
    if (!dist_.try_offset(words[0], words[1], value) &&
        !dist_.try_offset(words[2], words[3], value)) {
      miss(verdict::again);
    }
    value = clamp(value, dist_.lower(), dist_.upper());
  }

 private:
  Dist dist_;
};

}  // namespace thrand::detail
