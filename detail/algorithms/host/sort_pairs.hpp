#pragma once

#include <thrand/detail/runtime/policies.hpp>
#include <thrand/memory/uvector.hpp>

#include <thrust/sort.h>

#include <cstdint>

namespace thrand::detail {

template <cpu_policy Policy, class Key, class Value>
void sort_pairs_on(const Policy& exec, uvector<Key>& keys, uvector<Value>& values,
                   std::int64_t /*greatest*/) {
  thrust::stable_sort_by_key(exec, keys.begin(), keys.end(), values.begin());
}

}  // namespace thrand::detail
