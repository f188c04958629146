// How the CPU reads: random values are computed a batch at a time into a buffer that fits the
// cache.
#pragma once

#include <thrand/detail/host/simd_level.hpp>
#include <thrand/detail/serial.hpp>

#ifdef THRAND_X86
#include <thrand/detail/host/simd_kernels.hpp>
#endif

#include <cstdint>
#include <cstring>

namespace thrand::detail {

inline constexpr int batch_size = 1024;

template <class Sequence>
class batch_cursor {
 public:
  using value_type = typename Sequence::value_type;

  batch_cursor(const Sequence& sequence, std::uint64_t first, std::uint32_t /*offset*/)
      : sequence_{sequence}, skip_{static_cast<long>(first % size)}, index_{first - first % size} {}

  void load(int count) {
    const int packets = static_cast<int>(skip_ + count + size - 1) / size;
    // A SIMD group would be wasted on the one packet that an odd start adds.
    int j = by_simd(min_of(packets, blocks), values_);
    if (j == packets) return;
    for (auto engine = sequence_.seek(index_of(j)); j < packets; ++j, engine.jump(1)) {
      if (index_of(j) == 0) engine = sequence_.origin;  // positions wrap before blocks do
      store(sequence_.packet_of(engine.words(), index_of(j)), values_ + long{j} * size);
    }
  }

  // Tries to put the next run straight where it is wanted, instead of loading it.
  bool load_into(value_type* out, int count) const {
    return count == batch_size && skip_ == 0 && by_simd(blocks, out) != 0;
  }

  auto operator[](int i) const { return values_[skip_ + i]; }
  void advance(std::uint32_t n) { index_ += n; }

 private:
  using dist_type = typename Sequence::distribution_type;
  static constexpr int size = Sequence::packet_size;
  static constexpr int blocks = batch_size / size;

  [[nodiscard]] std::uint64_t index_of(int packet) const {
    return index_ + static_cast<unsigned>(packet * size);
  }

  static void store(const typename Sequence::packet& packet, value_type* out) {
    for (const value_type& x : packet) *out++ = x;
  }

  // Returns how many packets it computed: all or none. `out` has room for a whole batch.
  int by_simd([[maybe_unused]] int packets, [[maybe_unused]] value_type* out) const {
#ifdef THRAND_X86
    static_assert(blocks % simd_group == 0);
    const simd_level level = current_simd_level().load(std::memory_order_relaxed);
    if (level == simd_level::scalar || packets < simd_group / 8) return 0;
    if (!Sequence::can_step(index_, batch_size)) return 0;

    // Lanes turn words into values in place.
    alignas(64) block buffer[takes_lanes<dist_type> ? 1 : blocks];
    block* const words = takes_lanes<dist_type> ? reinterpret_cast<block*>(out) : buffer;
    make_blocks(level, sequence_.seek(index_), words, packets);
    if constexpr (takes_lanes<dist_type>) {
      run_at(level, [&]<class Isa>(Isa) __attribute__((always_inline)) {
        words_to_values<Isa>(sequence_.dist, out, packets * size);
      });
    } else {
      const Sequence sequence = sequence_;  // which no store to `out` can change
      for (int j = 0; j < packets; ++j, out += size)
        store(sequence.packet_of(words[j], index_of(j)), out);
    }
    return packets;
#else
    return 0;
#endif
  }

  alignas(64) value_type values_[batch_size + size];
  Sequence sequence_;
  long skip_;
  std::uint64_t index_;
};

// Makes the compiler forget how the values at an address were computed.
inline void forget_origin(const void* address) { asm volatile("" : : "r"(address) : "memory"); }

struct batch_mode : serial_mode {
  static constexpr int run = batch_size;

  template <class Sequence>
  using random_cursor = batch_cursor<Sequence>;

  THRAND_INLINE static constexpr int loop_limit(int count) { return count; }

  template <class T, class Cursor, class Op>
  static T reduce_run(Cursor& values, int count, Op& op) {
    T leaves[run];
    for (int i = 0; i < count; ++i) leaves[i] = leaf<T>(values[i]);
    // Or a sum could be fused with the product that made its leaf.
    forget_origin(leaves);
    return reduce_level(leaves, count, op);
  }

 private:
  // A level at a time, into a new array, which compilers vectorize.
  template <class T, int Size, class Op>
  static T reduce_level(const T (&level)[Size], [[maybe_unused]] int count,
                        [[maybe_unused]] Op& op) {
    if constexpr (Size == 1) {
      return level[0];
    } else {
      T next[Size / 2];
      const long pairs = min_of(count, Size) / 2;
      for (long i = 0; i < pairs; ++i)
        next[i] = combine<batch_mode>(op, level[2 * i], level[2 * i + 1]);
      if (count < Size && count % 2 != 0) next[pairs] = level[count - 1];
      // Also keeps GCC from warning about the entries past the count.
      forget_origin(next);
      return reduce_level(next, (count + 1) / 2, op);
    }
  }
};

}  // namespace thrand::detail
