// How rows are shared among teams of threads, measured on Hopper. No result depends on it.
#pragma once

#include <thrand/detail/fusion/rows.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>

#include <bit>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

struct row_plan {
  row_parts parts;
  std::int64_t team;
};

// The largest team whose threads get `each` of so many loads.
inline std::int64_t team_for(std::int64_t loads, std::int64_t each) {
  const auto most = static_cast<std::uint64_t>(min_of<std::int64_t>(loads / each, warp_threads));
  return static_cast<std::int64_t>(std::bit_floor(most | 1));
}

// A thread should take about `steps` loads of `items`.
inline row_plan plan_to_store(row_extent extent, std::int64_t items, std::int64_t steps,
                              bool is_aligned, bool is_transposed) {
  // A part that is not aligned starts within its first load, and may spill into one more.
  const std::int64_t slack = is_aligned ? 0 : 2 * items;
  steps = max_of<std::int64_t>(steps, is_aligned ? 1 : 4);
  const std::int64_t loads = cuda::ceil_div(extent.columns, items);
  // Long threads spread their set-up. But two threads must fill a sector of memory, and more where
  // they straddle sectors. In a transposed tensor, those of neighbouring rows do.
  const std::int64_t each = is_aligned ? 16 : 8;
  const std::int64_t enough = max_of(loads, min_of<std::int64_t>(loads, is_aligned ? 2 : 4) * each);
  const std::int64_t team = is_transposed ? 1 : team_for(enough, min_of(steps, each));
  const auto parts = max_of<std::int64_t>((loads + team * steps / 2) / (team * steps), 1);
  const std::int64_t length =
      cuda::round_up(cuda::ceil_div(extent.columns, parts) + slack, team * items) - slack;
  return {{extent, length, is_transposed}, team};
}

// An order-free choice has much to do in its first loads, so it wants fewer and longer threads.
template <class Source, class T, bool OrderFree>
struct row_reduce_tuning {
  static constexpr int quick_items = Source::reads_memory || sizeof(T) > 8 ? 8 : 16;
  static constexpr int items_per_load =
      max_of(Source::packet_size, Source::is_costly ? 2 : (sizeof(T) > 32 ? 4 : quick_items));
  static constexpr int table_copies = Source::reads_memory ? 0 : 1;
  // A thread takes at most 2^height loads.
  static constexpr int height = 16;

  // Parts are subtrees. Memory wants a team to read side by side, while computed elements are best
  // left in the thread that made them.
  static row_plan plan(row_extent extent) {
    const std::int64_t loads = cuda::ceil_div(extent.columns, items_per_load);
    const std::int64_t team = Source::reads_memory ? team_for(loads, OrderFree ? 4 : 1) : 1;
    const std::int64_t rounds = cuda::ceil_div(loads, team);
    const auto threads = [&](std::int64_t steps) {
      return extent.rows * cuda::ceil_div(rounds, steps) * team;
    };
    // Threads and the work of each grow together. A few more steps cost less than a second launch.
    std::int64_t steps = rounds <= 16 ? 16 : 2;
    while (steps < min_of<std::int64_t>(rounds, 1 << height) &&
           threads(steps) >
               min_of<std::int64_t>((OrderFree ? 2048 : 32768) * steps, most_threads)) {
      steps *= 2;
    }
    // Costly elements may share work with their neighbours, as Sobol points do.
    return {{extent, team * steps * items_per_load, team == 1 && !Source::is_costly}, team};
  }

 private:
  static constexpr std::int64_t most_threads =
      max_of<std::int64_t>((16 << 20) / max_of<int>(sizeof(T), 8), 1 << 17);
};

}  // namespace thrand::detail
