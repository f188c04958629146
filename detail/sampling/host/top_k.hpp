// Races on the CPU. Rows are cut into pieces, each of which keeps its first k and some more, and a
// row's winners are the first k of what its pieces kept.
#pragma once

#include <thrand/detail/kernels/host/consume.hpp>
#include <thrand/detail/sampling/exponential_keys.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace thrand::detail {

// Fills the places from elements `from` to `to` of a row. There is one for each element, or 2 k.
template <class Weights>
void race_piece(const race& run, const Weights& weights, row_span row, std::int64_t from,
                std::int64_t to, std::int64_t k, std::span<finish> places) {
  auto next = places.begin();
  std::uint32_t latest = race::never - 1;
  for (std::int64_t i = from; i < to; i += 4) {
    const block times = run.times(weights.read(row, i), i);
    if (*std::min_element(times.begin(), times.end()) > latest) continue;
    const block tie_breaks = run.tie_breaks(i);
    for (int j = 0; j < 4; ++j) {
      if (times[j] > latest) continue;
      if (next == places.end()) {
        next = places.begin() + k;
        std::nth_element(places.begin(), next - 1, places.end());
        latest = next[-1].time();
      }
      *next++ = {join(tie_breaks[j], times[j]), i + j};
    }
  }
  std::fill(next, places.end(), finish{});
}

template <class Policy, class Rows, class Weights, class Winners>
void race_on_cpu(Policy& policy, const Rows& rows, const Weights& weights, std::int64_t k,
                 const Winners& winners) {
  // Whole quads, and a few pieces for each thread.
  const std::int64_t piece = 4 * max_of<std::int64_t>(rows.elements / (16 * host_threads()), 1024);
  const std::int64_t room = min_of(2 * k, piece);

  // What the rows before each have, and keep.
  const scratch<std::int64_t, Policy> sums{policy, 2 * (rows.count + 1)};
  std::int64_t* const elements = sums.data();
  std::int64_t* const places = elements + rows.count + 1;
  elements[0] = places[0] = 0;
  for (std::int64_t r = 0; r < rows.count; ++r) {
    const std::int64_t size = rows.span(r).size;
    elements[r + 1] = elements[r] + size;
    places[r + 1] = places[r] + size / piece * room + min_of(size % piece, room);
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
        race_piece(
            race{rows.key_of(r)}, weights, row, j * piece, j * piece + size, k,
            {kept.data() + places[r] + j * room, static_cast<std::size_t>(min_of(size, room))});
      }
    }
  });

  chunks{rows.count}.for_each(policy, [&](auto, std::int64_t first_row, std::int64_t last_row) {
    for (std::int64_t r = first_row; r < last_row; ++r) {
      finish* const first = kept.data() + places[r];
      finish* const last = std::remove_if(first, kept.data() + places[r + 1],
                                          [](const finish& x) { return x.time() == race::never; });
      const auto count = min_of<std::int64_t>(last - first, k);
      std::nth_element(first, first + count, last);
      std::sort(first, first + count);
      for (std::int64_t rank = 0; rank < count; ++rank) winners.put(r, rank, first[rank].index);
      winners.count(r, count);
    }
  });
}

}  // namespace thrand::detail
