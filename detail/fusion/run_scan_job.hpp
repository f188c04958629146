// A job for the GPU's scan that starts again at the head of each run. Its source has a `maybe` for
// each position, which is marked at a head. It has the members of a scan_job that the kernel uses.
#pragma once

#include <thrand/detail/fusion/scan_job.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// A subtree: the total of its last run, and whether that starts in it.
template <class T>
struct last_run {
  T total;
  bool has_head;
};

template <class Op>
struct join_runs : wrapping_functor {
  Op op;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class T>
  THRAND_DETAIL_INLINE last_run<T> apply(const last_run<T>& left, const last_run<T>& right) {
    T total = right.total;
    if (!right.has_head) total = combine<Mode>(op, left.total, right.total);
    return {total, static_cast<bool>(left.has_head | right.has_head)};
  }
};

// With a `start` the scan is exclusive, and the source's value at a head includes the start.
template <class T, class Start, class Op, class Out>
struct run_scan_job {
  static constexpr bool scans = true;
  static constexpr bool is_filtered = false;
  using value_type = T;
  using carried = last_run<T>;
  using prefix = maybe<carried, std::int64_t>;

  Start start;
  join_runs<Op> op;
  Out out;
  std::int64_t capacity;
  // The first position is a head, so no result depends on this value.
  prefix init{{}, 1};

  THRAND_DETAIL_INLINE static carried node_of(const T& x, bool is_head) { return {x, is_head}; }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE T result(const maybe<carried>& before, const carried& x) {
    if constexpr (std::is_same_v<Start, nothing>) {
      return combine<Mode>(op, before.value, x).total;
    } else {
      T total = before.value.total;
      if (x.has_head) total = start;
      return total;
    }
  }

  THRAND_DETAIL_INLINE void write(std::int64_t at, const T& x) { detail::write_at(out, at, x); }
};

}  // namespace thrand::detail
