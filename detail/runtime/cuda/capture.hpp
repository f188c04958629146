// Living with streams that are being captured into CUDA graphs.
#pragma once

#include <thrand/detail/runtime/cuda/check.hpp>

#include <cuda_runtime_api.h>

#include <cstdint>
#include <stdexcept>

namespace thrand::detail {

inline bool is_capturing(cudaStream_t stream) noexcept {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  const cudaError_t status = cudaStreamIsCapturing(stream, &capture);
  ignore(status);
  return capture != cudaStreamCaptureStatusNone || status == cudaErrorStreamCaptureImplicit;
}

// Tells captures apart, and is zero outside them. The default stream cannot be used while a stream
// that it follows is captured, and then counts as in a capture of its own.
inline std::uint64_t capture_id(cudaStream_t stream) noexcept {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  unsigned long long id = 0;
  const cudaError_t status = cudaStreamGetCaptureInfo(stream, &capture, &id);
  ignore(status);
  if (status == cudaErrorStreamCaptureImplicit) return ~std::uint64_t{0};
  return capture == cudaStreamCaptureStatusNone ? 0 : id + 1;
}

inline void refuse_capture(cudaStream_t stream) {
  if (is_capturing(stream)) {
    throw std::logic_error{
        "thrand: cannot copy to or from the host while the stream is captured into a graph"};
  }
}

// While any stream is captured, CUDA ends the capture at a query or an allocation on any other. In
// this scope it does not.
class relaxed_capture {
 public:
  relaxed_capture() noexcept { ignore(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() { ignore(cudaThreadExchangeStreamCaptureMode(&mode_)); }

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

}  // namespace thrand::detail
