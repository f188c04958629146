#pragma once

#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/detail/sampling/host/top_k.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/sampling/cuda/top_k.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

// There is a row, and k is from 1 to race::most_winners. Each weight is read once, and faults are
// noted in `found`.
template <known_policy Policy, class Rows, class It, class Winners>
void run_races(Policy policy, const Rows& rows, const It& weights, std::int64_t k,
               const Winners& winners, survey* found) {
  const checked_weights<thrust::try_unwrap_contiguous_iterator_t<It>> checked{
      thrust::try_unwrap_contiguous_iterator(weights), found};
  if constexpr (cpu_policy<Policy>) {
    race_on_cpu(policy, rows, checked, k, winners);
  } else {
    race_on_gpu(policy, rows, checked, k, winners);
  }
}

}  // namespace thrand::detail
