// Folds on the CPU.
#pragma once

#include <thrand/detail/fusion/fold.hpp>
#include <thrand/detail/kernels/host/rounds.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail {

template <class Job>
concept shared_fold =
    tree_value<typename Job::item> && tree_value<typename Job::state> && requires { &Job::join; };

template <cpu_policy Policy, class Source, class Job>
typename Job::state fold_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n,
                            Job job, [[maybe_unused]] bool in_one_pass) {
  using item = typename Job::item;
  using state = typename Job::state;
  if constexpr (threaded_policy<Policy> && shared_fold<Job>) {
    if (n > 0 && !in_one_pass && threads_of(policy) > 1) {
      state before{};
      bool is_first = true;
      detail::in_rounds<item>(
          policy, source, n,
          [&](const item* held, std::int64_t count) { return Job{job}.total(held, count); },
          [&](const state& total) {
            return std::exchange(before,
                                 std::exchange(is_first, false) ? total : job.join(before, total));
          },
          [&](const state& start, const item* held, std::int64_t count, std::int64_t first) {
            fold_serially<batch_mode>(data_source<const item*>{held}, count, job, start, first);
          });
      return before;
    }
  }
  return fold_serially<batch_mode>(source, n, job);
}

}  // namespace thrand::detail
