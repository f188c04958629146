#pragma once

#include <cuda_runtime_api.h>
#include <doctest/doctest.h>

#include <atomic>
#include <chrono>
#include <future>

namespace test {

using namespace std::chrono_literals;

// Holds up a stream until it is released, or gives up so that a failing test ends.
class stall {
 public:
  explicit stall(cudaStream_t stream, std::chrono::milliseconds patience = 20s)
      : stream_{stream}, patience_{patience} {
    const auto hold = [](void* self) {
      auto& that = *static_cast<stall*>(self);
      that.release_.get_future().wait_for(that.patience_);
      that.over_ = true;
    };
    REQUIRE(cudaLaunchHostFunc(stream, hold, this) == cudaSuccess);
  }

  ~stall() {
    release_.set_value();
    cudaStreamSynchronize(stream_);
  }

  [[nodiscard]] bool holds() const { return !over_; }

 private:
  cudaStream_t stream_;
  std::chrono::milliseconds patience_;
  std::promise<void> release_;
  std::atomic<bool> over_ = false;
};

// Whether work() returns while the stream is stalled.
template <class Work>
bool returns_at_once(cudaStream_t stream, const Work& work) {
  work();  // CUDA may wait when it first loads a kernel.
  const stall stalled{stream};
  work();
  return stalled.holds();
}

}  // namespace test
