#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/keys/lone_words.hpp>
#include <thrand/detail/keys/stateful_calls.hpp>
#include <thrand/detail/sequence/sequence.hpp>

#ifdef __CUDA_ARCH__
#include <thrand/detail/sequence/for_packets.hpp>
#else
#include <thrand/detail/simd/for_packets.hpp>
#endif

#include <cuda/std/array>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_item;

}  // namespace detail

/// As many values as item `id` (a particle, a path) wants: `auto d = draws(key, dist, id); d();`.
/// They depend on nothing but key, distribution, id and their order, and are independent of the
/// iterators on the same key.
template <distribution Dist, engine Engine = philox4x32>
class draws {
 public:
  using result_type = typename Dist::result_type;

  template <detail::integer Id>
  THRAND_DETAIL_INLINE draws(const basic_key<Engine>& k, const Dist& dist, Id id)
      : sequence_{detail::derive_item(k, detail::purpose::draws, static_cast<std::uint64_t>(id)),
                  dist} {}

  THRAND_DETAIL_INLINE result_type operator()() {
    if (index_ % size == 0) {
      refill(detail::lone_words<true>(at_index()));
      skip(1);
    } else {
      move_up();
    }
    const queued& first = queue_[place()];
    if constexpr (maps_words<Dist>) {
      return detail::value_of_bits(sequence_.key, sequence_.dist, first, index_++);
    } else {
      ++index_;
      return first;
    }
  }

  /// Calls f with each of the next n values, which is faster than n calls of the above. They are
  /// set aside first, so what f itself draws comes after them.
  template <class F>
  THRAND_DETAIL_INLINE void for_each(std::int64_t n, F&& f) {
    draws aside = *this;
    pass_over(n);
    aside.pass_to(n, f);
  }

  /// Skips the next n values, without computing them.
  template <detail::integer Count>
  THRAND_DETAIL_INLINE void discard(Count n) {
    const auto count = static_cast<std::int64_t>(n);
    detail::require(count >= 0, "thrand::draws::discard: the count must be from 0 to 2^63 - 1");
    pass_over(count);
  }

  /// The item's value number i, from 0. It does not depend on what was drawn, and draws nothing.
  template <detail::integer Index>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type operator[](Index i) const {
    const auto index = static_cast<std::int64_t>(i);
    detail::require(index >= 0, "thrand::draws: the index must be from 0 to 2^63 - 1");
    return sequence_.element(static_cast<std::uint64_t>(index));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE Dist distribution() const { return sequence_.dist; }

  /// The number of the next value.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t index() const {
    return static_cast<std::int64_t>(index_);
  }

 private:
  template <class, class>
  friend struct detail::draws_of_item;

  THRAND_DETAIL_INLINE draws(const detail::sequence<Dist, Engine>& own,
                             const engine_position<Engine>& at_start)
      : sequence_{own}, engine_{at_start} {}

  static constexpr int size = detail::sequence<Dist, Engine>::packet_size;

  // An engine that jumps for free stays at the start. In most loops, a compiler then sees that only
  // the low word of its counter changes.
  static constexpr bool stays = detail::counter_based<engine_position<Engine>>;

  [[nodiscard]] THRAND_DETAIL_INLINE engine_position<Engine> at_index() const {
    auto at = engine_;
    if constexpr (stays) at.jump(index_ / size);
    return at;
  }

  THRAND_DETAIL_INLINE void skip([[maybe_unused]] std::uint64_t packets) {
    if constexpr (!stays) engine_.jump(packets);
  }

  // A word becomes a value only when it is drawn. A loop is then short enough for a compiler to
  // unroll, and to see which draws need a block.
  using queued = std::conditional_t<maps_words<Dist>, typename Dist::word_type, result_type>;

  THRAND_DETAIL_INLINE void refill(const block& words) {
    if constexpr (maps_words<Dist>) {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < size; ++i) queue_[i] = sequence_.word(words, i);
    } else {
      queue_ = sequence_.packet_of(words, index_);
    }
  }

  // On a GPU, indexing would move the queue out of registers.
#ifdef __CUDA_ARCH__
  THRAND_DETAIL_INLINE static int place() { return 0; }
  THRAND_DETAIL_INLINE void move_up() {
    THRAND_DETAIL_UNROLL
    for (int i = 1; i < size; ++i) queue_[i - 1] = queue_[i];
  }
#else
  [[nodiscard]] THRAND_DETAIL_INLINE int place() const { return static_cast<int>(index_ % size); }
  THRAND_DETAIL_INLINE static void move_up() {}
#endif

  THRAND_DETAIL_INLINE void pass_over(std::int64_t n) {
    for (; n > 0 && index_ % size != 0; --n, ++index_) move_up();
    if (n <= 0) return;
    const auto packets = static_cast<std::uint64_t>(n / size);
    skip(packets);
    index_ += packets * size;
    for (n %= size; n > 0; --n) (*this)();
  }

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  THRAND_DETAIL_INLINE void pass_to(std::int64_t n, F& f) {
    for (; n > 0 && index_ % size != 0; --n) f((*this)());
    if (n >= size) {
      // A step cannot cross a multiple of 2^32 blocks.
      const std::uint32_t room = ~static_cast<std::uint32_t>(index_ / size);
      const auto packets = static_cast<std::uint32_t>(detail::min_of<std::int64_t>(n / size, room));
      auto at = at_index();
      detail::for_packets(sequence_, at, index_, packets, f);
      if constexpr (!stays) engine_ = at;
      n -= std::int64_t{packets} * size;
    }
    for (; n > 0; --n) f((*this)());
  }

  detail::sequence<Dist, Engine> sequence_;
  engine_position<Engine> engine_ = sequence_.key.seek(0);
  std::uint64_t index_ = 0;  // of the next value
  cuda::std::array<queued, size> queue_{};
};

}  // namespace thrand
