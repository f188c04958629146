#pragma once

#include <thrand/error.hpp>

#include <cuda_runtime_api.h>

#include <string>

namespace thrand::detail {

[[noreturn]] inline void throw_cuda_error(cudaError_t status, const std::string& action) {
  // Or the next launch, of ours or the user's, would be blamed.
  static_cast<void>(cudaGetLastError());
  std::string message = "thrand: cannot " + action + ": " + cudaGetErrorName(status) + ": ";
  int driver = 0;
  const bool no_driver = cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0;
  // CUDA calls a missing driver insufficient.
  message +=
      no_driver
          ? "no NVIDIA driver is installed; to run on the CPU, compile as plain C++ for OpenMP"
          : cudaGetErrorString(status);
  if (status == cudaErrorMemoryAllocation) throw out_of_memory{message};
  throw cuda_error{message, status};
}

// An object, or argument-dependent lookup would also find a user's own check(cudaError_t, ...).
inline constexpr struct check_function {
  void operator()(cudaError_t status, const char* action) const {
    if (status != cudaSuccess) throw_cuda_error(status, action);
  }
} check;

// Clean-up cannot throw. It fails after an error that the next call reports too, or at exit.
inline void ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
}

}  // namespace thrand::detail
