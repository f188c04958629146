// Devices, streams and events.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/backend_name.hpp>
#include <thrand/detail/runtime/cuda/capture.hpp>
#include <thrand/detail/runtime/cuda/device.hpp>
#include <thrand/detail/runtime/cuda/faults.hpp>
#include <thrand/detail/runtime/cuda/graph_holds.hpp>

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

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

using native_stream = cudaStream_t;
using native_event = cudaEvent_t;
using stream_base = ::cuda::stream_ref;

using gpu::current_context;
using gpu::current_device;
using gpu::device_scope;

inline int count_devices() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "find a GPU");
  return count;
}

inline void make_current(int device) { check(cudaSetDevice(device), "choose a GPU"); }

inline std::string describe_backend() {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, current_device()), "read the GPU's name");
  return "GPU (CUDA, " + std::string{properties.name} + ")";
}

// The null stream, by a handle that means the same in every file.
THRAND_DETAIL_PER_DEFAULT_STREAM inline native_stream named_stream(native_stream stream) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  return stream != nullptr ? stream : cudaStreamPerThread;
#else
  return stream != nullptr ? stream : cudaStreamLegacy;
#endif
}

// Whether two streams of the current GPU wait for each other unasked.
inline bool are_implicitly_ordered(native_stream a, native_stream b) {
  if (a == b) return true;
  if (a != cudaStreamLegacy && b != cudaStreamLegacy) return false;
  unsigned flags = 0;
  check(cudaStreamGetFlags(a == cudaStreamLegacy ? b : a, &flags), "read a stream's flags");
  return (flags & cudaStreamNonBlocking) == 0;
}

inline native_stream create_stream(bool follows_default = false) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, follows_default ? 0 : cudaStreamNonBlocking),
        "create a stream");
  return stream;
}

inline void destroy(native_stream stream) noexcept {
  const device_scope device{stream};
  ignore(cudaStreamDestroy(stream));
}

// Unlike a handle, it is never given to another stream. Asking ends a capture of this one.
inline std::uint64_t stream_id(native_stream stream) {
  unsigned long long id = 0;
  check(cudaStreamGetId(stream, &id), "identify a stream");
  return id;
}

inline bool is_idle(native_stream stream) noexcept {
  const relaxed_capture scope;
  const cudaError_t status = cudaStreamQuery(stream);
  ignore(status);
  return status == cudaSuccess;
}

inline void finish_quietly(native_stream stream) noexcept {
  const relaxed_capture scope;
  ignore(cudaStreamSynchronize(stream));
}

inline void wait_for(native_stream stream) {
  const relaxed_capture scope;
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
  const relaxed_capture scope;
  const cudaError_t status = cudaEventQuery(event);
  if (status != cudaErrorNotReady) check(status, "query an event");
  return status == cudaSuccess;
}

inline void wait_for(native_event event) {
  const relaxed_capture scope;
  check(cudaEventSynchronize(event), "wait for an event");
}

inline void make_wait(native_stream stream, native_event event) {
  check(cudaStreamWaitEvent(stream, event), "make a stream wait for an event");
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
