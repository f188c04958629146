// A fold passes a state along a range, from left to right. Its job has:
// - the types `item` and `state`;
// - `take<Mode>(position, state, cursor, count)`, which writes the results of a load, and returns
//   the state after it;
// - if threads may share the work, `total(items, count)`, the state of an array of items alone, and
//   `join(a, b)`, that of two neighbouring parts.
#pragma once

#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/fusion/sink.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Job>
struct fold_sink : sink_base {
  Job job;
  typename Job::state& state;
  // The position of the source's first item.
  std::int64_t origin;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t position, Cursor& values, int count) {
    state = job.template take<Mode>(origin + position, state, values, count);
  }
};

// Returns the last state.
THRAND_DETAIL_ANY_SPACE
template <mode Mode, source Source, class Job>
THRAND_HOST_DEVICE typename Job::state fold_serially(const Source& source, std::int64_t n,
                                                     const Job& job, typename Job::state state = {},
                                                     std::int64_t origin = 0) {
  consume_serially<Mode>(source, 0, n, fold_sink<Job>{{}, job, state, origin});
  return state;
}

}  // namespace thrand::detail
