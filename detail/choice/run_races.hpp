#pragma once

#include <thrand/detail/dispatch.hpp>
#include <thrand/detail/host/race.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/cuda/race.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

// There is a row, and k is from 1 to race::most_winners.
template <known_policy Policy, class Rows, class It, class Winners>
void run_races(Policy policy, const Rows& rows, const It& weights, std::int64_t k,
               const Winners& winners) {
  const auto plain = thrust::try_unwrap_contiguous_iterator(weights);
  if constexpr (cpu_policy<Policy>) {
    race_on_cpu(policy, rows, plain, k, winners);
  } else {
    race_on_gpu(policy, rows, plain, k, winners);
  }
}

}  // namespace thrand::detail
