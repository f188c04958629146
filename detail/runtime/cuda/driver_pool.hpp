#pragma once

#include <thrand/detail/runtime/cuda/memory.hpp>

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A stream-ordered pool of the CUDA driver, on the GPU that is current when it is made. Where the
// GPU or the driver has no pools, each block comes from cudaMalloc.
class native_pool {
 public:
  native_pool() {
    const relaxed_capture scope;
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device_};
    const cudaError_t status = cudaMemPoolCreate(&pool_, &properties);
    if (status == cudaErrorNotSupported) {
      ignore(status);
      pool_ = nullptr;
      return;
    }
    check(status, "create a memory pool");
    set(cudaMemPoolAttrReleaseThreshold, ~std::uint64_t{0});
    // Otherwise the driver may make one stream wait for another, to reuse its memory.
    set(cudaMemPoolReuseAllowInternalDependencies, 0);
  }

  native_pool(const native_pool&) = delete;
  native_pool& operator=(const native_pool&) = delete;

  ~native_pool() {
    const device_scope device{device_};
    const relaxed_capture scope;
    if (pool_ != nullptr) ignore(cudaMemPoolDestroy(pool_));
  }

  void* allocate(native_stream stream, std::size_t bytes) {
    if (pool_ == nullptr) return plain{}.allocate(stream, bytes);
    const relaxed_capture scope;
    void* address = nullptr;
    cudaError_t status = cudaMallocFromPoolAsync(&address, bytes, pool_, stream);
    if (status == cudaErrorMemoryAllocation) {
      // Waiting for the stream that freed some memory is better than failing.
      ignore(status);
      const std::scoped_lock lock{mutex_};
      set(cudaMemPoolReuseAllowInternalDependencies, 1);
      status = cudaMallocFromPoolAsync(&address, bytes, pool_, stream);
      set(cudaMemPoolReuseAllowInternalDependencies, 0);
    }
    if (status != cudaSuccess) {
      throw_cuda_error(status, "allocate " + std::to_string(bytes) + " bytes on the GPU");
    }
    return address;
  }

  void deallocate(native_stream stream, void* address) noexcept {
    if (pool_ == nullptr) return plain{}.deallocate(stream, address);
    const relaxed_capture scope;
    ignore(cudaFreeAsync(address, stream));
  }

  void trim() {
    const relaxed_capture scope;
    if (pool_ != nullptr) check(cudaMemPoolTrimTo(pool_, 0), "trim a memory pool");
  }

 private:
  using plain = system_memory<memory_kind::device>;

  template <class T>
  void set(cudaMemPoolAttr attribute, T value) {
    check(cudaMemPoolSetAttribute(pool_, attribute, &value), "set up a memory pool");
  }

  int device_ = current_device();
  cudaMemPool_t pool_ = nullptr;
  std::mutex mutex_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
