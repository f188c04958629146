#pragma once

#include <thrand/views/view.hpp>

#include <thrust/device_ptr.h>

#include <cstdint>
#include <type_traits>

namespace thrand::views {

/// The n elements from an iterator. A raw pointer is taken to point to device memory.
template <class It>
[[nodiscard]] auto counted(It first, std::int64_t n) {
  if constexpr (std::is_pointer_v<It>) {
    return view{thrust::device_pointer_cast(first), n};
  } else {
    static_assert(detail::device_iterator<It>,
                  "thrand: a view needs random access to device memory: copy to a uvector");
    return view{first, n};
  }
}

}  // namespace thrand::views
