#pragma once

#include <thrand/detail/iterators/system_of.hpp>
#include <thrand/detail/keys/any_key.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cstdint>

namespace thrand::detail {

// An iterator over draw(0), draw(1) and so on, for a functor that holds such keys and
// distributions.
THRAND_DETAIL_ANY_SPACE
template <class... Part, class Draw>
THRAND_DETAIL_INLINE auto by_index(const Draw& draw) {
  using indices = thrust::counting_iterator<std::int64_t, typename system_of<Part...>::type>;
  return thrust::make_transform_iterator(indices{0}, draw);
}

}  // namespace thrand::detail
