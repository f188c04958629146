#pragma once

#include <atomic>
#include <exception>

namespace thrand::detail {

// An exception must not leave an OpenMP loop, so the first is kept, and thrown after it.
class first_exception {
 public:
  // Skips the work once any has failed.
  template <class Work>
  void guard(const Work& work) noexcept {
    try {
      if (!failed_) work();
    } catch (...) {
      if (!failed_.exchange(true)) exception_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::atomic<bool> failed_ = false;
  std::exception_ptr exception_;
};

}  // namespace thrand::detail
