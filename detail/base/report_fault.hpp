// How code that runs on either side says that its input is bad.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/fault_record.hpp>

#ifdef __CUDACC__
#include <thrand/detail/base/cuda/record_fault.hpp>
#endif

#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand::detail {

// "{}" in the message stands for the index. Without that, an index names an element.
inline std::string describe_fault(std::string message, std::int64_t index) {
  if (const auto at = message.find("{}"); at != std::string::npos) {
    return message.replace(at, 2, std::to_string(index));
  }
  return index < 0 ? message : message + ", at element " + std::to_string(index);
}

[[noreturn]] inline void throw_fault(fault_kind kind, const std::string& text) {
  if (kind == fault_kind::overflow) throw std::overflow_error{text};
  throw std::invalid_argument{text};
}

// The host throws. A kernel records the fault for the next wait to throw, and goes on. The message
// is a literal, in which "{}" may stand for the index.
THRAND_DETAIL_INLINE void report_fault(const char* message, std::int64_t index = -1,
                                       fault_kind kind = fault_kind::bad_input) {
#ifdef __CUDA_ARCH__
  record_fault(message, index, kind);
#else
  throw_fault(kind, describe_fault(message, index));
#endif
}

}  // namespace thrand::detail
