#pragma once

#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/memory/uvector.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/execution/run_cub.hpp>

#include <cub/device/device_radix_sort.cuh>
#else
#include <thrust/sort.h>
#endif

#include <bit>
#include <cstdint>
#include <utility>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// A stable sort by keys from 0 to `greatest`, in stream order. The vectors may get other arrays.
template <class Key, class Value>
void sort_pairs(const exec_policy& exec, uvector<Key>& keys, uvector<Value>& values,
                std::int64_t greatest) {
  if (keys.size() < 2 || greatest <= 0) return;
#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  uvector<Key> other_keys(keys.size(), exec);
  uvector<Value> other_values(keys.size(), exec);
  cub::DoubleBuffer<Key> key_sides{keys.data(), other_keys.data()};
  cub::DoubleBuffer<Value> value_sides{values.data(), other_values.data()};
  run_cub(exec, [&](void* memory, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(
        memory, bytes, key_sides, value_sides, static_cast<std::int64_t>(keys.size()), 0,
        static_cast<int>(std::bit_width(static_cast<std::uint64_t>(greatest))), stream);
  });
  if (key_sides.Current() != keys.data()) keys = std::move(other_keys);
  if (value_sides.Current() != values.data()) values = std::move(other_values);
#else
  thrust::stable_sort_by_key(exec, keys.begin(), keys.end(), values.begin());
#endif
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
