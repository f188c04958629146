#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/random/engine.hpp>

namespace thrand::detail {

// The shortcut of a float sampler, for one that holds it as `wide_` and rounds its values by
// `narrow_`.
template <class Dist, class Shortcut>
class narrowed_shortcut {
 public:
  static constexpr bool retries = Shortcut::retries;
  static constexpr int items = 8;

  THRAND_DETAIL_INLINE static bool suits(const Dist& dist) {
    return dist.is_valid() && Shortcut::suits(dist.wide_);
  }

  __device__ __forceinline__ narrowed_shortcut(const Dist& dist, shortcut_room& room)
      : wide_{dist.wide_, room}, narrow_{dist.narrow_} {}

  template <class Miss>
  __device__ __forceinline__ void attempt(const block& words, typename Dist::result_type& value,
                                          Miss miss) const {
    float x = 0;
    wide_.attempt(words, x, miss);
    value = narrow_(x);
  }

 private:
  Shortcut wide_;
  decltype(Dist::narrow_) narrow_;
};

}  // namespace thrand::detail
