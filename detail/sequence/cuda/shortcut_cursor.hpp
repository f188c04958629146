#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/sequence/register_cursors.hpp>
#include <thrand/detail/sequence/sequence.hpp>

#include <cstdint>

namespace thrand::detail {

// A block takes one shortcut at most, so all of a kernel's have the same room.
template <class Kernel>
__device__ __forceinline__ shortcut_room& room_of() {
  __shared__ shortcut_room of_block;
  return of_block;
}

// Reads a sampler's sequence by a shortcut. A warp waits for its unluckiest thread, so each item of
// a load gets one attempt, and one loop then finishes all that remain.
template <class Sequence, int Items, class Shortcut, class Kernel>
class shortcut_cursor {
 public:
  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static bool can_read(const Sequence& sequence, std::uint64_t first,
                                            std::uint32_t count) {
    return Shortcut::suits(sequence.dist) && Sequence::can_step(first, count);
  }

  __device__ __forceinline__ shortcut_cursor(const Sequence& sequence, std::uint64_t first,
                                             std::uint32_t offset)
      : sequence_{sequence},
        further_{derive_item(sequence.key, purpose::element, 0)},
        shortcut_{sequence.dist, room_of<Kernel>()},
        engine_{sequence.seek(first)},
        index_{first} {
    advance(offset);
  }

  __device__ __forceinline__ void load(int /*count*/) {
    // Bit i is for an item that starts over, and bit Items + i for one that is unsure.
    std::uint32_t left = 0;
    auto engine = engine_;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i, engine.step(1)) {
      shortcut_.attempt(engine.words(), values_[i], [&](verdict why) {
        left |= 1U << (why == verdict::again ? i : Items + i);
      });
    }
    if (left != 0) finish(left);
  }

  __device__ __forceinline__ auto operator[](int i) const { return values_[i]; }

  __device__ __forceinline__ void advance(std::uint32_t n) {
    engine_.step(n);
    index_ += n;
  }

 private:
  using value_type = typename Sequence::value_type;
  using key_type = basic_key<typename Sequence::engine_type>;
  using plain = sequence<typename Sequence::distribution_type, typename Sequence::engine_type>;
  static_assert(Items <= 16);

  __device__ __forceinline__ void finish(std::uint32_t left) {
    std::uint32_t tries = 0;
    THRAND_DETAIL_NO_UNROLL
    do {
      const auto bit = static_cast<std::uint32_t>(__ffs(static_cast<int>(left)) - 1);
      const std::uint32_t item = bit % Items;
      const std::uint64_t index = index_ + item;
      value_type x{};
      verdict next = verdict::unsure;
      if (Shortcut::retries && bit < Items) {
        const key_type own{further_.seed(), further_.subsequence() + index};
        next = verdict::done;
        shortcut_.attempt(lone_words(own.seek(tries++)), x, [&](verdict why) { next = why; });
      }
      if (next == verdict::again) continue;
      if (next == verdict::unsure) x = by_sampler(sequence_, index);
      // Indexing would move the values out of registers.
      THRAND_DETAIL_UNROLL
      for (std::uint32_t i = 0; i < Items; ++i) values_[i] = i == item ? x : values_[i];
      left &= left - 1;
      tries = 0;
    } while (left != 0);
  }

  __device__ __noinline__ static value_type by_sampler(plain values, std::uint64_t index) {
    return values.element(index);
  }

  Sequence sequence_;
  key_type further_;  // of element 0, as in element_words
  Shortcut shortcut_;
  engine_position<typename Sequence::engine_type> engine_;
  std::uint64_t index_;
  value_type values_[Items]{};
};

}  // namespace thrand::detail
