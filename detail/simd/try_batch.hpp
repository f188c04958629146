// A batch of a sampler's elements, by the tries of distributions/tries.hpp.
//
// A rejected draw leaves no trace but that it used up two words. So an element is what a try gives
// once such pairs are struck from its words. Each round tries all elements that are left, strikes a
// pair from those that were rejected, and moves them to the front for the next round. The few that
// a try leaves in doubt get the scalar definition.
#pragma once

#include <thrand/detail/distributions/tries.hpp>
#include <thrand/detail/keys/derive.hpp>
#include <thrand/detail/simd/lane_words.hpp>
#include <thrand/detail/simd/simd_kernels.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail {

// The elements that are left. Words are counted here in 32 bits, as in a block.
template <class Try>
class open_elements {
 public:
  using lane_type = typename Try::lane_type;

  // The caller then fills `own_blocks()`, up to a whole group.
  open_elements(simd_level level, int count) : level_{level}, size_{count} {
    for (int i = 0; i < batch_size; ++i) places_[i] = i;
  }

  block* own_blocks() { return planes_[0]; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::uint32_t place(int i) const { return places_[i]; }
  [[nodiscard]] lane_type result(int i) const { return results_[i]; }

  [[nodiscard]] bool lack_words(const Try& attempt) const { return held_ < attempt.words() * span; }

  // Gives each element its next further block, given the key of the one at place 0.
  template <class Key>
  void extend(const Key& first) {
    const int gap = -held_ & 3;
    make_item_blocks(level_, first, further_++, places_, planes_[(held_ + gap) / 4], size_);
    for (int i = 0; gap != 0 && i < size_; ++i) {
      for (int j = held_; j < held_ + 4; ++j) word(i, j) = word(i, j + gap);
    }
    held_ += 4;
  }

  void run(const Try& attempt) {
    run_at(level_,
           [&]<class Isa>(Isa) __attribute__((always_inline)) { run_on<twice<Isa>>(attempt); });
  }

  // Keeps the elements that the next round can settle, and passes the places of those in doubt.
  template <class F>
  void keep_stopped(const F& in_doubt) {
    const int held = is_hasty_ ? held_ : held_ - 2 * span;
    int kept = 0;
    for (int first = 0; first < size_; first += 64) {
      std::uint64_t bits = stopped_[first / 64];
      if (size_ - first < 64) bits &= (std::uint64_t{1} << (size_ - first)) - 1;
      for (; bits != 0; bits &= bits - 1) {
        const int i = first + cuda::std::countr_zero(bits);
        if (is_hasty_) {
          for (int j = 0; j < held; j += 4) planes_[j / 4][kept] = planes_[j / 4][i];
        } else if (rejected_at_[i] != 0) {
          const int pair = (static_cast<int>(rejected_at_[i]) - 2) * span;
          for (int j = 0; j < held; ++j) word(kept, j) = word(i, j < pair ? j : j + 2 * span);
        } else {
          in_doubt(places_[i]);
          continue;
        }
        places_[kept++] = places_[i];
      }
    }
    size_ = kept;
    held_ = held;
    is_hasty_ = false;
  }

 private:
  using word_type = typename Try::word_type;
  static constexpr int span = sizeof(word_type) / 4;
  // With 32-bit words, half a block may be left when the next is added.
  static constexpr int most_planes = (Try::most_words * span + (span == 1 ? 5 : 3)) / 4;

  std::uint32_t& word(int i, unsigned j) { return planes_[j / 4][i][j % 4]; }

  // By value, so that no store can change the parameters.
  template <class Isa>
  THRAND_DETAIL_LANES void run_on(const Try attempt) {
    constexpr int width = lanes<word_type, Isa>::size;
    const int size = size_;
    const bool is_hasty = Try::can_hurry && is_hasty_;
    std::uint64_t bits = 0;
    for (int i = 0; i < size; i += width) {
      lane_words<word_type, Isa, Try::most_words> words{planes_, i, attempt.words(), is_hasty};
      attempt(words).store(results_ + i);
      words.rejected_at().store(rejected_at_ + i);
      bits = (i % 64 == 0 ? 0 : bits) | std::uint64_t{words.stopped()} << i % 64;
      stopped_[i / 64] = bits;
    }
  }

  alignas(64) block_plane planes_[most_planes];
  alignas(64) lane_type results_[batch_size];
  alignas(64) word_type rejected_at_[batch_size];
  alignas(64) std::uint32_t places_[batch_size];  // in the batch, in rising order
  std::uint64_t stopped_[batch_size / 64];
  simd_level level_;
  int size_;
  int held_ = 4;  // words, for each element
  std::uint64_t further_ = 0;
  bool is_hasty_ = Try::can_hurry;
};

struct as_it_is {
  template <class T>
  T operator()(T x) const {
    return x;
  }
};

// Elements of a seeded sequence, from `index` on, whose blocks a step can reach.
template <class Sequence>
struct try_batch {
  simd_level level;
  const Sequence& sequence;
  std::uint64_t index;
  int count;
  typename Sequence::value_type* out;

  template <class Try, class Finish = as_it_is>
  void operator()(const Try& attempt, const Finish finish = {}) const {
    open_elements<Try> open{level, count};
    make_blocks(level, sequence.seek(index), open.own_blocks(), count);
    const auto further = derive_item(sequence.key, purpose::element, index);
    auto* const values = out;

    for (int size = count; size != 0; size = open.size()) {
      while (open.lack_words(attempt)) open.extend(further);
      open.run(attempt);
      // Later rounds overwrite the elements that stopped.
      if (size == count) {
        for (int i = 0; i < size; ++i) values[i] = finish(open.result(i));
      } else {
        for (int i = 0; i < size; ++i) values[open.place(i)] = finish(open.result(i));
      }
      open.keep_stopped([&](std::uint32_t i) { values[i] = sequence.element(index + i); });
    }
  }
};

}  // namespace thrand::detail
