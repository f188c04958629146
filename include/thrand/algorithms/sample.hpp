#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/gather.hpp>

#include <cstdint>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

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

  template <class Policy, detail::any_key Key, detail::range_argument Range, class Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& key, Range&& range,
                  Out&& out, std::int64_t k) const {
    const auto input = detail::indexed_view<Policy>(std::forward<Range>(range));
    const auto output = detail::output_for<Policy>(std::forward<Out>(out), k);
    detail::in_order order{detail::policy_of(exec)};
    order.reads(input).writes(output);
    (*this)(exec, key, input.begin(), input.end(), output.begin(), k);
  }
};

/// sample(exec, key, first, last, out, k) copies k elements, drawn without replacement: the first k
/// of shuffle_copy. It reads no others, takes no memory, and returns the end of the output.
///
/// sample(exec, key, range, out, k) does the same into a range or an iterator.
inline constexpr sample_function sample;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
