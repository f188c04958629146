// Races on the CPU. Rows are cut into pieces, each of which keeps its first k in a heap, and a
// row's winners are the first k of what its pieces kept.
#pragma once

#include <thrand/detail/choice/race.hpp>
#include <thrand/detail/host/algorithms.hpp>

#include <algorithm>
#include <cstdint>

namespace thrand::detail {

// Fills `kept` places with the first to finish among elements `from` to `to` of a row.
template <class Weights>
void race_piece(const race& run, const Weights& weights, row_span row, std::int64_t from,
                std::int64_t to, finish* heap, std::int64_t kept) {
  std::fill_n(heap, kept, finish{});
  for (std::int64_t i = from; i < to; i += 4) {
    const block times = run.times(weights.read(row, i), i);
    if (*std::min_element(times.begin(), times.end()) > heap->time()) continue;
    const block tie_breaks = run.tie_breaks(i);
    for (int j = 0; j < 4; ++j) {
      const finish next{join(tie_breaks[j], times[j]), i + j};
      if (times[j] == race::never || !(next < *heap)) continue;
      std::pop_heap(heap, heap + kept);
      heap[kept - 1] = next;
      std::push_heap(heap, heap + kept);
    }
  }
}

template <class Policy, class Rows, class Weights, class Winners>
void race_on_cpu(Policy& policy, const Rows& rows, const Weights& weights, std::int64_t k,
                 const Winners& winners) {
  const std::int64_t piece = max_of<std::int64_t>(16 * k, 4096);

  // What the rows before each have, and keep.
  const scratch<std::int64_t, Policy> sums{policy, 2 * (rows.count + 1)};
  std::int64_t* const elements = sums.data();
  std::int64_t* const places = elements + rows.count + 1;
  elements[0] = places[0] = 0;
  for (std::int64_t r = 0; r < rows.count; ++r) {
    const std::int64_t size = rows.span(r).size;
    elements[r + 1] = elements[r] + size;
    places[r + 1] = places[r] + size / piece * k + min_of(size % piece, k);
  }
  const scratch<finish, Policy> kept{policy, places[rows.count] + 1};

  // Threads share out elements, not rows, and take the pieces that start among theirs.
  chunks{elements[rows.count]}.for_each(policy, [&](auto, std::int64_t first, std::int64_t last) {
    std::int64_t r = std::upper_bound(elements, elements + rows.count, first) - elements - 1;
    for (; elements[r] < last; ++r) {
      const row_span row = rows.span(r);
      std::int64_t j = divide_up(max_of(first - elements[r], std::int64_t{0}), piece);
      for (; j * piece < min_of(row.size, last - elements[r]); ++j) {
        const std::int64_t size = min_of(piece, row.size - j * piece);
        race_piece(race{rows.key_of(r)}, weights, row, j * piece, j * piece + size,
                   kept.data() + places[r] + j * k, min_of(size, k));
      }
    }
  });

  chunks{rows.count}.for_each(policy, [&](auto, std::int64_t first_row, std::int64_t last_row) {
    for (std::int64_t r = first_row; r < last_row; ++r) {
      finish* const first = kept.data() + places[r];
      finish* const last = std::remove_if(first, kept.data() + places[r + 1],
                                          [](const finish& x) { return x.time() == race::never; });
      const std::int64_t count = min_of<std::int64_t>(last - first, k);
      std::nth_element(first, first + count, last);
      std::sort(first, first + count);
      for (std::int64_t rank = 0; rank < count; ++rank) winners.put(r, rank, first[rank].index);
      winners.count(r, count);
    }
  });
}

}  // namespace thrand::detail
