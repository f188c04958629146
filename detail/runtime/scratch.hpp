#pragma once

#include <thrust/memory.h>

#include <cstdint>
#include <new>

namespace thrand::detail {

// Uninitialized memory from a policy's allocator, in the order of its stream.
template <class T, class Policy>
class scratch {
 public:
  scratch(Policy& policy, std::int64_t n)
      : policy_{policy}, buffer_{thrust::get_temporary_buffer<T>(policy, n)} {
    if (data() == nullptr) throw std::bad_alloc{};
  }

  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  ~scratch() {
    try {
      thrust::return_temporary_buffer(policy_, buffer_.first, buffer_.second);
    } catch (...) {  // NOLINT(bugprone-empty-catch)
      // Freeing fails only after a kernel has, and that error is on its way to the caller.
    }
  }

  [[nodiscard]] T* data() const { return buffer_.first.get(); }

 private:
  Policy& policy_;
  decltype(thrust::get_temporary_buffer<T>(policy_, 0)) buffer_;
};

}  // namespace thrand::detail
