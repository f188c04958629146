// Scans on the CPU. Threads first reduce their chunks, and then scan each from its prefix.
#pragma once

#include <thrand/detail/fusion/scan_job.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/host/consume.hpp>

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
  void push(Prefix subtree, Op& op) {
    // Counts alone need no tree.
    if constexpr (!std::is_base_of_v<nothing, Prefix>) {
      for (int full = std::countr_one(pushed_++); full > 0; --full) {
        subtree = combine<batch_mode>(op, waiting_[--depth_], subtree);
      }
      waiting_[depth_] = subtree;
      prefixes_[depth_ + 1] = prefixes_[depth_];
      ++depth_;
    }
    prefixes_[depth_] = combine<batch_mode>(op, prefixes_[depth_], subtree);
  }

 private:
  // The largest subtrees so far, and the prefix before each.
  Prefix waiting_[64]{};
  Prefix prefixes_[65]{};
  int depth_ = 0;
  std::uint64_t pushed_ = 0;
};

template <class Job>
struct scan_sink {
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
  THRAND_INLINE typename Job::prefix apply(const X& x) {
    return Job::weight(x);
  }
};

template <class Policy, class Source, class Job>
void scan_on_cpu([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n, Job job) {
  using prefix = typename Job::prefix;
  const auto scan = [&](const prefix& start, std::int64_t first, std::int64_t last) {
    running_prefix<prefix> before{start};
    consume_serially<batch_mode>(source, first, last, scan_sink<Job>{job, before});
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
