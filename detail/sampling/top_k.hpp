#pragma once

#include <thrand/detail/runtime/policies.hpp>
#include <thrand/detail/sampling/host/top_k.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/sampling/cuda/top_k.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

// Finds the k least exponential keys of each segment, and reports them:
//   selected.put(segment, rank, index)  for each
//   selected.count(segment, number)     how many they are
// There is a segment, and k is from 1 to exponential_keys::max_k. Each weight is read once, and
// faults are noted in `found`.
template <known_policy Policy, class Segments, class It, class Selected>
void select_top_k(Policy policy, const Segments& segments, const It& weights, std::int64_t k,
                  const Selected& selected, first_fault* found) {
  const checked_weights<thrust::try_unwrap_contiguous_iterator_t<It>> checked{
      thrust::try_unwrap_contiguous_iterator(weights), found};
  top_k_on(policy, segments, checked, k, selected);
}

}  // namespace thrand::detail
