#pragma once

#include <thrand/algorithms/summary.hpp>
#include <thrand/detail/algorithms/adding_consumer.hpp>

namespace thrand::detail {

struct term_of_moments {
  static constexpr const char* name = "moments";

  template <number T>
  THRAND_DETAIL_INLINE auto operator()(T x) const {
    return summary<widened<T>>{x};
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// moments(exec, range) is a scalar with the summary of numbers, or with one for each part of
/// tuples. A third argument is a place for the result, or a shard. For views::rows it gives a
/// uvector.
inline constexpr detail::adding_consumer<detail::of_numbers<detail::term_of_moments>> moments;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
