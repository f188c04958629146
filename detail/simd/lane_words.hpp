#pragma once

#include <thrand/detail/simd/batch_size.hpp>
#include <thrand/detail/simd/lane_pairs.hpp>
#include <thrand/random/engine.hpp>

#include <utility>

namespace thrand::detail {

// One block for each element of a batch.
using block_plane = block[batch_size];

// The generator of a try: each lane yields the words of its own element. It also notes the lanes
// that stop, each at its first stop.
template <class Word, class Isa, int MostWords>
class lane_words {
 public:
  using word_lanes = lanes<Word, Isa>;

  // For the elements from `first` on.
  THRAND_DETAIL_LANES lane_words(const block_plane* planes, int first, int words, bool is_hasty)
      : is_hasty_{is_hasty} {
    load<0>(planes, first, words);
  }

  THRAND_DETAIL_LANES word_lanes next() { return words_[taken_++]; }

  [[nodiscard]] THRAND_DETAIL_LANES bool is_hasty() const { return is_hasty_; }

  // The other lanes are in doubt.
  THRAND_DETAIL_LANES void stop_unless(const word_lanes& accepted) { going_ = going_ & accepted; }

  // Of the other lanes, those that are `rejected` would start over after the last two words.
  THRAND_DETAIL_LANES void stop_unless(const word_lanes& accepted, const word_lanes& rejected) {
    const word_lanes position{static_cast<Word>(taken_)};
    rejected_at_ = rejected_at_ | (going_ & ~accepted & rejected & position);
    stop_unless(accepted);
  }

  [[nodiscard]] THRAND_DETAIL_LANES unsigned stopped() const { return lane_bits(~going_); }

  // How many words a lane had taken when it was rejected, and zero for a lane in doubt.
  [[nodiscard]] THRAND_DETAIL_LANES const word_lanes& rejected_at() const { return rejected_at_; }

 private:
  static constexpr int per_block = sizeof(block) / sizeof(Word);

  template <int Plane>
  THRAND_DETAIL_LANES void load(const block_plane* planes, int first, int words) {
    const auto loaded = consecutive_rows<Word>(Isa{}, planes[Plane] + first);
    [&]<int... J>(std::integer_sequence<int, J...>) __attribute__((always_inline)) {
      ((words_[Plane * per_block + J] = to_bits(loaded.column[J])), ...);
    }(std::make_integer_sequence<int, min_of(per_block, MostWords - Plane * per_block)>{});
    if constexpr ((Plane + 1) * per_block < MostWords) {
      if ((Plane + 1) * per_block < words) return load<Plane + 1>(planes, first, words);
      // These are never taken, but a compiler cannot tell.
      for (int j = (Plane + 1) * per_block; j < MostWords; ++j) words_[j] = words_[0];
    }
  }

  word_lanes words_[MostWords];
  word_lanes going_{~Word{0}};
  word_lanes rejected_at_{Word{0}};
  int taken_ = 0;
  bool is_hasty_;
};

}  // namespace thrand::detail
