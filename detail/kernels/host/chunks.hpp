// The policy's own for_each spreads chunks of a range over its threads.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/runtime/host/first_exception.hpp>
#include <thrand/detail/runtime/host/fork.hpp>
#include <thrand/detail/runtime/policies.hpp>
#include <thrand/detail/simd/batch_size.hpp>

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include <unistd.h>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

// <thread> has this too, and is slow to compile.
inline std::int64_t host_threads() {
  static const std::int64_t count = max_of(sysconf(_SC_NPROCESSORS_ONLN), 1L);
  return count;
}

// A range cut into subtrees. Even a short one is shared out, since its functor may be slow.
struct chunks {
  explicit chunks(std::int64_t elements) : n{elements} {
    while (count() > (size < batch_size ? 8 * host_threads() : 4096)) size *= 2;
  }

  [[nodiscard]] std::int64_t count() const { return cuda::ceil_div(n, size); }

  // Calls work(chunk, first, last) for each.
  template <class Policy, class Work>
  void for_each(Policy& policy, const Work& work) const {
    spread(policy, &work,
           [](const void* erased, std::int64_t j, std::int64_t first, std::int64_t last) {
             (*static_cast<const Work*>(erased))(j, first, last);
           });
  }

  std::int64_t n;
  std::int64_t size = 1;

 private:
  // Without the work's type, Thrust's loop is compiled once for each policy.
  template <class Policy>
  void spread(Policy& policy, const void* work,
              void (*call)(const void*, std::int64_t, std::int64_t, std::int64_t)) const {
    first_exception failure;
    thrust::for_each_n(
        policy, thrust::counting_iterator<std::int64_t>{0}, count(), [&](std::int64_t j) {
          failure.guard(j, [&] { call(work, j, j * size, j * size + min_of(size, n - j * size)); });
        });
    failure.rethrow();
  }
};

}  // namespace thrand::detail
