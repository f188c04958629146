// Writing and reducing rows on the CPU. A thread takes a run of their parts.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/fusion/tensor_rows.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <new>

namespace thrand::detail {

template <class Policy, class Work>
void for_each_row_part([[maybe_unused]] Policy& policy, const row_parts& parts, const Work& work) {
  const auto run = [&](std::int64_t /*chunk*/, std::int64_t first, std::int64_t last) {
    for (; first < last; ++first) work(parts[first]);
  };
  if constexpr (threaded_policy<Policy>) {
    chunks{parts.count()}.for_each(policy, run);
  } else {
    run(0, 0, parts.count());
  }
}

// Rows stay whole if they are enough for all threads.
template <class Policy>
std::int64_t part_length(Policy& policy, row_extent extent) {
  if (threads_of(policy) == 1 || extent.rows >= 16 * threads_of(policy)) return extent.columns;
  return chunks{extent.columns}.size;
}

// A sink that writes to every so many places of another's.
template <class Sink>
struct strided_sink : sink_base {
  Sink dense;
  std::int64_t first, stride;

  THRAND_DETAIL_ANY_SPACE
  template <class Cursor>
    requires requires(Sink sink, Cursor values) { sink.take_directly(0, values, 0); }
  THRAND_DETAIL_INLINE bool take_directly(std::int64_t position, Cursor& values, int count) {
    return stride == 1 && dense.take_directly(first + position, values, count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t position, Cursor& values, int count) {
    if (stride == 1) return dense.template take<Mode>(first + position, values, count);
    for (int i = 0; i < count; ++i) write_at(dense.out, first + (position + i) * stride, values[i]);
  }
};

template <cpu_policy Policy, class Sources, class Rows, class Sink>
void store_rows_on(Policy& policy, const Sources& sources, const Rows& rows, const Sink& sink) {
  // Short parts of a transposed tensor find their cache lines left by the row before.
  const row_parts parts{rows.extent(),
                        rows.is_transposed() ? 256 : part_length(policy, rows.extent()),
                        rows.is_transposed()};
  detail::for_each_row_part(policy, parts, [&](const row_part& part) {
    const tensor_place place = rows[part.row];
    consume_serially<batch_mode>(later_source<decltype(sources(0))>{sources(place.key), place.from},
                                 part.first, part.first + part.size,
                                 strided_sink<Sink>{{}, sink, place.to, rows.stride()});
  });
}

template <class Reduction>
auto tree_of_part(const Reduction& reduction, const row_part& part) {
  return reduce_serially<batch_mode, typename Reduction::value_type>(
      reduction.source(part.row), part.first, part.first + part.size, reduction.op(part.row));
}

template <cpu_policy Policy, class Reduction>
void reduce_rows_on(Policy& policy, const Reduction& reduction, row_extent extent) {
  using value_type = typename Reduction::value_type;
  const row_parts parts{extent, part_length(policy, extent), false};
  const std::int64_t each = parts.in_each_row();
  const scratch<value_type, Policy> trees{policy, each == 1 ? 1 : parts.count()};
  detail::for_each_row_part(policy, parts, [&](const row_part& part) {
    const value_type tree = detail::tree_of_part(reduction, part);
    if (each == 1) return reduction.finish(part.row, tree);
    new (trees.data() + part.row * each + part.number) value_type(tree);
  });
  if (each == 1) return;
  const auto joined = detail::joining(reduction, trees.data(), each);
  for (std::int64_t row = 0; row < extent.rows; ++row) {
    reduction.finish(row, detail::tree_of_part(joined, {row, 0, 0, each}));
  }
}

}  // namespace thrand::detail
