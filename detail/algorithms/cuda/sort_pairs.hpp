#pragma once

#include <thrand/detail/runtime/policies.hpp>
#include <thrand/execution/run_cub.hpp>
#include <thrand/memory/uvector.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cub/device/device_radix_sort.cuh>
#include <utility>

namespace thrand::detail {

template <gpu_policy Policy, class Key, class Value>
void sort_pairs_on(const Policy& exec, uvector<Key>& keys, uvector<Value>& values,
                   std::int64_t greatest) {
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
}

}  // namespace thrand::detail
