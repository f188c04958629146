// Searches on the CPU. Threads take the chunks in order, so that all stop soon after a match.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>

namespace thrand::detail {

template <cpu_policy Policy, class Source>
std::int64_t find_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n) {
  if constexpr (threaded_policy<Policy>) {
    const std::int64_t size = min_of(chunks{n}.size, std::int64_t{16} * batch_size);
    std::atomic<std::int64_t> next = 0;
    std::atomic<std::int64_t> end = n;
    // The earliest match or exception ends the search, as on one thread.
    std::mutex mutex;
    std::exception_ptr failure;
    const auto stop_at = [&](std::int64_t position, const std::exception_ptr& cause) {
      const std::scoped_lock lock{mutex};
      if (position >= end) return;
      end = position;
      failure = cause;
    };
    share_out(policy, threads_of(policy), [&](std::int64_t /*thread*/) {
      for (std::int64_t first = 0; (first = next.fetch_add(size)) < end;) {
        const std::int64_t last = first + min_of(size, n - first);
        try {
          const std::int64_t found = find_serially<batch_mode>(source, first, last);
          if (found != last) stop_at(found, nullptr);
        } catch (...) {
          stop_at(first, std::current_exception());
        }
      }
    });
    if (failure) std::rethrow_exception(failure);
    return end;
  } else {
    return find_serially<batch_mode>(source, 0, n);
  }
}

}  // namespace thrand::detail
