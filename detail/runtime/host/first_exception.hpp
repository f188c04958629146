#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <limits>
#include <mutex>

namespace thrand::detail {

// An exception must not leave an OpenMP loop. So that of the earliest piece is kept, and thrown
// after the loop, whichever thread meets one first.
class first_exception {
 public:
  // Skips the work once an earlier piece has failed.
  template <class Work>
  void guard(std::int64_t piece, const Work& work) noexcept {
    try {
      if (piece < failed_) work();
    } catch (...) {
      const std::scoped_lock lock{mutex_};
      if (piece > failed_) return;
      failed_ = piece;
      exception_ = std::current_exception();
    }
  }

  void rethrow() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::atomic<std::int64_t> failed_ = std::numeric_limits<std::int64_t>::max();
  std::mutex mutex_;
  std::exception_ptr exception_;
};

}  // namespace thrand::detail
