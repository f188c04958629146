#pragma once

#include <thrand/memory/uvector.hpp>

// Either sort is slow to compile.
#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/algorithms/host/sort_pairs.hpp>
#elif defined(__CUDACC__)
#include <thrand/detail/algorithms/cuda/sort_pairs.hpp>
#endif

#include <cstdint>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A stable sort by keys from 0 to `greatest`, in stream order. The vectors may get other arrays.
template <class Key, class Value>
void sort_pairs(const exec_policy& exec, uvector<Key>& keys, uvector<Value>& values,
                std::int64_t greatest) {
  if (keys.size() < 2 || greatest <= 0) return;
  sort_pairs_on(exec, keys, values, greatest);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
