#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/random/sampler_iterator.hpp>

#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_function {
  template <class Policy, detail::any_key Key, class Dist, class Range>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, const Dist& dist,
                  Range&& range) const {
    const auto output = detail::indexed_view<Policy>(std::forward<Range>(range));
    if constexpr (detail::range_argument<Range>)
      copy(exec, view{make_random_iterator(k, dist), output.size()}, output);
  }
};

/// fill(exec, key, dist, range) sets element i of a container, span or view to element i of
/// make_random_iterator(key, dist).
inline constexpr fill_function fill;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
