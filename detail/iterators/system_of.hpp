#pragma once

#include <thrust/iterator/detail/any_system_tag.h>

namespace thrand::detail {

// Where values can be computed from these keys and distributions. One that reads device memory
// names its `system`.
template <class... Part>
struct system_of {
  using type = thrust::any_system_tag;
};

template <class First, class... Rest>
struct system_of<First, Rest...> : system_of<Rest...> {};

template <class First, class... Rest>
  requires requires { typename First::system; }
struct system_of<First, Rest...> {
  using type = typename First::system;
};

}  // namespace thrand::detail
