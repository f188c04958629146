#pragma once

#include <thrand/detail/base/attributes.hpp>

#ifndef __CUDACC_RTC__
#ifdef __CUDACC__
#include <thrand/detail/base/cuda/record_fault.hpp>
#endif

#include <stdexcept>
#endif

namespace thrand::detail {

// Checks a parameter. Device code cannot throw, so there it returns either way. Under NVRTC no wait
// of ours would read a record, so the kernel fails as at an `assert`.
THRAND_DETAIL_INLINE constexpr void require(bool holds, const char* message) {
  if (holds) [[likely]]
    return;
#ifdef __CUDACC_RTC__
  __assertfail(message, "thrand", 0, "", 1);
#elif defined(__CUDA_ARCH__)
  record_fault(message, -1, fault_kind::bad_input);
#else
  throw std::invalid_argument{message};
#endif
}

}  // namespace thrand::detail
