// How code that runs on either side says that its input is bad.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/fault_record.hpp>

#ifdef __CUDACC__
#include <thrand/detail/base/cuda/record_fault.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

// The host throws. A kernel records the fault for the next wait to throw, and goes on. The message
// is a literal, in which "{}" may stand for the index.
THRAND_INLINE void report_fault(const char* message, std::int64_t index = -1,
                                fault_kind kind = fault_kind::bad_input) {
#ifdef __CUDA_ARCH__
  record_fault(message, index, kind);
#else
  throw_fault(kind, describe_fault(message, index));
#endif
}

}  // namespace thrand::detail
