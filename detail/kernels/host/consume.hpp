// Consuming and reducing on the CPU. The policy's own for_each spreads chunks over its threads.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/runtime/host/first_exception.hpp>
#include <thrand/detail/runtime/host/fork.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/omp/detail/execution_policy.h>
#include <thrust/system/tbb/detail/execution_policy.h>

#include <unistd.h>

#include <concepts>
#include <cstdint>
#include <new>

namespace thrand::detail {

template <class Policy>
concept threaded_policy = std::derived_from<Policy, thrust::omp::execution_policy<Policy>> ||
                          std::derived_from<Policy, thrust::tbb::execution_policy<Policy>>;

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

  [[nodiscard]] std::int64_t count() const { return divide_up(n, size); }

  // Calls work(chunk, first, last) for each.
  template <class Policy, class Work>
  void for_each(Policy& policy, const Work& work) const {
    first_exception failure;
    thrust::for_each_n(
        policy, thrust::counting_iterator<std::int64_t>{0}, count(), [&](std::int64_t j) {
          failure.guard(j, [&] { work(j, j * size, j * size + min_of(size, n - j * size)); });
        });
    failure.rethrow();
  }

  std::int64_t n;
  std::int64_t size = 1;
};

template <class Policy, class Source, class Sink>
void consume_on_cpu([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n,
                    const Sink& sink) {
  if constexpr (threaded_policy<Policy>) {
    chunks{n}.for_each(policy, [&](std::int64_t, std::int64_t first, std::int64_t last) {
      consume_serially<batch_mode>(source, first, last, sink);
    });
  } else {
    consume_serially<batch_mode>(source, 0, n, sink);
  }
}

template <class T, class Policy, class Source, class Op>
T tree_on_cpu([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n, const Op& op) {
  if constexpr (threaded_policy<Policy>) {
    const chunks cut{n};
    const scratch<T, Policy> subtrees{policy, cut.count()};
    cut.for_each(policy, [&](std::int64_t j, std::int64_t first, std::int64_t last) {
      new (subtrees.data() + j) T(reduce_serially<batch_mode, T>(source, first, last, op));
    });
    return reduce_serially<batch_mode, T>(data_source<T*>{subtrees.data()}, 0, cut.count(), op);
  } else {
    return reduce_serially<batch_mode, T>(source, 0, n, op);
  }
}

template <class Policy, class Source, class T, class Op>
T reduce_on_cpu(Policy& policy, const Source& source, std::int64_t n, T init, Op op) {
  forget_origin(&init);
  return combine<batch_mode>(op, init, tree_on_cpu<T>(policy, source, n, op));
}

}  // namespace thrand::detail
