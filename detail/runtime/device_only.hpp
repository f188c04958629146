#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/backend_name.hpp>

#include <stdexcept>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Throws where the host is about to read a GPU's memory.
THRAND_DETAIL_INLINE void require_device([[maybe_unused]] const char* message) {
#ifndef __CUDA_ARCH__
  if (!host_is_device) throw std::logic_error{message};
#endif
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
