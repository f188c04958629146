// Computes random values into a buffer, by SIMD where the processor has it.
#pragma once

#include <thrand/detail/sequence/sequence.hpp>
#include <thrand/detail/simd/batch_size.hpp>
#include <thrand/detail/simd/plain_blocks.hpp>
#include <thrand/detail/simd/plain_lanes.hpp>
#include <thrand/detail/simd/simd_level.hpp>

#ifdef THRAND_DETAIL_SIMD
#include <thrand/detail/simd/simd_kernels.hpp>
#include <thrand/detail/simd/try_batch.hpp>
#endif

#include <cstdint>
#include <cstring>
#include <cuda/std/bit>
#include <type_traits>

namespace thrand::detail {

template <class Sequence>
class batch_cursor {
 public:
  using value_type = typename Sequence::value_type;

  batch_cursor(const Sequence& sequence, std::uint64_t first, std::uint32_t /*offset*/)
      : sequence_{sequence}, skip_{static_cast<long>(first % size)}, index_{first - first % size} {}

  void load(int count) {
    const int packets = static_cast<int>(skip_ + count + size - 1) / size;
    // A group of blocks would be wasted on the one packet that an odd start adds.
    int j = in_bulk(min_of(packets, blocks), values_);
    if (j == packets) return;
    for (auto engine = sequence_.seek(index_of(j)); j < packets; ++j, engine.jump(1)) {
      if (index_of(j) == 0) engine = sequence_.origin;  // positions wrap before blocks do
      store(sequence_.packet_of(engine.words(), index_of(j)), values_ + long{j} * size);
    }
  }

  // Tries to put the next batch straight where it is wanted, instead of into the buffer.
  bool load_into(value_type* out, int count) const {
    return count == batch_size && skip_ == 0 && in_bulk(blocks, out) != 0;
  }

  auto operator[](int i) const { return values_[skip_ + i]; }
  void advance(std::uint32_t n) { index_ += n; }

 private:
  using dist_type = typename Sequence::distribution_type;
  static constexpr int size = Sequence::packet_size;
  static constexpr int blocks = batch_size / size;
  static constexpr int least_bulk = 8;  // packets
  static constexpr bool is_word_by_word = !samples<dist_type> && !pairs_words<dist_type> &&
                                          !may_need_more<dist_type> &&
                                          cuda::std::endian::native == cuda::std::endian::little;

  [[nodiscard]] std::uint64_t index_of(int packet) const {
    return index_ + static_cast<unsigned>(packet * size);
  }

  static void store(const typename Sequence::packet& packet, value_type* out) {
    for (const value_type& x : packet) *out++ = x;
  }

  // Returns how many packets it computed: all or none. `out` has room for a whole batch.
  int in_bulk(int packets, value_type* out) const {
    if (packets < least_bulk || !Sequence::can_step(index_, batch_size)) return 0;
    const simd_level level = current_simd_level().load(std::memory_order_relaxed);
    if (!on_lanes(level, packets, out)) from_blocks(level, packets, out);
    return packets;
  }

  bool on_lanes([[maybe_unused]] simd_level level, [[maybe_unused]] int packets,
                [[maybe_unused]] value_type* out) const {
#ifdef THRAND_DETAIL_SIMD
    static_assert(blocks % simd_group == 0);
    if (!has_real_lanes(level)) return false;
    if constexpr (offers_try<dist_type>) {
      if (!sequence_.dist.is_valid()) return false;
      sequence_.dist.with_try(try_batch<Sequence>{level, sequence_, index_, packets, out});
    } else if constexpr (takes_lanes<dist_type>) {
      // Words become values in place.
      make_blocks(level, sequence_.seek(index_), reinterpret_cast<block*>(out), packets);
      run_at(level, [&]<class Isa>(Isa) __attribute__((always_inline)) {
        words_to_values<Isa>(sequence_.dist, out, packets * size);
      });
    }
    return offers_try<dist_type> || takes_lanes<dist_type>;
#else
    return false;
#endif
  }

  // All blocks first, so that many are in flight, and then their values.
  void from_blocks([[maybe_unused]] simd_level level, int packets, value_type* out) const {
    alignas(64) block words[blocks];
#ifdef THRAND_DETAIL_SIMD
    make_blocks(level, sequence_.seek(index_), words, packets);
#else
    make_plain_blocks(sequence_.seek(index_), words, packets);
#endif
    const Sequence sequence = sequence_;  // which no store to `out` can change
    if constexpr (is_word_by_word) {
      if constexpr (has_plain_vectors && may_skip_fma<dist_type>) {
        if (sequence.dist.can_skip_fma()) return without_fma(sequence.dist, words, packets, out);
      }
      // A flat loop, since at -O2 a compiler leaves the loops over a packet rolled.
      const long count = long{packets} * size;
      THRAND_DETAIL_UNROLL_A_LITTLE
      for (long i = 0; i < count; ++i) {
        typename Sequence::word_type word;
        std::memcpy(&word, reinterpret_cast<const char*>(words) + i * sizeof word, sizeof word);
        out[i] = sequence.dist.from_word(word);
      }
    } else {
      for (int j = 0; j < packets; ++j, out += size)
        store(sequence.packet_of(words[j], index_of(j)), out);
    }
  }

  static void without_fma(dist_type dist, const block* words, int packets, value_type* out) {
    using word_lanes = plain_lanes<typename Sequence::word_type>;
    THRAND_DETAIL_UNROLL_A_LITTLE
    for (long j = 0; j < packets; ++j)
      dist.without_fma(word_lanes::load(words + j)).store(out + j * size);
  }

  alignas(64) value_type values_[batch_size + size];
  Sequence sequence_;
  long skip_;
  std::uint64_t index_;
};

// A large value takes many blocks, so it would gain little from a batch.
template <class Sequence>
class element_cursor {
 public:
  element_cursor(const Sequence& sequence, std::uint64_t first, std::uint32_t /*offset*/)
      : sequence_{sequence}, index_{first} {}

  void load(int /*count*/) {}
  auto operator[](int i) const { return sequence_.element(index_ + static_cast<unsigned>(i)); }
  void advance(std::uint32_t n) { index_ += n; }

 private:
  Sequence sequence_;
  std::uint64_t index_;
};

template <class Sequence>
struct host_cursor_for {
  using type = std::conditional_t<(sizeof(typename Sequence::value_type) > 32),
                                  element_cursor<Sequence>, batch_cursor<Sequence>>;
};

}  // namespace thrand::detail
