#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/gather.hpp>

#include <cstdint>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct shuffle_copy_function {
  template <class Policy, detail::any_key Key, detail::random_access It, detail::random_access Out>
  Out operator()(const thrust::execution_policy<Policy>& exec, const Key& k, It first, It last,
                 Out out) const {
    const detail::trace_range range{"shuffle_copy"};
    const std::int64_t n = last - first;
    detail::require(n >= 0, "thrand::shuffle_copy: the range ends before it begins");
    detail::require(!detail::overlap(first, n, out, n),
                    "thrand::shuffle_copy: the output overlaps the input: use shuffle");
    return detail::gather_shuffled(detail::policy_of(exec), k, first, n, out, n);
  }

  template <class Policy, detail::any_key Key, detail::range_argument Range, class Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, Range&& range,
                  Out&& out) const {
    const auto input = detail::indexed_view<Policy>(std::forward<Range>(range));
    const auto output = detail::output_for<Policy>(std::forward<Out>(out), input.size());
    detail::in_order order{detail::policy_of(exec)};
    order.reads(input).writes(output);
    (*this)(exec, k, input.begin(), input.end(), output.begin());
  }
};

/// shuffle_copy(exec, key, first, last, out) sets out[i] to first[p[i]], where p is
/// make_shuffle_iterator(key, last - first). It returns the end of the output.
///
/// shuffle_copy(exec, key, range, out) does the same into a range or an iterator.
inline constexpr shuffle_copy_function shuffle_copy;

struct shuffle_function {
  template <class Policy, detail::any_key Key, detail::random_access It>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, It first,
                  It last) const {
    using value_type = detail::value_of<It>;
    detail::check_plain<value_type>();
    const detail::trace_range range{"shuffle"};
    const std::int64_t n = last - first;
    detail::require(n >= 0, "thrand::shuffle: the range ends before it begins");
    if (n < 2) return;
    Policy& policy = detail::policy_of(exec);
    const detail::scratch<value_type, Policy> shuffled{policy, n};
    detail::gather_shuffled(policy, k, first, n, shuffled.data(), n);
    detail::store(policy, detail::make_source(shuffled.data()), n, first);
  }

  template <class Policy, detail::any_key Key, detail::range_argument Range>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, Range&& range) const {
    const auto elements = detail::indexed_view<Policy>(std::forward<Range>(range));
    detail::in_order order{detail::policy_of(exec)};
    order.writes(elements);
    (*this)(exec, k, elements.begin(), elements.end());
  }
};

/// shuffle(exec, key, first, last) and shuffle(exec, key, range) do the same in place, through a
/// copy in scratch memory.
inline constexpr shuffle_function shuffle;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
