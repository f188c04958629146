#pragma once

#include <thrand/execution/exec_policy.hpp>
#include <thrand/execution/fork_join.hpp>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// How a thrust::device_vector works on a stream. Thrust reads `v[i]`, and runs calls without a
// policy, on the default stream, and counts on the vector being ready. So where it would make the
// host wait, this makes the default stream wait.
struct vector_policy : policy_base<vector_policy> {
  vector_policy(const exec_policy& policy, stream_ref of_thrust)
      : exec{policy}, default_stream{of_thrust} {}

  // A needless hold would put all blocking streams in one order.
  void hold_default_stream() const {
    if (!is_capturing(exec.stream()) && !are_implicitly_ordered(exec.stream(), default_stream)) {
      thrand::fork(exec.stream(), default_stream);
    }
  }

  friend THRAND_HOST_DEVICE native_stream get_stream(vector_policy& policy) {
    return get_stream(policy.exec);
  }

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  friend THRAND_HOST_DEVICE cudaError_t
  synchronize_stream_optional([[maybe_unused]] vector_policy& policy) {
#ifndef __CUDA_ARCH__
    policy.hold_default_stream();
#endif
    return cudaSuccess;
  }

  friend THRAND_HOST_DEVICE bool must_perform_optional_stream_synchronization(
      vector_policy& /*policy*/) {
    return false;
  }
#endif

  template <class T>
  friend auto get_temporary_buffer(vector_policy& policy, std::ptrdiff_t n) {
    return get_temporary_buffer<T>(policy.exec, n);
  }

  template <class Pointer>
  friend void return_temporary_buffer(vector_policy& policy, Pointer data, std::ptrdiff_t n) {
    return_temporary_buffer(policy.exec, data, n);
  }

  exec_policy exec;
  native_stream default_stream;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
