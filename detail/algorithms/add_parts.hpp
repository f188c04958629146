#pragma once

#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/math/scalar.hpp>
#include <thrand/detail/views/parts.hpp>

namespace thrand::detail {

struct add_unfused {
  template <class T>
  THRAND_DETAIL_INLINE T operator()(const T& a, const T& b) const {
#ifdef __CUDA_ARCH__
    // The CPU has already hidden its leaves from the compiler, and is free to vectorize.
    if constexpr (real<T>)
      return add(a, b);
    else
#endif
      return a + b;
  }
};

// The operator of sum, count and moments. A default value is neutral for it.
using add_parts = part_by_part<add_unfused>;

template <>
inline constexpr bool is_addition<add_parts> = true;

}  // namespace thrand::detail
