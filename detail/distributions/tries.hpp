// How a sampler runs in the CPU's SIMD lanes, one element a lane. It offers a *try*: its method
// without the loops, as if no draw were rejected. simd/try_batch.hpp sees to the lanes that stop.
//
// `dist.with_try(f)` calls `f(attempt)`, or `f(attempt, finish)` if a lane's number must yet go
// through `finish` to become the element. An attempt has:
//   word_type, lane_type   what a lane takes and gives, both of one width
//   most_words, words()    how many words it takes, at most and with these parameters
//   can_hurry              whether it saves work where `words.is_hasty()`, by stopping more lanes
//   attempt(words)         the numbers. `words` is a lane_words, which it tells what lanes stop.
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

template <class D>
concept offers_try = requires(const D d) { d.with_try(nullptr); };

template <class Generator>
concept yields_lanes = in_lanes<typename Generator::word_lanes>;

// For a distribution whose `sample` also takes lanes.
template <class Dist, int MostWords>
struct sample_try {
  using lane_type = typename Dist::result_type;
  using word_type = word_for<lane_type>;
  static constexpr int most_words = MostWords;
  static constexpr bool can_hurry = false;

  Dist dist;
  int word_count;

  [[nodiscard]] THRAND_DETAIL_NVRTC int words() const { return word_count; }

  template <class Words>
  THRAND_DETAIL_LANES auto operator()(Words& words) const {
    return dist.sample(words);
  }
};

}  // namespace thrand::detail
