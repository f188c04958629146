// Launch shapes, measured on Hopper. No result depends on them.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/distributions/shortcut.hpp>

#include <bit>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

inline constexpr std::uint32_t warp_threads = 32;
inline constexpr std::uint32_t block_threads = 256;

// A source that is one random sequence, and nothing else.
template <class Source>
concept plain_sequence = requires { typename Source::plain_sequence; };

// The same, with a table that can go to shared memory.
template <class Source>
concept plain_table = Source::packet_size == 4 &&
                      requires { typename Source::plain_sequence::distribution_type::table; };

// A sink that writes each item at its position, through an iterator or to an array.
template <class Sink>
concept writes_out = requires(Sink sink) { sink.out; };

// Eight copies of a table take 33 KiB a block. Only these GPUs have room for enough such blocks.
#if __CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1200
inline constexpr bool has_large_shared_memory = true;
#else
inline constexpr bool has_large_shared_memory = false;
#endif

template <class Work>
inline constexpr int resident_blocks_of = 0;
template <class Work>
  requires requires { Work::resident_blocks; }
inline constexpr int resident_blocks_of<Work> = Work::resident_blocks;

template <class Source, class Sink>
struct consume_tuning {
  static constexpr int items_per_load =
      max_of(Source::packet_size, Source::is_costly ? 1 : Sink::vector_size);
  // An unaligned load computes one packet too many. Two packets spread that cost; with four, a
  // warp's stores lie too far apart.
  static constexpr int unaligned_items =
      Source::is_costly ? items_per_load
                        : max_of(items_per_load, min_of(2 * Source::packet_size, 16));
  static constexpr bool fills_array = writes_out<Sink> && Sink::vector_size > 1;
  // A functor or an iterator may need the cache that large tables would take.
  static constexpr int table_copies =
      has_large_shared_memory && plain_sequence<Source> && fills_array ? 8 : 0;
  // A plain fill has such short blocks that following a route would show.
  static constexpr bool may_fault = Source::may_fault || Sink::may_fault;

  // A functor or a source that waits on memory may ask for so many blocks a multiprocessor, at the
  // price of registers. Zero leaves that to the compiler.
  static constexpr int resident_blocks = [] {
    if constexpr (requires { decltype(Sink::f)::resident_blocks; }) {
      return decltype(Sink::f)::resident_blocks;
    } else {
      return resident_blocks_of<Source>;
    }
  }();
  // Where arithmetic is the limit, a thread's set-up matters more than the order of stores.
  static constexpr bool computes = Source::is_costly || Source::is_slower_than_memory;
  static constexpr int most_loads = computes ? 32 : requires { Source::is_copied; } ? 2 : 8;
  static constexpr bool is_plain = plain_sequence<Source> && !Source::is_costly;

  // Only the shortest loops spend much of their time on being loops.
  THRAND_DETAIL_INLINE static constexpr int unrolled_loads(bool is_shifted) {
    if (!writes_out<Sink> && !Sink::has_block_work) return 1;  // a functor may be long
    if (plain_table<Source>) return max_of((is_shifted ? 16 : 32) / items_per_load, 1);
    return is_plain && computes && items_per_load == 16 ? 4 : 1;
  }

  // Whether a warp deals out loads of so many items before it writes. Two vectors a thread are no
  // limit beside reading or long work.
  THRAND_DETAIL_INLINE static constexpr bool stripes(int items) {
    const bool is_busy = fills_array && (Source::reads_memory || Source::is_costly);
    return writes_out<Sink> && items / Sink::vector_size > (is_busy ? 2 : 1);
  }

  // `after_set_up` is the load of a mode whose cursors take long to make, or zero.
  static std::uint32_t per_thread(std::int64_t n, int after_set_up) {
    const std::int64_t first_load =
        after_set_up == 0 && is_plain && computes ? items_per_load : after_set_up;
    if (first_load != 0 && n / block_threads / first_load >= 512) {
      // Blocks and the work of each grow together, from a few hundred blocks.
      return grown(n, first_load, 64, [](std::int64_t loads) {
        return min_of<std::int64_t>(max_of<std::int64_t>(128 * loads, 512), 8192);
      });
    }
    return grown(n, items_per_load, most_loads, [](std::int64_t /*loads*/) { return 8192; });
  }

 private:
  // Doubles the loads while that leaves enough blocks. Longer blocks scatter the stores of the GPU
  // as a whole, which memory punishes, so more than the most is only for a grid that would
  // overflow.
  template <class Enough>
  static std::uint32_t grown(std::int64_t n, std::int64_t load, std::int64_t most, Enough enough) {
    if (Sink::has_block_work) most = 256;
    std::int64_t loads = 1;
    while (n / block_threads / load / loads >= (loads < most ? enough(loads) : 1 << 30)) loads *= 2;
    return static_cast<std::uint32_t>(load * loads);
  }
};

template <class Source, class T>
struct reduce_tuning {
  // A team of threads reduces a range of neighbours. Memory wants a warp to read side by side,
  // while computed elements are best left in the thread that made them.
  static constexpr std::uint32_t team = Source::reads_memory ? warp_threads : 1;
  static constexpr int table_copies = Source::reads_memory ? 0 : 1;
  // Joining wide results takes long, so a thread gets few of them.
  static constexpr bool reads_wide = requires(Source source) { requires sizeof(*source.it) > 32; };
  static constexpr int unaligned_items =
      max_of(Source::packet_size, Source::is_costly || reads_wide ? 2 : 8);
  static constexpr int items_per_load = Source::reads_memory || Source::is_costly
                                            ? unaligned_items
                                            : min_of(8 * Source::packet_size, 32);
  // Joining a pair of summaries takes more registers than long work on an element does, and would
  // leave room for too few blocks. Zero leaves that to the compiler.
  static constexpr bool is_crowded = Source::is_costly && sizeof(T) > 64 && sizeof(T) <= 96;
  static constexpr int resident_blocks = is_crowded ? 3 : 0;
  // Costly elements want many short blocks, unless each block has a set-up to pay for.
  static constexpr bool is_spread = Source::is_costly && !has_shortcuts<Source>;
  // A thread takes at most 2^height loads.
  static constexpr int height = 16;
  static constexpr std::int64_t most_blocks = min_of<std::int64_t>(16384, (768 << 10) / sizeof(T));

  // Blocks and the work of each grow together, until the blocks reach their limit.
  static std::uint32_t per_thread(std::int64_t n, std::int64_t block_limit = most_blocks) {
    std::uint32_t size = unaligned_items;
    while (size < unaligned_items << height &&
           cuda::ceil_div(n, std::int64_t{block_threads} * size) >
               min_of(std::int64_t{is_spread ? 512 : 64} * max_of(size, 16U), block_limit)) {
      size *= 2;
    }
    return size;
  }

  // How many blocks first join the results of others, where one alone would read for too long.
  static std::int64_t groups(std::int64_t results) {
    constexpr std::int64_t each = std::int64_t{block_threads} * items_per_load;
    constexpr std::int64_t few = (128 << 10) / sizeof(T);
    return results > max_of(each, few) ? cuda::ceil_div(results, each) : 0;
  }
};

// A source that a scan reads by its shortcuts, in tiles that are long enough to pay for them.
template <class Source>
struct in_long_tiles : Source {
  static constexpr bool has_long_tiles = true;
};

// A thread scans `length` neighbouring items, which it computes a load at a time.
template <class Source, class T>
struct scan_tuning {
  static constexpr bool takes_shortcuts = requires { Source::has_long_tiles; };
  static constexpr std::int64_t least_for_shortcuts = 1 << 23;
  static constexpr int shared_bytes = 128;
  static constexpr int bytes = Source::reads_memory ? 64 : shared_bytes;
  static constexpr int length =
      max_of(Source::packet_size, min_of<int>(Source::is_costly && !takes_shortcuts ? 4 : 32,
                                              std::bit_floor(bytes / sizeof(T))));
  static constexpr int items_per_load =
      Source::reads_memory ? length
                           : min_of(length, max_of(Source::packet_size, Source::is_costly ? 1 : 8));
  // Shared memory holds more waiting blocks than registers do, and lets a warp write side by side.
  static constexpr bool is_shared = length * sizeof(T) <= shared_bytes && alignof(T) <= 16;
};

}  // namespace thrand::detail
