// Which GPU the calling thread works on.
#pragma once

#include <thrand/detail/runtime/cuda/check.hpp>

#include <cuda.h>
#include <cuda_runtime_api.h>

namespace thrand::detail::gpu {

// Asking which GPU is current costs as much as an allocation from a pool.
inline bool has_one_device() noexcept {
  static const bool one = [] {
    int count = 0;
    ignore(cudaGetDeviceCount(&count));
    return count == 1;
  }();
  return one;
}

inline int current_device() {
  int device = 0;
  if (!has_one_device()) check(cudaGetDevice(&device), "find a GPU");
  return device;
}

// Whether a call of the driver succeeds.
#define THRAND_DETAIL_DRIVER(function, ...)                                             \
  [&] {                                                                                 \
    static void* const address = driver_function(#function);                            \
    return address != nullptr &&                                                        \
           reinterpret_cast<decltype(&function)>(address)(__VA_ARGS__) == CUDA_SUCCESS; \
  }()

// Null without a driver. The runtime finds it, so that no program need link to the driver.
inline void* driver_function(const char* name) noexcept {
  void* address = nullptr;
  ignore(cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault));
  return address;
}

// The legacy and the per-thread default stream are those of whichever GPU is current.
inline bool is_default(cudaStream_t stream) noexcept {
  return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

// Tells apart where events were made. An event can be recorded only on a stream of its context.
inline const void* current_context() noexcept {
  CUcontext context = nullptr;
  if (!has_one_device()) THRAND_DETAIL_DRIVER(cuCtxGetCurrent, &context);
  return context;
}

// Makes a GPU current for a scope. Going back by cudaSetDevice would make a context on GPU 0 in a
// thread that has none.
class device_scope {
 public:
  explicit device_scope(int device) noexcept {
    CUcontext context = nullptr;
    if (has_one_device()) return;
    int current = -1;
    if (current_context() != nullptr) ignore(cudaGetDevice(&current));
    if (current == device || !THRAND_DETAIL_DRIVER(cuDeviceGet, &device_, device)) return;
    retained_ = THRAND_DETAIL_DRIVER(cuDevicePrimaryCtxRetain, &context, device_);
    if (retained_) push(context);
  }

  // The GPU of a stream.
  explicit device_scope(cudaStream_t stream) noexcept {
    CUcontext context = nullptr;
    if (has_one_device() || is_default(stream)) return;
    if (THRAND_DETAIL_DRIVER(cuStreamGetCtx, stream, &context)) push(context);
  }

  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;

  ~device_scope() {
    CUcontext context = nullptr;
    if (pushed_) THRAND_DETAIL_DRIVER(cuCtxPopCurrent, &context);
    if (retained_) THRAND_DETAIL_DRIVER(cuDevicePrimaryCtxRelease, device_);
  }

 private:
  void push(CUcontext context) noexcept {
    pushed_ = THRAND_DETAIL_DRIVER(cuCtxPushCurrent, context);
  }

  CUdevice device_ = 0;
  bool retained_ = false;
  bool pushed_ = false;
};

#undef THRAND_DETAIL_DRIVER

}  // namespace thrand::detail::gpu
