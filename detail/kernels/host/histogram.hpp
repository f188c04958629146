#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/bin.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace thrand::detail {

template <cpu_policy Policy, class Source, class Rule>
void count_bins_on(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                   const Rule& rule) {
  const std::uint32_t bins = rule.bins;
  const auto add_to = [counts](std::uint32_t index, std::int64_t more) {
    std::atomic_ref{counts[index]}.fetch_add(more, std::memory_order_relaxed);
  };
  chunks{n}.for_each(policy, [&](std::int64_t, std::int64_t first, std::int64_t last) {
    // A chunk counts the bins by itself, unless there are too many for that to pay.
    const bool shares = bins > min_of<std::int64_t>(last - first, 1 << 16);
    std::vector<std::int64_t> own(shares ? 0 : bins);
    const auto tally = [&](const auto& given) {
      bin found{given.index};  // NOLINT(misc-const-correctness): only some rules settle it
      if constexpr (estimating_rule<Rule>) {
        if (!given.is_sure) [[unlikely]]
          found = rule.settle(given.element);
      }
      if (found.index < own.size()) {
        ++own[found.index];
      } else if (found.index < bins) {
        add_to(found.index, 1);
      }
    };
    consume_serially<batch_mode>(source, first, last, call_sink<decltype(tally)>{{}, tally});
    for (std::uint32_t index = 0; index < own.size(); ++index) {
      if (own[index] != 0) add_to(index, own[index]);
    }
  });
}

}  // namespace thrand::detail
