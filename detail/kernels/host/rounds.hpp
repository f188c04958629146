// How threads share work in which each item needs a total of all before it. In each round they
// compute some chunks into a buffer and total them, and in the next they finish those chunks. So
// each item is computed once, and the buffer stays in their caches however long the range is.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <bit>
#include <cstdint>
#include <new>

namespace thrand::detail {

template <class Item>
struct buffer_sink : sink_base {
  Item* buffer;
  std::int64_t origin;

  template <class Mode, class Cursor>
  void take(std::int64_t position, Cursor& values, int count) {
    Item* const to = buffer + (position - origin);
    for (int i = 0; i < count; ++i) new (to + i) Item(values[i]);
  }
};

// - total(items, count) is the total of a chunk, which is a subtree;
// - next(total) is called for each chunk in order, and returns the total of all before it;
// - finish(that, items, count, position) does the chunk's work.
template <class Item, class Policy, class Source, class Total, class Next, class Finish>
void in_rounds(Policy& policy, const Source& source, std::int64_t n, const Total& total,
               const Next& next, const Finish& finish) {
  using sum = decltype(total(static_cast<const Item*>(nullptr), 0));
  constexpr auto longest = static_cast<std::int64_t>(std::bit_floor((64U << 10) / sizeof(Item)));
  const std::int64_t most_slots = 4 * min_of(threads_of(policy), std::int64_t{64});
  std::int64_t size = 1;
  while (size < longest && size * most_slots < n) size *= 2;
  const std::int64_t slots = min_of(most_slots, cuda::ceil_div(n, size));
  const std::int64_t span = slots * size;

  const scratch<Item, Policy> buffer{policy, span};
  const scratch<sum, Policy> sums{policy, slots};
  for (std::int64_t round = 0; round - span < n; round += span) {
    share_out(policy, slots, [&](std::int64_t j) {
      Item* const items = buffer.data() + j * size;
      const std::int64_t first = round + j * size;
      if (const std::int64_t held = first - span; held >= 0 && held < n) {
        finish(sums.data()[j], items, min_of(size, n - held), held);
      }
      if (first >= n) return;
      const std::int64_t count = min_of(size, n - first);
      consume_serially<batch_mode>(source, first, first + count,
                                   buffer_sink<Item>{{}, items, first});
      new (sums.data() + j) sum(total(items, count));
    });
    for (std::int64_t j = 0; j < slots && round + j * size < n; ++j) {
      sums.data()[j] = next(sums.data()[j]);
    }
  }
}

}  // namespace thrand::detail
