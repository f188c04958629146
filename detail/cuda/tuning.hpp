// Launch shapes, measured on Hopper. No result depends on them.
#pragma once

#include <thrand/detail/integer.hpp>

#include <cstdint>

#ifndef T_FILL_RUNS
#define T_FILL_RUNS 8
#endif
#ifndef T_RAGGED
#define T_RAGGED 2
#endif
#ifndef T_RED_RUN
#define T_RED_RUN 8
#endif
#ifndef T_RED_BLOCKS
#define T_RED_BLOCKS 64
#endif

namespace thrand::detail {

inline constexpr std::uint32_t warp_threads = 32;
inline constexpr std::uint32_t block_threads = 256;

// Enough blocks to fill a GPU several times over.
inline constexpr std::int64_t ample_blocks = 4096;

template <class Source, class Sink>
struct consume_tuning {
  static constexpr int run = max_of(Source::packet_size, Sink::vector_size);
  // A ragged run computes one packet too many, which a longer run spreads thinner.
  static constexpr int ragged_run = max_of(run, min_of(T_RAGGED* Source::packet_size, 16));

  // Many short blocks keep the stores of the whole GPU close together, which memory rewards.
  static std::uint32_t per_thread(std::int64_t n) {
    std::uint32_t size = run;
    while (n / block_threads / size >= (size < T_FILL_RUNS * run ? 2 * ample_blocks : 1 << 30))
      size *= 2;
    return size;
  }
};

template <class Source, class T>
struct reduce_tuning {
  // A team of threads reduces a stretch of neighbours. Memory wants a warp to read side by side,
  // while computed elements are best left in the thread that made them.
  static constexpr std::uint32_t team = Source::reads_memory ? warp_threads : 1;
  static constexpr int ragged_run = max_of(Source::packet_size, 8);
  static constexpr int run =
      Source::reads_memory
          ? ragged_run
          : max_of(ragged_run, min_of(T_RED_RUN* Source::packet_size, T_RED_RUN * 4));
  // A team reduces at most 2^height runs for each thread.
  static constexpr int height = 16;
  static constexpr std::int64_t most_blocks =
      min_of<std::int64_t>(256 * T_RED_BLOCKS, (512 << 10) / sizeof(T));

  // Blocks and the work of each grow together, until the blocks reach their limit.
  static std::uint32_t per_thread(std::int64_t n, std::int64_t block_limit = most_blocks) {
    std::uint32_t size = ragged_run;
    while (size < ragged_run << height &&
           divide_up(n, std::int64_t{block_threads} * size) >
               min_of(std::int64_t{T_RED_BLOCKS} * max_of(size, 16U), block_limit)) {
      size *= 2;
    }
    return size;
  }
};

}  // namespace thrand::detail
