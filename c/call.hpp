// What each function of the interface does before and after its own work.
#pragma once

#include "tensor.hpp"

#include <thrand/execution/exec_policy.hpp>

#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

namespace thrand::c {

// Keeps the text of the exception in flight, and returns its code.
thrand_status report() noexcept;

template <class Work>
thrand_status guarded(const Work& work) noexcept {
  try {
    work();
    return THRAND_OK;
  } catch (...) {
    return report();
  }
}

inline bool has_work(const thrand_context* context, const tensor& out) {
  return out.size() != 0 && (context == nullptr || context->only_check == 0);
}

// Scratch memory from the caller.
struct lent_memory {
  thrand_context context;
  std::vector<const void*> kept{};  // by the caller, and so not to be released

  [[nodiscard]] void* allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) const;
  void deallocate(stream_ref stream, void* address, std::size_t bytes, std::size_t alignment) const;
};

// While it lives, work goes to the output's device. That must reach the inputs too.
class call {
 public:
  call(const thrand_context* context, const tensor& out,
       std::initializer_list<const tensor*> inputs);
  call(const call&) = delete;
  call& operator=(const call&) = delete;
  ~call();

  exec_policy& exec() { return exec_; }

  // Leaves these blocks of the policy's memory to the caller.
  void hand_over(std::vector<const void*> blocks) { memory_.kept = std::move(blocks); }

 private:
  lent_memory memory_;
  detail::device_scope device_;
  exec_policy exec_;
  [[maybe_unused]] int threads_ = 0;  // to restore
};

}  // namespace thrand::c
