// The operations that every algorithm is made of, sent to the back end that a policy names.
#pragma once

#include <thrand/detail/kernels/host/consume.hpp>
#include <thrand/detail/kernels/host/histogram.hpp>
#include <thrand/detail/kernels/host/reduce.hpp>
#include <thrand/detail/kernels/host/run_once.hpp>
#include <thrand/detail/kernels/host/scan.hpp>

#ifdef __CUDACC__
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/kernels/cuda/histogram.hpp>
#include <thrand/detail/kernels/cuda/reduce.hpp>
#include <thrand/detail/kernels/cuda/run_once.hpp>
#include <thrand/detail/kernels/cuda/scan.hpp>
#endif

#include <cstdint>
#include <new>

namespace thrand::detail {

// Called from a kernel, an algorithm runs on the calling thread. The device pass must still see the
// call from the host, or it would not compile the kernels that the host launches.
#ifdef __CUDA_ARCH__
#define THRAND_DETAIL_ON_HOST if (false)
#else
#define THRAND_DETAIL_ON_HOST
#endif

THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, sink Sink>
THRAND_HOST_DEVICE void consume(Policy& policy, const Source& source, std::int64_t n,
                                const Sink& sink) {
  if (n <= 0) return;
  THRAND_DETAIL_ON_HOST { consume_on(policy, source, n, sink); }
#ifdef __CUDA_ARCH__
  consume_serially<thread_mode<Source::packet_size>>(source, 0, n, sink);
#endif
}

// op(init, the tree over the source)
THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, tree_value T, class Op>
THRAND_HOST_DEVICE T reduce_source(Policy& policy, const Source& source, std::int64_t n,
                                   const T& init, Op op) {
  if (n <= 0) return init;
  THRAND_DETAIL_ON_HOST { return reduce_on(policy, source, n, init, op); }
#ifdef __CUDA_ARCH__
  using mode = thread_mode<Source::packet_size>;
  return combine<mode>(op, init, reduce_serially<mode, T>(source, 0, n, op));
#endif
}

#undef THRAND_DETAIL_ON_HOST

// Calls work() on the device, in stream order.
template <class Policy, class Work>
void run_once(Policy& policy, const Work& work) {
  // A constraint would fail in files that only include thrand.
  static_assert(known_policy<Policy>, "thrand: a file that gives work to the GPU needs nvcc");
  run_once_on(policy, work);
}

template <class T>
struct store_value {
  T value;
  T* to;

  THRAND_HOST_DEVICE void operator()() const { new (to) T(value); }
};

template <class T, class Finish>
struct finish_with {
  T value;
  Finish finish;
  THRAND_HOST_DEVICE void operator()() const { finish(value); }
};

// Calls finish(result of reduce_source) on the device, with no wait. The policy's allocator follows
// its stream.
template <known_policy Policy, source Source, class T, class Op, class Finish>
void reduce_source_then(Policy& policy, const Source& source, std::int64_t n, const T& init,
                        const Op& op, const Finish& finish) {
  if (n == 0) {
    detail::run_once(policy, finish_with<T, Finish>{init, finish});
  } else {
    reduce_then_on(policy, source, n, init, op, finish);
  }
}

template <known_policy Policy, source Source, class T, class Op>
void reduce_source_into(Policy& policy, const Source& source, std::int64_t n, const T& init,
                        const Op& op, T* out) {
  detail::reduce_source_then(policy, source, n, init, op, store_at<T>{out});
}

// The source has a `maybe` for each position.
template <known_policy Policy, source Source, class Job>
void scan_source(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  if (n == 0) {
    if (job.total != nullptr) detail::run_once(policy, store_value<std::int64_t>{0, job.total});
  } else {
    scan_on(policy, source, n, job);
  }
}

// Adds to counts[b] the number of positions at which the source has bin b of the rule.
template <known_policy Policy, source Source, class Rule>
void count_bins(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                const Rule& rule) {
  if (n == 0) return;
  count_bins_on(policy, source, n, counts, rule);
}

}  // namespace thrand::detail
