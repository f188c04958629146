#pragma once

#include <thrand/detail/fusion/copied_source.hpp>
#include <thrand/detail/iterators/make_source.hpp>

#include <type_traits>

namespace thrand::detail {

// The source of a range whose elements are all read, and only by value. An array of numbers is then
// read a vector at a time, also where branches lie between its elements.
THRAND_DETAIL_ANY_SPACE
template <class It>
THRAND_DETAIL_INLINE auto read_source(const It& it) {
  if constexpr (plain_pointer<thrust::try_unwrap_contiguous_iterator_t<It>> &&
                number<value_of<It>>) {
    return copied_source<value_of<It>>{{thrust::try_unwrap_contiguous_iterator(it)}};
  } else {
    return detail::make_source(it);
  }
}

}  // namespace thrand::detail
