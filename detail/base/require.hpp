#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/report_fault.hpp>

#include <stdexcept>

namespace thrand::detail {

// Checks a parameter. Device code cannot throw, so there it returns either way.
THRAND_INLINE constexpr void require(bool holds, const char* message) {
  if (holds) [[likely]]
    return;
#ifdef __CUDA_ARCH__
  report_fault(message);
#else
  throw std::invalid_argument{message};
#endif
}

}  // namespace thrand::detail
