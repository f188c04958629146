// Devices, streams and events.
#pragma once

#include <thrand/detail/cuda/capture.hpp>

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string>

#include <cuda/version>
// By version, since a toolkit's newer CCCL may be on the path behind the one in use.
#if CCCL_VERSION >= 3001000
#include <cuda/stream>
#else
#include <cuda/stream_ref>
#endif

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

using native_stream = cudaStream_t;
using native_event = cudaEvent_t;
using stream_base = ::cuda::stream_ref;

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

inline int count_devices() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "find a GPU");
  return count;
}

inline void make_current(int device) { check(cudaSetDevice(device), "choose a GPU"); }

// Makes a GPU current for a scope.
class device_scope {
 public:
  explicit device_scope(int device) noexcept : before_{device}, device_{device} {
    if (!has_one_device()) ignore(cudaGetDevice(&before_));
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

inline std::string describe_backend() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, current_device()), "read the GPU's name");
  return "GPU (CUDA, " + std::string{properties.name} + ")";
}

// Whether the default stream waits for this one unasked.
inline bool blocks_default_stream([[maybe_unused]] native_stream stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  return stream == nullptr;
#else
  unsigned flags = 0;
  check(cudaStreamGetFlags(stream, &flags), "read a stream's flags");
  return (flags & cudaStreamNonBlocking) == 0;
#endif
}

inline native_stream create_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return stream;
}

inline void destroy(native_stream stream) noexcept { ignore(cudaStreamDestroy(stream)); }

// Unlike a handle, it is never given to another stream. Asking ends a capture of this one.
inline std::uint64_t stream_id(native_stream stream) {
  unsigned long long id = 0;
  check(cudaStreamGetId(stream, &id), "identify a stream");
  return id;
}

inline void wait_for(native_stream stream) {
  const beside_capture scope;
  check(cudaStreamSynchronize(stream), "finish a stream's work");
}

inline native_event create_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "create an event");
  return event;
}

inline void destroy(native_event event) noexcept { ignore(cudaEventDestroy(event)); }

inline void record(native_event event, native_stream stream) {
  check(cudaEventRecord(event, stream), "record an event");
}

inline bool has_passed(native_event event) {
  const beside_capture scope;
  const cudaError_t status = cudaEventQuery(event);
  if (status != cudaErrorNotReady) check(status, "query an event");
  return status == cudaSuccess;
}

inline void wait_for(native_event event) {
  const beside_capture scope;
  check(cudaEventSynchronize(event), "wait for an event");
}

inline void make_wait(native_stream stream, native_event event) {
  check(cudaStreamWaitEvent(stream, event), "make a stream wait for an event");
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
