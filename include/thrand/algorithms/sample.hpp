#pragma once

#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/gather.hpp>

#include <cstdint>

namespace thrand {

struct sample_function {
  template <class Policy, detail::any_key Key, detail::random_access It, detail::random_access Out>
  Out operator()(const thrust::execution_policy<Policy>& exec, const Key& key, It first, It last,
                 Out out, std::int64_t k) const {
    const detail::trace_range range{"sample"};
    const std::int64_t n = last - first;
    detail::require(n >= 0, "thrand::sample: the range ends before it begins");
    detail::require(k >= 0, "thrand::sample: k is negative");
    detail::require(k <= n, "thrand::sample: k is above the number of elements");
    detail::require(!detail::overlap(first, n, out, k),
                    "thrand::sample: the output overlaps the input");
    return detail::gather_shuffled(detail::policy_of(exec), key, first, n, out, k);
  }
};

/// sample(exec, key, first, last, out, k) copies k elements, drawn without replacement: the first k
/// of shuffle_copy. It reads no others, takes no memory, and returns the end of the output.
inline constexpr sample_function sample;

}  // namespace thrand
