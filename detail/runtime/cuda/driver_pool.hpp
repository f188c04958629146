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

  // Null if memory is short. It makes no stream wait for another.
  void* try_allocate(native_stream stream, std::size_t bytes) {
    const relaxed_capture scope;
    void* address = nullptr;
    const cudaError_t status = request(address, stream, bytes);
    if (status == cudaSuccess) return address;
    if (status != cudaErrorMemoryAllocation) refuse(status, bytes);
    ignore(status);
    return nullptr;
  }

  void* allocate(native_stream stream, std::size_t bytes) {
    if (void* const address = try_allocate(stream, bytes)) return address;
    // Waiting for the stream that freed some memory is better than failing.
    const relaxed_capture scope;
    const std::scoped_lock lock{mutex_};
    void* address = nullptr;
    set(cudaMemPoolReuseAllowInternalDependencies, 1);
    const cudaError_t status = request(address, stream, bytes);
    set(cudaMemPoolReuseAllowInternalDependencies, 0);
    if (status != cudaSuccess) refuse(status, bytes);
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

  cudaError_t request(void*& address, native_stream stream, std::size_t bytes) {
    return pool_ == nullptr ? cudaMalloc(&address, bytes)
                            : cudaMallocFromPoolAsync(&address, bytes, pool_, stream);
  }

  [[noreturn]] static void refuse(cudaError_t status, std::size_t bytes) {
    throw_cuda_error(status, "allocate " + std::to_string(bytes) + " bytes on the GPU");
  }

  template <class T>
  void set(cudaMemPoolAttr attribute, T value) {
    if (pool_ == nullptr) return;
    check(cudaMemPoolSetAttribute(pool_, attribute, &value), "set up a memory pool");
  }

  int device_ = current_device();
  cudaMemPool_t pool_ = nullptr;
  std::mutex mutex_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
