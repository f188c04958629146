// What the library asks about iterators.
#pragma once

#include <thrand/config.hpp>

#include <thrust/iterator/detail/device_system_tag.h>
#include <thrust/iterator/iterator_traits.h>

#include <type_traits>

namespace thrand::detail {

template <class It>
using value_of = typename cuda::std::iterator_traits<It>::value_type;

template <class It>
using difference_of = typename cuda::std::iterator_traits<It>::difference_type;

template <class It>
concept random_access = std::is_convertible_v<typename thrust::iterator_traversal<It>::type,
                                              thrust::random_access_traversal_tag>;

// True also of iterators that compute their values, which belong to any system.
template <class It>
concept device_iterator =
    std::is_convertible_v<typename thrust::iterator_system<It>::type, thrust::device_system_tag> &&
    random_access<It>;

}  // namespace thrand::detail
