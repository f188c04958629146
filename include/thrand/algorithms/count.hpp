#pragma once

#include <thrand/detail/algorithms/adding_consumer.hpp>

namespace thrand::detail {

struct term_of_count {
  static constexpr const char* name = "count";

  template <class T>
  static constexpr bool takes = true;

  template <class T>
  THRAND_DETAIL_INLINE bool operator()(const T& /*x*/) const {
    return true;
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// count(exec, range) is a scalar with the number of elements that the filters of a view keep. A
/// third argument is a place for the result, or a shard.
inline constexpr detail::adding_consumer<detail::term_of_count> count;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
