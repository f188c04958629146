// The one choice between CPU and GPU. An operation has two overloads of one name, in the folders
// host/ and cuda/ of its layer, which take a cpu_policy and a gpu_policy.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/system/omp/detail/execution_policy.h>
#include <thrust/system/tbb/detail/execution_policy.h>

#include <concepts>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#error "thrand: a CPU back end needs a plain C++ compiler: name this file .cpp, and do not use nvcc"
#endif

namespace thrand::detail {

// All of Thrust's CPU policies derive from its sequential one.
template <class Policy>
concept cpu_policy =
    std::derived_from<Policy, thrust::system::detail::sequential::execution_policy<Policy>>;

template <class Policy>
concept threaded_policy = std::derived_from<Policy, thrust::omp::execution_policy<Policy>> ||
                          std::derived_from<Policy, thrust::tbb::execution_policy<Policy>>;

template <class Policy>
concept serial_policy = cpu_policy<Policy> && !threaded_policy<Policy>;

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

}  // namespace thrand::detail
