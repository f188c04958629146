#pragma once

#include <thrand/config.hpp>
#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/allocate.hpp>
#include <thrand/detail/runtime/policy_base.hpp>
#include <thrand/execution/stream.hpp>
#include <thrand/memory/default_resource.hpp>

#include <thrust/execution_policy.h>
#include <thrust/memory.h>

#include <cstddef>
#include <cuda/std/utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A Thrust policy whose work and scratch memory follow one stream and one resource. An algorithm
/// under it waits only if it has a value to return.
class exec_policy : public detail::policy_base<exec_policy> {
 public:
  THRAND_DETAIL_ON_USE
  THRAND_DETAIL_PER_DEFAULT_STREAM exec_policy() : exec_policy{stream_ref{}} {}

  explicit exec_policy(stream_ref stream, resource_ref resource = default_resource())
      : stream_{stream.get()}, resource_{resource} {}

  [[nodiscard]] stream_ref stream() const { return stream_; }
  [[nodiscard]] resource_ref resource() const { return resource_; }

 private:
  // Thrust's hooks.
  friend THRAND_HOST_DEVICE detail::native_stream get_stream(exec_policy& exec) {
    return exec.stream_;
  }

  friend THRAND_HOST_DEVICE bool must_perform_optional_stream_synchronization(
      exec_policy& /*exec*/) {
    return false;
  }

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  // Where an algorithm of Thrust's waits to return a value.
  friend THRAND_HOST_DEVICE cudaError_t synchronize_stream([[maybe_unused]] exec_policy& exec) {
#ifndef __CUDA_ARCH__
    const detail::relaxed_capture scope;
    if (const cudaError_t status = cudaStreamSynchronize(exec.stream_)) return status;
    detail::throw_faults(exec.stream_);
#endif
    return cudaSuccess;
  }
#endif

  template <class T>
  friend cuda::std::pair<T*, std::ptrdiff_t> get_temporary_buffer(exec_policy& exec,
                                                                  std::ptrdiff_t n) {
    return {detail::allocate_array<T>(exec.resource_, exec.stream_, static_cast<std::size_t>(n)),
            n};
  }

  template <class Pointer>
  friend void return_temporary_buffer(exec_policy& exec, Pointer data, std::ptrdiff_t n) {
    detail::deallocate_array(exec.resource_, exec.stream_, thrust::raw_pointer_cast(data),
                             static_cast<std::size_t>(n));
  }

  detail::native_stream stream_;  // since device code cannot use a stream_ref
  resource_ref resource_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
