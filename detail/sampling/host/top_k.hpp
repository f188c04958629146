// The k least exponential keys of each segment, on the CPU. Segments are cut into pieces, each of
// which keeps its k least and some more. The result is the k least of what the pieces kept.
#pragma once

#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/sampling/exponential_keys.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <span>

namespace thrand::detail {

// Fills the places from elements `from` to `to` of a segment. There is one for each element, or 2
// k.
template <class Weights>
void select_in_piece(const exponential_keys& draw, const Weights& weights, segment_span segment,
                     std::int64_t from, std::int64_t to, std::int64_t k, std::span<ranked> places) {
  auto next = places.begin();
  std::uint32_t greatest = exponential_keys::excluded - 1;
  for (std::int64_t i = from; i < to; i += 4) {
    const block exp_keys = draw.exp_keys(weights.read(segment, i), i);
    if (*std::min_element(exp_keys.begin(), exp_keys.end()) > greatest) continue;
    const block tie_breaks = draw.tie_breaks(i);
    for (int j = 0; j < 4; ++j) {
      if (exp_keys[j] > greatest) continue;
      if (next == places.end()) {
        next = places.begin() + k;
        std::nth_element(places.begin(), next - 1, places.end());
        greatest = next[-1].exp_key();
      }
      *next++ = {join(tie_breaks[j], exp_keys[j]), i + j};
    }
  }
  std::fill(next, places.end(), ranked{});
}

template <cpu_policy Policy, class Segments, class Weights, class Selected>
void top_k_on(Policy& policy, const Segments& segments, const Weights& weights, std::int64_t k,
              const Selected& selected) {
  // Whole quads, and a few pieces for each thread.
  const std::int64_t piece =
      4 * max_of<std::int64_t>(segments.elements / (16 * host_threads()), 1024);
  const std::int64_t room = min_of(2 * k, piece);

  // What the segments before each have, and keep.
  const scratch<std::int64_t, Policy> sums{policy, 2 * (segments.count + 1)};
  std::int64_t* const elements = sums.data();
  std::int64_t* const places = elements + segments.count + 1;
  elements[0] = places[0] = 0;
  for (std::int64_t r = 0; r < segments.count; ++r) {
    const std::int64_t size = segments.span(r).size;
    elements[r + 1] = elements[r] + size;
    places[r + 1] = places[r] + size / piece * room + min_of(size % piece, room);
  }
  const scratch<ranked, Policy> kept{policy, places[segments.count] + 1};

  // Threads share out elements, not segments, and take the pieces that start among theirs.
  chunks{elements[segments.count]}.for_each(policy, [&](auto, std::int64_t first,
                                                        std::int64_t last) {
    std::int64_t r = std::upper_bound(elements, elements + segments.count, first) - elements - 1;
    for (; elements[r] < last; ++r) {
      const segment_span segment = segments.span(r);
      std::int64_t j = cuda::ceil_div(max_of(first - elements[r], std::int64_t{0}), piece);
      for (; j * piece < min_of(segment.size, last - elements[r]); ++j) {
        const std::int64_t size = min_of(piece, segment.size - j * piece);
        select_in_piece(
            exponential_keys{segments.key_of(r)}, weights, segment, j * piece, j * piece + size, k,
            {kept.data() + places[r] + j * room, static_cast<std::size_t>(min_of(size, room))});
      }
    }
  });

  chunks{segments.count}.for_each(policy, [&](auto, std::int64_t first_segment,
                                              std::int64_t last_segment) {
    for (std::int64_t r = first_segment; r < last_segment; ++r) {
      ranked* const first = kept.data() + places[r];
      ranked* const last = std::remove_if(first, kept.data() + places[r + 1], [](const ranked& x) {
        return x.exp_key() == exponential_keys::excluded;
      });
      const auto count = min_of<std::int64_t>(last - first, k);
      std::nth_element(first, first + count, last);
      std::sort(first, first + count);
      for (std::int64_t rank = 0; rank < count; ++rank) selected.put(r, rank, first[rank].index);
      selected.count(r, count);
    }
  });
}

}  // namespace thrand::detail
