// From an output iterator to a sink.
#pragma once

#include <thrand/detail/fusion/sink.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <type_traits>

namespace thrand::detail {

THRAND_DETAIL_ANY_SPACE
template <class Out>
THRAND_DETAIL_INLINE sink auto make_sink(const Out& out) {
  using plain = thrust::try_unwrap_contiguous_iterator_t<Out>;
  using element = std::remove_pointer_t<plain>;
  if constexpr (plain_pointer<plain> && packs_into_vectors<element>) {
    return array_sink<element>{thrust::try_unwrap_contiguous_iterator(out)};
  } else {
    return iterator_sink<plain>{{}, thrust::try_unwrap_contiguous_iterator(out)};
  }
}

}  // namespace thrand::detail
