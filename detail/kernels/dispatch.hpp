// The operations that every algorithm is made of, sent to the back end that a policy names.
#pragma once

#include <thrand/detail/kernels/host/consume.hpp>
#include <thrand/detail/kernels/host/histogram.hpp>
#include <thrand/detail/kernels/host/scan.hpp>

#ifdef __CUDACC__
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/kernels/cuda/histogram.hpp>
#include <thrand/detail/kernels/cuda/reduce.hpp>
#include <thrand/detail/kernels/cuda/run_once.hpp>
#include <thrand/detail/kernels/cuda/scan.hpp>
#endif

#include <thrust/execution_policy.h>

#include <concepts>
#include <cstdint>
#include <new>

namespace thrand::detail {

// All of Thrust's CPU policies derive from its sequential one.
template <class Policy>
concept cpu_policy =
    std::derived_from<Policy, thrust::system::detail::sequential::execution_policy<Policy>>;

// Thrust's policy for a copy between host and device also derives from CUDA's, and has a `sys1`.
#ifdef __CUDACC__
template <class Policy>
concept gpu_policy = std::derived_from<Policy, thrust::cuda::execution_policy<Policy>> &&
                     !requires(Policy policy) { policy.sys1; };
#else
template <class Policy>
concept gpu_policy = false;
#endif

template <class Policy>
concept known_policy = cpu_policy<Policy> || gpu_policy<Policy>;

// As in Thrust, whose hooks take a policy that is not const.
template <class Policy>
Policy& policy_of(const thrust::execution_policy<Policy>& exec) {
  return const_cast<Policy&>(static_cast<const Policy&>(exec));
}

// Called from a kernel, an algorithm runs on the calling thread. The device pass must still see the
// call from the host, or it would not compile the kernels that the host launches.
#ifdef __CUDA_ARCH__
#define THRAND_ON_HOST if (false)
#else
#define THRAND_ON_HOST
#endif

THRAND_ANY_SPACE
template <known_policy Policy, class Source, class Sink>
THRAND_HOST_DEVICE void consume(Policy& policy, const Source& source, std::int64_t n,
                                const Sink& sink) {
  if (n <= 0) return;
  THRAND_ON_HOST {
    if constexpr (cpu_policy<Policy>) {
      consume_on_cpu(policy, source, n, sink);
    } else {
      consume_on_gpu(policy, source, n, sink);
    }
  }
#ifdef __CUDA_ARCH__
  consume_serially<thread_mode<Source::packet_size>>(source, 0, n, sink);
#endif
}

// op(init, the tree over the source)
THRAND_ANY_SPACE
template <known_policy Policy, class Source, tree_value T, class Op>
THRAND_HOST_DEVICE T reduce_source(Policy& policy, const Source& source, std::int64_t n,
                                   const T& init, Op op) {
  if (n <= 0) return init;
  THRAND_ON_HOST {
    if constexpr (cpu_policy<Policy>) {
      return reduce_on_cpu(policy, source, n, init, op);
    } else {
      return reduce_on_gpu(policy, source, n, init, op);
    }
  }
#ifdef __CUDA_ARCH__
  using mode = thread_mode<Source::packet_size>;
  return combine<mode>(op, init, reduce_serially<mode, T>(source, 0, n, op));
#endif
}

#undef THRAND_ON_HOST

// Calls work() on the device, in stream order.
template <class Policy, class Work>
void run_once([[maybe_unused]] Policy& policy, const Work& work) {
  // A constraint would fail in files that only include thrand.
  static_assert(known_policy<Policy>, "thrand: a file that gives work to the GPU needs nvcc");
  if constexpr (cpu_policy<Policy>) {
    work();
  } else {
    run_once_on_gpu(policy, work);
  }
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
template <known_policy Policy, class Source, class T, class Op, class Finish>
void reduce_source_then(Policy& policy, const Source& source, std::int64_t n, const T& init,
                        const Op& op, const Finish& finish) {
  if (n == 0) {
    detail::run_once(policy, finish_with<T, Finish>{init, finish});
  } else if constexpr (cpu_policy<Policy>) {
    finish(reduce_on_cpu(policy, source, n, init, op));
  } else {
    launch_reduction(policy, source, n, init, op, finish, [] {});
  }
}

template <known_policy Policy, class Source, class T, class Op>
void reduce_source_into(Policy& policy, const Source& source, std::int64_t n, const T& init,
                        const Op& op, T* out) {
  detail::reduce_source_then(policy, source, n, init, op, store_at<T>{out});
}

// The source has a `maybe` for each position.
template <known_policy Policy, class Source, class Job>
void scan_source(Policy& policy, const Source& source, std::int64_t n, const Job& job) {
  if (n == 0) {
    if (job.total != nullptr) detail::run_once(policy, store_value<std::int64_t>{0, job.total});
  } else if constexpr (cpu_policy<Policy>) {
    scan_on_cpu(policy, source, n, job);
  } else {
    scan_on_gpu(policy, source, n, job);
  }
}

// Adds to counts[b] the number of positions at which the source has bin b of the rule.
template <known_policy Policy, class Source, class Rule>
void count_bins(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                const Rule& rule) {
  if (n == 0) return;
  if constexpr (cpu_policy<Policy>) {
    count_bins_on_cpu(policy, source, n, counts, rule);
  } else {
    count_bins_on_gpu(policy, source, n, counts, rule);
  }
}

}  // namespace thrand::detail
