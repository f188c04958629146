#pragma once

#include <thrand/detail/attributes.hpp>

#include <stdexcept>

namespace thrand::detail {

// Checks a parameter on the host. Device code cannot throw, and goes on unchecked.
THRAND_INLINE constexpr void require([[maybe_unused]] bool holds,
                                     [[maybe_unused]] const char* message) {
#ifndef __CUDA_ARCH__
  if (!holds) throw std::invalid_argument{message};
#endif
}

}  // namespace thrand::detail
