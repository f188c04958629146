// The policy's own for_each spreads chunks of a range over its threads.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/runtime/host/first_exception.hpp>
#include <thrand/detail/runtime/host/fork.hpp>
#include <thrand/detail/runtime/policies.hpp>
#include <thrand/detail/simd/batch_size.hpp>

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include <unistd.h>
#include <concepts>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

// <thread> has this too, and is slow to compile.
inline std::int64_t host_threads() {
  static const std::int64_t count = max_of(sysconf(_SC_NPROCESSORS_ONLN), 1L);
  return count;
}

// How many threads a policy has, at most.
template <class Policy>
std::int64_t threads_of(Policy& /*policy*/) {
#ifdef _OPENMP
  if constexpr (std::derived_from<Policy, thrust::omp::execution_policy<Policy>>) {
    return omp_get_max_threads();
  }
#endif
  return threaded_policy<Policy> ? host_threads() : 1;
}

// Without the work's type, Thrust's loop is compiled once for each policy.
template <class Policy>
void share_out_erased(Policy& policy, std::int64_t count, const void* work,
                      void (*call)(const void*, std::int64_t)) {
  first_exception failure;
  thrust::for_each_n(policy, thrust::counting_iterator<std::int64_t>{0}, count,
                     [&](std::int64_t j) { failure.guard(j, [&] { call(work, j); }); });
  failure.rethrow();
}

// Calls work(j) for each j below count, on the policy's threads.
template <class Policy, class Work>
void share_out(Policy& policy, std::int64_t count, const Work& work) {
  detail::share_out_erased(policy, count, &work, [](const void* erased, std::int64_t j) {
    (*static_cast<const Work*>(erased))(j);
  });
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
    detail::share_out(policy, count(), [&](std::int64_t j) {
      work(j, j * size, j * size + min_of(size, n - j * size));
    });
  }

  std::int64_t n;
  std::int64_t size = 1;
};

}  // namespace thrand::detail
