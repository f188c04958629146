#pragma once

#include <thrand/detail/cuda/runtime.hpp>

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// A stream-ordered pool of the CUDA driver, on the GPU that is current when it is made.
class native_pool {
 public:
  native_pool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, current_device()};
    check(cudaMemPoolCreate(&pool_, &properties), "create a memory pool");
    std::uint64_t keep = ~std::uint64_t{0};
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &keep),
          "set up a memory pool");
    // Otherwise the driver may make one stream wait for another, to reuse its memory.
    int off = 0;
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolReuseAllowInternalDependencies, &off),
          "set up a memory pool");
  }

  native_pool(const native_pool&) = delete;
  native_pool& operator=(const native_pool&) = delete;
  ~native_pool() { ignore(cudaMemPoolDestroy(pool_)); }

  void* allocate(native_stream stream, std::size_t bytes, std::size_t alignment) {
    const std::size_t slack = alignment > native_alignment ? alignment : 0;
    void* base = nullptr;
    const cudaError_t status = cudaMallocFromPoolAsync(&base, bytes + slack, pool_, stream);
    if (status != cudaSuccess) {
      throw_cuda_error(status, "allocate " + std::to_string(bytes) + " bytes on the GPU");
    }
    if (slack == 0) return base;
    void* const aligned =
        static_cast<char*>(base) + (0 - reinterpret_cast<std::uintptr_t>(base)) % alignment;
    const std::scoped_lock lock{mutex_};
    base_of_[aligned] = base;
    return aligned;
  }

  void deallocate(native_stream stream, void* address, std::size_t alignment) noexcept {
    if (alignment > native_alignment) {
      const std::scoped_lock lock{mutex_};
      address = base_of_.extract(address).mapped();
    }
    ignore(cudaFreeAsync(address, stream));
  }

  void trim() { check(cudaMemPoolTrimTo(pool_, 0), "trim a memory pool"); }

 private:
  static constexpr std::size_t native_alignment = 256;

  cudaMemPool_t pool_ = nullptr;
  std::mutex mutex_;
  std::unordered_map<void*, void*> base_of_;
};

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
