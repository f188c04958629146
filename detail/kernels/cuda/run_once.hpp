#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>

namespace thrand::detail {

template <class Work>
__global__ void once_kernel(fault_route route, Work work) {
  follow(route);
  if (threadIdx.x == 0) work();
}

template <gpu_policy Policy, class Work>
void run_once_on(Policy& policy, const Work& work) {
  launch_routed(policy, once_kernel<Work>, 1, work);
  wait_if_blocking(policy);
}

}  // namespace thrand::detail
