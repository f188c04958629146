// Scans on the CPU. Threads first reduce their chunks, and then scan each from its prefix.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/scan_job.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <bit>
#include <cstdint>
#include <new>
#include <utility>

namespace thrand::detail {

// The prefix after each of a row of subtrees of one size.
template <class Prefix>
class running_prefix {
 public:
  explicit running_prefix(const Prefix& first) { prefixes_[0] = first; }

  [[nodiscard]] const Prefix& now() const { return prefixes_[depth_]; }

  template <class Op>
  void push(const Prefix& subtree, Op& op) {
    // Counts alone need no tree.
    if constexpr (!std::is_base_of_v<nothing, Prefix>) {
      const Prefix& largest = tree_.push(pushed_, subtree, op);
      depth_ += 1 - std::countr_one(pushed_++);
      prefixes_[depth_] = combine<batch_mode>(op, prefixes_[depth_ - 1], largest);
    } else {
      prefixes_[0] = combine<batch_mode>(op, prefixes_[0], subtree);
    }
  }

 private:
  tree_builder<batch_mode, Prefix, 63> tree_;
  // Before each subtree that waits there, and after the last.
  Prefix prefixes_[65]{};
  int depth_ = 0;
  std::uint64_t pushed_ = 0;
};

template <class Job>
struct scan_sink : sink_base {
  Job job;
  running_prefix<typename Job::prefix>& before;

  template <class Mode, class Cursor>
  void take(std::int64_t /*position*/, Cursor& values, int count) {
    using element = maybe<typename Job::value_type>;
    element piece[piece_size<element>];
    for (int first = 0; first < count; first += piece_size<element>) {
      const int size = min_of(count - first, piece_size<element>);
      for (int i = 0; i < size; ++i) piece[i] = values[first + i];
      // Or a sum could be fused with the product that made its operand.
      forget_origin(piece);
      for (int i = 0; i < size; ++i) {
        const std::int64_t place = job.place(before.now());
        if (piece[i].count && place < job.capacity) {
          job.write(place, job.template result<Mode>(before.now(), piece[i].value));
        }
        before.push(Job::weight(piece[i]), job.op);
      }
    }
  }
};

template <class Job>
struct weigh {
  template <class Mode, class X>
  THRAND_DETAIL_INLINE typename Job::prefix apply(const X& x) {
    return Job::weight(x);
  }
};

template <cpu_policy Policy, class Source, class Job>
void scan_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n, Job job) {
  using prefix = typename Job::prefix;
  const auto scan = [&](const prefix& start, std::int64_t first, std::int64_t last) {
    running_prefix<prefix> before{start};
    consume_serially<batch_mode>(source, first, last, scan_sink<Job>{{}, job, before});
    if (last == n) job.close(job.place(before.now()));
  };

  forget_origin(&job.init);
  if constexpr (threaded_policy<Policy>) {
    const chunks cut{n};
    const scratch<prefix, Policy> starts{policy, cut.count()};
    const auto weights = detail::map(weigh<Job>{}, source);
    cut.for_each(policy, [&](std::int64_t j, std::int64_t first, std::int64_t last) {
      new (starts.data() + j)
          prefix(reduce_serially<batch_mode, prefix>(weights, first, last, job.op));
    });
    running_prefix<prefix> before{job.init};
    for (std::int64_t j = 0; j < cut.count(); ++j) {
      before.push(std::exchange(starts.data()[j], before.now()), job.op);
    }
    cut.for_each(policy, [&](std::int64_t j, std::int64_t first, std::int64_t last) {
      scan(starts.data()[j], first, last);
    });
  } else {
    scan(job.init, 0, n);
  }
}

}  // namespace thrand::detail
