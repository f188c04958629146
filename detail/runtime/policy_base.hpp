// What thrand's policies derive from, in place of thrust::device_execution_policy.
#pragma once

#include <thrust/execution_policy.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
#include <thrand/detail/runtime/host/omp_policy.hpp>
#endif

namespace thrand::detail {

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
using omp_overloads::policy_base;
#else
template <class Policy>
using policy_base = thrust::device_execution_policy<Policy>;
#endif

}  // namespace thrand::detail
