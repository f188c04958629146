// Scans on the CPU.
#pragma once

#include <thrand/detail/fusion/serial_scan.hpp>
#include <thrand/detail/kernels/host/fold.hpp>
#include <thrand/detail/kernels/host/rounds.hpp>

#include <cstdint>

namespace thrand::detail {

// The subtree over a chunk's items.
template <class Job>
typename Job::prefix total_of(const scan_item<Job>* items, std::int64_t count, const Job& job) {
  const data_source<const scan_item<Job>*> held{items};
  if constexpr (Job::is_filtered) {
    return reduce_serially<batch_mode, typename Job::prefix>(held, 0, count, job.op);
  } else {
    return {reduce_serially<batch_mode, scan_item<Job>>(held, 0, count, job.op), count};
  }
}

// These two return the number of results.
template <cpu_policy Policy, class Source, class Job>
  requires(!Job::scans)
std::int64_t results_on(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  return fold_on(policy, source, n, detail::as_fold(job), false);
}

template <cpu_policy Policy, class Source, class Job>
  requires Job::scans
std::int64_t results_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n,
                        Job job) {
  using prefix = typename Job::prefix;
  using item = scan_item<Job>;
  const auto items = detail::map(as_scan_item<Job>{}, source);
  forget_origin(&job.init);
  if constexpr (threaded_policy<Policy>) {
    if (threads_of(policy) > 1) {
      running_prefix<batch_mode, prefix> before{job.init};
      detail::in_rounds<item>(
          policy, items, n,
          [&](const item* held, std::int64_t count) { return detail::total_of(held, count, job); },
          [&](const prefix& total) {
            const prefix start = before.now();
            before.push(total, job.op);
            return start;
          },
          [&](const prefix& start, const item* held, std::int64_t count, std::int64_t /*first*/) {
            scan_serially<batch_mode>(data_source<const item*>{held}, count, job, start);
          });
      return job.place(before.now());
    }
  }
  return scan_serially<batch_mode>(items, n, job, job.init);
}

template <cpu_policy Policy, class Source, class Job>
void scan_on(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  job.close(results_on(policy, source, n, job));
}

}  // namespace thrand::detail
