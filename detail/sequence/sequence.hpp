#pragma once

#include <thrand/detail/sequence/element_bits.hpp>

#include <cuda/std/array>

namespace thrand::detail {

// The definition of every random value. One block of the engine is cut into words, and gives a
// packet of as many consecutive elements.
template <distribution Dist, engine Engine>
struct sequence {
  using distribution_type = Dist;
  using engine_type = Engine;
  using value_type = typename Dist::result_type;
  using word_type = typename Dist::word_type;
  static constexpr int packet_size = 16 / sizeof(word_type);
  using packet = cuda::std::array<value_type, packet_size>;

  using packed = cuda::std::array<std::uint32_t, (sizeof(packet) + 3) / 4>;

  basic_key<Engine> key;
  Dist dist;

  // The packet that starts at element `index`, given its block.
  [[nodiscard]] THRAND_DETAIL_INLINE packet packet_of(const block& words,
                                                      std::uint64_t index) const {
    if constexpr (maps_blocks<Dist, packed>) {
      packet values[1];
      map_blocks({words}, index, values);
      return values[0];
    } else {
      return word_by_word(words, index);
    }
  }

  // Neighbouring packets of a distribution that `maps_blocks`, with one branch for all.
  template <int Count>
  THRAND_DETAIL_INLINE void map_blocks(const block (&words)[Count], std::uint64_t index,
                                       packet (&values)[Count]) const {
    packed bytes[Count];
    bool is_complete[Count];
    bool are_complete = true;
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < Count; ++j) {
      is_complete[j] = dist.packed_from(words[j], bytes[j]);
      are_complete &= is_complete[j];
    }
    if (!are_complete) [[unlikely]] {
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < Count; ++j) {
        if (!is_complete[j])
          bytes[j] = packed_at(*this, index + static_cast<unsigned>(j * packet_size));
      }
    }
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < Count; ++j) {
      // Or the compiler would take the words apart in each branch, only to join them again.
      THRAND_DETAIL_UNROLL
      for (std::uint32_t& word : bytes[j]) asm("" : "+r"(word));
      values[j] = cuda::std::bit_cast<packet>(bytes[j]);
    }
  }

  // One lane of a packet, without the work for the others.
  [[nodiscard]] THRAND_DETAIL_INLINE value_type element(std::uint64_t index) const {
    const block words = key.seek(index / packet_size).words();
    const auto lane = static_cast<int>(index % packet_size);
    if constexpr (pairs_words<Dist>) {
      const word_type pair[] = {word(words, lane & ~1), word(words, lane | 1)};
      return detail::value_of_bits(key, dist, pair, index);
    } else {
      return detail::value_of_bits(key, dist, word(words, lane), index);
    }
  }

  // Word i of a block, little-endian. Selecting keeps a block in registers; indexing would not.
  THRAND_DETAIL_INLINE static word_type word(const block& words, [[maybe_unused]] int i) {
    if constexpr (packet_size == 1) {
      return words;
    } else if constexpr (sizeof(word_type) == 8) {
      return i == 0 ? join(words[0], words[1]) : join(words[2], words[3]);
    } else {
      constexpr int parts = packet_size / 4;
      const int j = i / parts;
      const std::uint32_t even = j < 2 ? +words[0] : +words[2];
      const std::uint32_t odd = j < 2 ? +words[1] : +words[3];
      return static_cast<word_type>((j % 2 == 0 ? even : odd) >> (i % parts * (32 / parts)));
    }
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE packet word_by_word(const block& words,
                                                         std::uint64_t index) const {
    packet values;
    if constexpr (samples<Dist>) {
      values[0] = detail::value_of_bits(key, dist, words, index);
    } else if constexpr (pairs_words<Dist>) {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < packet_size; i += 2) {
        const auto pair = dist.from_words(word(words, i), word(words, i + 1));
        values[i] = pair[0];
        values[i + 1] = pair[1];
      }
    } else {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < packet_size; ++i) values[i] = dist.from_word(word(words, i));
    }
    if constexpr (may_need_more<Dist>) {
      // One branch for the packet, since nearly all packets are complete.
      bool complete = true;
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < packet_size; ++i) complete &= dist.suffices(word(words, i));
      if (!complete) {
        THRAND_DETAIL_UNROLL
        for (int i = 0; i < packet_size; ++i) {
          if (dist.suffices(word(words, i))) continue;
          values[i] = detail::resume(key, dist, word(words, i), index + i);
        }
      }
    }
    return values;
  }

  // Computing the block again spares the caller from keeping it, and the loop spares its registers.
  THRAND_DETAIL_COLD static packed packed_at(sequence self, std::uint64_t index) {
    const block words = lone_words(self.key.seek(index / packet_size));
    packet values;
    THRAND_DETAIL_NO_UNROLL
    for (int i = 0; i < packet_size; ++i) {
      values[i] = detail::value_of_bits(self.key, self.dist, word(words, i), index + i);
    }
    return cuda::std::bit_cast<packed>(values);
  }
};

// A sequence with its engine set up, once, for reading in bulk.
template <class Sequence>
struct seeded_sequence : Sequence {
  using Sequence::packet_size;

  engine_position<typename Sequence::engine_type> origin = this->key.seek(0);

  // The engine at the block that holds an element.
  [[nodiscard]] THRAND_DETAIL_INLINE auto seek(std::uint64_t index) const {
    auto engine = origin;
    engine.jump(index / packet_size);
    return engine;
  }

  // Whether stepping from `seek(index)` reaches the blocks of `count` elements.
  THRAND_DETAIL_INLINE static bool can_step(std::uint64_t index, std::uint64_t count) {
    return index / packet_size >> 32 == (index + count - 1) / packet_size >> 32;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto packet_at(std::uint64_t index) const {
    return this->packet_of(seek(index).words(), index);
  }
};

}  // namespace thrand::detail
