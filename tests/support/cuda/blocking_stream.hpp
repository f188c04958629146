#pragma once

#include <thrand/execution/event.hpp>

#include <doctest/doctest.h>

namespace test {

// A stream as cudaStreamCreate makes it: the default stream waits for it, and thrand does not see
// its end.
class blocking_stream {
 public:
  blocking_stream() {
    cudaStream_t made = nullptr;
    REQUIRE(cudaStreamCreate(&made) == cudaSuccess);
    handle_.reset(made);
  }

  [[nodiscard]] cudaStream_t get() const { return handle_.get(); }

 private:
  thrand::detail::owned<cudaStream_t> handle_;
};

}  // namespace test
