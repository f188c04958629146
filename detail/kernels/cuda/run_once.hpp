#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>

namespace thrand::detail {

template <class Work>
__global__ void once_kernel(fault_route route, Work work) {
  follow(route);
  if (threadIdx.x == 0) work();
}

template <class Policy, class Work>
void run_once_on_gpu(Policy& policy, const Work& work) {
  launch_routed(policy, once_kernel<Work>, 1, work);
}

}  // namespace thrand::detail
