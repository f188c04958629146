// A scan of a range of a source on one thread, of the CPU or of a user's kernel.
#pragma once

#include <thrand/detail/fusion/apart_job.hpp>
#include <thrand/detail/fusion/fold.hpp>
#include <thrand/detail/fusion/scan_job.hpp>
#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/fusion/sink.hpp>

#include <bit>
#include <cstdint>
#include <cuda/std/bit>
#include <new>
#include <type_traits>

namespace thrand::detail {

// The prefix after each of a row of subtrees.
template <class Mode, class Prefix>
class running_prefix {
 public:
  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE explicit running_prefix(const Prefix& first) {
    new (prefixes_) Prefix(first);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const Prefix& now() const { return prefixes_[depth_]; }

  // The subtree stands for 2^height pushes, and a multiple of that came before.
  THRAND_DETAIL_ANY_SPACE
  template <class Op>
  THRAND_DETAIL_INLINE void push(const Prefix& subtree, Op& op, int height = 0) {
    const Prefix& largest = tree_.push(pushed_, subtree, op, height);
    depth_ += 1 - cuda::std::countr_one(pushed_ >> height);
    pushed_ += std::uint64_t{1} << height;
    new (prefixes_ + depth_) Prefix(combine<Mode>(op, prefixes_[depth_ - 1], largest));
  }

 private:
  tree_builder<Mode, Prefix, 63> tree_;
  // Before each subtree that waits there, and after the last.
  union {
    Prefix prefixes_[65];
  };
  int depth_ = 0;
  std::uint64_t pushed_ = 0;
};

// Without a filter there are no gaps, and an item is a plain value.
template <class Job>
using scan_item =
    std::conditional_t<Job::is_filtered, maybe<typename Job::value_type>, typename Job::value_type>;

template <class Job>
struct as_scan_item {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE scan_item<Job> apply(const maybe<typename Job::value_type>& x) {
    if constexpr (Job::is_filtered) {
      return x;
    } else {
      return x.value;
    }
  }
};

template <class Job, class Running>
struct scan_sink : sink_base {
  using value_type = typename Job::value_type;
  using prefix = typename Job::prefix;
  using item = scan_item<Job>;

  Job job;
  Running& before;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t /*position*/, Cursor& values, int count) {
    // A group is a subtree that fits the registers.
    constexpr int group = min_of<int>(
        Mode::items_per_load, std::bit_floor((Job::is_filtered ? 32 : 128) / sizeof(item) | 1));
    for (int first = 0; first < count; first += group) {
      const int size = min_of(count - first, group);
      item items[group];
      if (size == group) {
        THRAND_DETAIL_UNROLL
        for (int i = 0; i < group; ++i) items[i] = values[first + i];
      } else {
        THRAND_DETAIL_UNROLL
        for (int i = 0; i < Mode::loop_limit(size); ++i) {
          if (i < size) items[i] = values[first + i];
        }
      }
      forget_origin(items);
      if (size == group && before.now().count != 0) {
        take_group<Mode, group>(items);
      } else {
        for (int i = 0; i < size; ++i) take_one<Mode>(items[i]);
      }
    }
  }

 private:
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE void take_one(const item& x) {
    if constexpr (Job::is_filtered) {
      before.push(walk_gaps<Mode, 1>(before.now(), &x), job.op);
    } else {
      job.write(job.place(before.now()), job.template result<Mode>(before.now(), x));
      before.push({x, 1}, job.op);
    }
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, int Size>
  THRAND_DETAIL_INLINE void take_group(const item* items) {
    constexpr int height = std::bit_width(unsigned{Size}) - 1;
    const prefix start = before.now();
    if constexpr (Job::is_filtered) {
      before.push(walk_gaps<Mode, Size>(start, items), job.op, height);
    } else {
      before.push({walk<Mode, Size>(start.value, job.place(start), items), Size}, job.op, height);
    }
  }

  // These write the results of a subtree, and return its total.
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, int Size>
  THRAND_DETAIL_INLINE value_type walk(const value_type& start, std::int64_t place,
                                       const item* items) {
    if constexpr (Size == 1) {
      const value_type x = *items;
      job.write(place, job.template result<Mode>({start, true}, x));
      return x;
    } else {
      constexpr int half = Size / 2;
      const value_type left = walk<Mode, half>(start, place, items);
      const value_type middle = combine<Mode>(job.op, start, left);
      return combine<Mode>(job.op, left, walk<Mode, half>(middle, place + half, items + half));
    }
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, int Size>
  THRAND_DETAIL_INLINE prefix walk_gaps(const prefix& start, const item* items) {
    if constexpr (Size == 1) {
      if (items->count && job.place(start) < job.capacity) {
        job.write(job.place(start), job.template result<Mode>(start, items->value));
      }
      return *items;
    } else {
      constexpr int half = Size / 2;
      const prefix left = walk_gaps<Mode, half>(start, items);
      const prefix middle = combine<Mode>(job.op, start, left);
      return combine<Mode>(job.op, left, walk_gaps<Mode, half>(middle, items + half));
    }
  }
};

// A job that only copies needs no tree.
THRAND_DETAIL_ANY_SPACE
template <class Job>
THRAND_DETAIL_INLINE auto as_fold(const Job& job) {
  return apart_job<typename Job::value_type, decltype(job.out)>{job.out, job.capacity};
}

// Scans the first n of a source of scan_item from a prefix, and returns the place after the last
// result.
THRAND_DETAIL_ANY_SPACE
template <mode Mode, source Source, class Job>
THRAND_HOST_DEVICE std::int64_t scan_serially(const Source& items, std::int64_t n, const Job& job,
                                              const typename Job::prefix& start) {
  if constexpr (!Job::scans) {
    return fold_serially<Mode>(items, n, detail::as_fold(job));
  } else {
    running_prefix<Mode, typename Job::prefix> before{start};
    consume_serially<Mode>(items, 0, n, scan_sink<Job, decltype(before)>{{}, job, before});
    return job.place(before.now());
  }
}

}  // namespace thrand::detail
