#pragma once

#include <thrand/detail/base/attributes.hpp>

#ifdef __CUDACC__
#include <thrand/detail/base/cuda/record_fault.hpp>
#endif

#include <stdexcept>

namespace thrand::detail {

// Checks a parameter. Device code cannot throw, so there it returns either way.
THRAND_DETAIL_INLINE constexpr void require(bool holds, const char* message) {
  if (holds) [[likely]]
    return;
#ifdef __CUDA_ARCH__
  record_fault(message, -1, fault_kind::bad_input);
#else
  throw std::invalid_argument{message};
#endif
}

}  // namespace thrand::detail
