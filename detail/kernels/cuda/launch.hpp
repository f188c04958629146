#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/cuda/record_fault.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>
#include <thrand/detail/runtime/cuda/faults.hpp>
#include <thrand/detail/runtime/policies.hpp>

#include <thrust/system/cuda/detail/util.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace thrand::detail {

// Unlike <<<>>>, this returns the launch's own status, not one left over from an earlier call.
THRAND_DETAIL_PER_LIBRARY inline void launch_kernel(const void* kernel, std::int64_t blocks,
                                                    void** arguments, std::size_t shared_bytes,
                                                    cudaStream_t stream) {
  if (blocks > std::numeric_limits<int>::max()) {
    throw std::length_error{"thrand: the range is too long for one kernel"};
  }
  check(cudaLaunchKernel(kernel, static_cast<unsigned>(blocks), block_threads, arguments,
                         shared_bytes, stream),
        "launch a kernel");
}

template <class Policy>
cudaStream_t stream_of(Policy& policy) {
  return thrust::cuda_cub::stream(policy);
}

template <class Policy, class... Parameter>
THRAND_DETAIL_PER_LIBRARY inline void launch(Policy& policy, void (*kernel)(Parameter...),
                                             std::int64_t blocks,
                                             std::type_identity_t<Parameter>... arguments) {
  void* addresses[] = {static_cast<void*>(&arguments)...};
  launch_kernel(reinterpret_cast<const void*>(kernel), blocks, addresses, 0, stream_of(policy));
}

// For a kernel that takes a route before the arguments, and follows it if it may meet a fault.
template <bool MayFault = true, class Policy, class... Parameter>
THRAND_DETAIL_PER_LIBRARY inline void launch_routed(Policy& policy,
                                                    void (*kernel)(fault_route, Parameter...),
                                                    std::int64_t blocks,
                                                    std::type_identity_t<Parameter>... arguments) {
  cudaStream_t stream = stream_of(policy);
  fault_route route = MayFault ? route_for(stream) : fault_route{};
  void* addresses[] = {&route, static_cast<void*>(&arguments)...};
  launch_kernel(reinterpret_cast<const void*>(kernel), blocks, addresses,
                MayFault ? sizeof(route_note) : 0, stream);
}

// Whether an algorithm that returns no value waits under this policy, as under thrust::device.
template <class Policy>
bool has_waited(Policy& policy) {
  return thrust::cuda_cub::must_perform_optional_synchronization(policy);
}

// Waits if the policy does so in an algorithm that returns no value.
template <class Policy>
void wait_if_blocking(Policy& policy) {
  check(thrust::cuda_cub::synchronize_optional(policy), "finish a kernel");
  if (has_waited(policy)) throw_faults(stream_of(policy));
}

// Waits, and throws for a failure or a fault.
template <class Policy>
void wait_and_check(Policy& policy, const char* action) {
  {
    const relaxed_capture scope;
    check(thrust::cuda_cub::synchronize(policy), action);
  }
  throw_faults(stream_of(policy));
}

}  // namespace thrand::detail
