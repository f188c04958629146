// What the library asks about iterators.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <thrust/iterator/detail/device_system_tag.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <cstdint>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand::detail {

template <class It>
using value_of = typename cuda::std::iterator_traits<It>::value_type;

template <class It>
using difference_of = typename cuda::std::iterator_traits<It>::difference_type;

template <class It>
concept random_access =
    requires(It it) { *it; } && std::is_convertible_v<typename thrust::iterator_traversal<It>::type,
                                                      thrust::random_access_traversal_tag>;

// True also of iterators that compute their values, which belong to any system.
template <class It>
concept device_iterator =
    std::is_convertible_v<typename thrust::iterator_system<It>::type, thrust::device_system_tag> &&
    random_access<It>;

// A raw pointer does not say where it points.
template <class... It>
constexpr void check_on_device() {
  static_assert(((std::is_pointer_v<It> || device_iterator<It>) && ...),
                "thrand: an iterator points to the host: copy its range to a uvector");
}

// False if the output is an array of numbers that cannot hold every index up to this one.
template <class Out>
constexpr bool can_hold([[maybe_unused]] std::int64_t index) {
  using limits = cuda::std::numeric_limits<value_of<Out>>;
  if constexpr (thrust::is_contiguous_iterator_v<Out> && limits::is_specialized &&
                limits::digits < 63) {
    return index >> limits::digits == 0;
  } else {
    return true;
  }
}

// A value, since a reference may point into the temporary iterator.
THRAND_DETAIL_ANY_SPACE
template <class It>
THRAND_DETAIL_INLINE value_of<It> read_at(const It& first, std::int64_t i) {
  return *(first + static_cast<difference_of<It>>(i));
}

THRAND_DETAIL_ANY_SPACE
template <class Out, class T>
THRAND_DETAIL_INLINE void write_at(const Out& out, std::int64_t i, const T& x) {
  *(out + static_cast<difference_of<Out>>(i)) = x;
}

}  // namespace thrand::detail
