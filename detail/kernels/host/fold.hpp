// Folds on the CPU.
#pragma once

#include <thrand/detail/fusion/fold.hpp>
#include <thrand/detail/kernels/host/rounds.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail {

template <class Job>
concept shared_fold = tree_value<typename Job::state> &&
                      requires(Job job, typename Job::state part) { job.join(part, part); };

// Each thread folds the chunks that it computed.
template <class Policy, shared_fold Job, class Source>
typename Job::state fold_in_rounds(Policy& policy, const Source& source, std::int64_t n, Job job) {
  using item = typename Job::item;
  using state = typename Job::state;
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

// All threads compute the items, and one folds them.
template <class Policy, class Job, class Source>
typename Job::state fold_in_rounds(Policy& policy, const Source& source, std::int64_t n, Job job) {
  using item = typename Job::item;
  struct chunk {
    const item* held;
    std::int64_t count;
  };
  typename Job::state state{};
  std::int64_t first = 0;
  detail::in_rounds<item>(
      policy, source, n, [](const item* held, std::int64_t count) { return chunk{held, count}; },
      [&](const chunk& next) {
        state = fold_serially<batch_mode>(data_source<const item*>{next.held}, next.count, job,
                                          state, first);
        first += next.count;
        return next;
      },
      [](const auto&... /*done*/) {});
  return state;
}

template <cpu_policy Policy, class Source, class Job>
typename Job::state fold_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n,
                            const Job& job, [[maybe_unused]] bool in_one_pass) {
  if constexpr (threaded_policy<Policy> && tree_value<typename Job::item>) {
    if (n > 0 && !in_one_pass && threads_of(policy) > 1) {
      return detail::fold_in_rounds(policy, source, n, job);
    }
  }
  return fold_serially<batch_mode>(source, n, job);
}

}  // namespace thrand::detail
