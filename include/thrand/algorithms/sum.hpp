#pragma once

#include <thrand/detail/algorithms/adding_consumer.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

struct term_of_sum {
  static constexpr const char* name = "sum";

  template <number T>
  THRAND_DETAIL_INLINE auto operator()(T x) const {
    if constexpr (!std::is_integral_v<T>) {
      return static_cast<widened<T>>(x);
    } else if constexpr (std::is_unsigned_v<T> && sizeof(T) == 8) {
      return std::uint64_t{x};
    } else {
      return std::int64_t{x};
    }
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// sum(exec, range) is a scalar with the sum of numbers, or of each part of tuples. Integers and
/// bools give 64 bits, and a fault if the sum does not fit. 16-bit floats add as floats. A third
/// argument is a place for the result, or a shard. For views::rows it gives a uvector.
inline constexpr detail::adding_consumer<detail::of_numbers<detail::term_of_sum>> sum;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
