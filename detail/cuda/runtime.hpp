#pragma once

#include <thrand/detail/cuda/check.hpp>

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

using native_stream = cudaStream_t;

inline int current_device() {
  int device = 0;
  check(cudaGetDevice(&device), "find a GPU");
  return device;
}

inline std::string describe_backend() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, current_device()), "read the GPU's name");
  return "GPU (CUDA, " + std::string{properties.name} + ")";
}

inline native_stream create_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return stream;
}

// Clean-up cannot throw. It fails after an error that the next call reports too, or at exit.
inline void ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
}

inline void destroy_stream(native_stream stream) noexcept { ignore(cudaStreamDestroy(stream)); }

inline void wait_for(native_stream stream) {
  check(cudaStreamSynchronize(stream), "finish a stream's work");
}

inline void copy_to_host(void* to, const void* from, std::size_t bytes, native_stream stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copy to the host");
  wait_for(stream);
}

// Makes a GPU current for a scope.
class device_scope {
 public:
  explicit device_scope(int device) noexcept : before_{device}, device_{device} {
    ignore(cudaGetDevice(&before_));
    if (before_ != device_) ignore(cudaSetDevice(device_));
  }
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  ~device_scope() {
    if (before_ != device_) ignore(cudaSetDevice(before_));
  }

 private:
  int before_;
  int device_;
};

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
