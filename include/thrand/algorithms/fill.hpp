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
    const view input{make_random_iterator(k, dist), output.size()};
    if constexpr (detail::range_argument<Range>) {
      static_assert(!detail::drops_fractions<typename decltype(input)::value_type,
                                             typename decltype(output)::value_type>,
                    "thrand::fill: integers would drop the fraction of each draw: use uniform_int, "
                    "or round in a transform");
      copy(exec, input, output);
    }
  }
};

/// fill(exec, key, dist, range) sets element i of a container, span or view to element i of
/// make_random_iterator(key, dist).
inline constexpr fill_function fill;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
