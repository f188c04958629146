// The kinds of memory that CUDA has, and its calls that allocate them without a stream.
#pragma once

#include <thrand/detail/runtime/cuda/runtime.hpp>
#include <thrand/detail/runtime/memory_rules.hpp>

#include <cstddef>
#include <cstdlib>
#include <cuda/version>
#include <string>

// CCCL 3.0 has cuda::mr only on request.
#if CCCL_VERSION >= 3001000 || defined(LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE)
#include <cuda/memory_resource>
namespace thrand::detail::inline THRAND_DETAIL_BACKEND {
using ::cuda::mr::device_accessible;
using ::cuda::mr::host_accessible;
}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
#else
namespace thrand::detail::inline THRAND_DETAIL_BACKEND {
struct device_accessible {};
struct host_accessible {};
}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
#endif

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <memory_kind Kind>
struct system_memory {
  static constexpr const char* name = Kind == memory_kind::device   ? "device"
                                      : Kind == memory_kind::pinned ? "pinned"
                                                                    : "managed";

  void* allocate(native_stream stream, std::size_t bytes) {
    if (is_capturing(stream)) throw_in_capture(std::string{name} + "_resource");
    const relaxed_capture scope;
    void* address = nullptr;
    const cudaError_t status = Kind == memory_kind::device ? cudaMalloc(&address, bytes)
                               : Kind == memory_kind::pinned
                                   ? cudaHostAlloc(&address, bytes, cudaHostAllocPortable)
                                   : cudaMallocManaged(&address, bytes, cudaMemAttachGlobal);
    if (status != cudaSuccess) {
      throw_cuda_error(status,
                       "allocate " + std::to_string(bytes) + " bytes of " + name + " memory");
    }
    return address;
  }

  // The stream is not being captured.
  void deallocate(native_stream stream, void* address) noexcept {
    const relaxed_capture scope;
    // CUDA says only that a free may wait.
    ignore(cudaStreamSynchronize(stream));
    ignore(Kind == memory_kind::pinned ? cudaFreeHost(address) : cudaFree(address));
  }
};

// compute-sanitizer sets this in the programs that it starts.
inline bool is_under_sanitizer() {
  return std::getenv("NV_SANITIZER_INJECTION_PORT_BASE") != nullptr;
}

inline bool is_on_device(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "tell where an array is");
  return attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
