// Cursors over a random sequence that keep a load in registers.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/random/engine.hpp>

#include <cstdint>
#include <cstring>

namespace thrand::detail {

// For loads of whole packets that the engine can reach by stepping.
template <class Sequence, int Items>
class aligned_cursor {
 public:
  // Whether it can read so many elements from this one on.
  template <class Plain>
  THRAND_DETAIL_INLINE static bool can_read(const Plain& sequence, std::uint64_t first,
                                            std::uint32_t count) {
    if constexpr (has_rare_branch<decltype(sequence.dist)>) {
      if (!sequence.dist.is_usual()) return false;
    }
    return first % size == 0 && Sequence::can_step(first, count);
  }

  THRAND_DETAIL_INLINE aligned_cursor(const Sequence& sequence, std::uint64_t first,
                                      std::uint32_t offset)
      : sequence_{sequence}, engine_{sequence.seek(first)}, index_{first} {
    if constexpr (has_rare_branch<decltype(sequence_.dist)>) sequence_.dist.assume_usual();
    advance(offset);
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void load(int /*count*/) {
    // All blocks first, so that they share the loads of the engine's constants.
    auto engine = engine_;
    block blocks[Items / size];
    THRAND_DETAIL_UNROLL
    for (block& words : blocks) {
      words = engine.words();
      engine.step(1);
    }
    if constexpr (maps_blocks<decltype(sequence_.dist), typename Sequence::packed>) {
      sequence_.map_blocks(blocks, index_, packets_);
    } else {
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < Items / size; ++j) {
        packets_[j] = sequence_.packet_of(blocks[j], index_ + static_cast<unsigned>(j * size));
      }
    }
  }

  THRAND_DETAIL_INLINE auto operator[](int i) const { return packets_[i / size][i % size]; }
  THRAND_DETAIL_INLINE void copy_to(void* out) const { memcpy(out, packets_, sizeof packets_); }

  THRAND_DETAIL_INLINE void advance(std::uint32_t n) {
    engine_.step(n / size);
    index_ += n;
  }

 private:
  static constexpr int size = Sequence::packet_size;

  Sequence sequence_;
  engine_position<typename Sequence::engine_type> engine_;
  std::uint64_t index_;
  typename Sequence::packet packets_[Items / size]{};
};

// For loads that start and end anywhere. It computes the packets that a load touches, and shifts
// them.
template <class Sequence, int Items>
class unaligned_cursor {
 public:
  THRAND_DETAIL_INLINE unaligned_cursor(const Sequence& sequence, std::uint64_t first,
                                        std::uint32_t offset)
      : sequence_{sequence}, skip_{static_cast<int>(first % size)} {
    index_ = first - first % size + offset;
  }

  THRAND_DETAIL_INLINE void load(int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items + size - 1; i += size) {
      typename Sequence::packet packet{};
      if (i < skip_ + count) packet = sequence_.packet_at(index_ + static_cast<unsigned>(i));
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < size; ++j) values_[i + j] = packet[j];
    }
    shift<size / 2>();
  }

  THRAND_DETAIL_INLINE auto operator[](int i) const { return values_[i]; }
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { index_ += n; }

 private:
  static constexpr int size = Sequence::packet_size;

  // One power of two at a time, since a register cannot be chosen by index.
  template <int By>
  THRAND_DETAIL_INLINE void shift() {
    if constexpr (By > 0) {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < Items + By - 1; ++i) {
        const auto here = values_[i];
        const auto ahead = values_[i + By];
        values_[i] = (skip_ & By) != 0 ? ahead : here;
      }
      shift<By / 2>();
    }
  }

  Sequence sequence_;
  int skip_;
  std::uint64_t index_ = 0;
  typename Sequence::value_type values_[Items + size]{};
};

}  // namespace thrand::detail
