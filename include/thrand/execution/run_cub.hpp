#pragma once

#include <thrand/detail/runtime/cuda/check.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/execution/exec_policy.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct run_cub_function {
  template <std::invocable<void*&, std::size_t&, cudaStream_t> Call>
  void operator()(exec_policy exec, Call call) const {
    const detail::trace_range range{"run_cub"};
    void* memory = nullptr;
    std::size_t bytes = 0;
    detail::check(call(memory, bytes, exec.stream().get()), "size a CUB call's scratch memory");
    // With a null pointer, the second call would only ask again.
    const detail::scratch<char, exec_policy> scratch{
        exec, static_cast<std::int64_t>(std::max<std::size_t>(bytes, 1))};
    memory = scratch.data();
    detail::check(call(memory, bytes, exec.stream().get()), "run a CUB call");
  }
};

/// Runs both phases of a CUB call on a policy's stream and resource, and does not wait:
/// @code
/// run_cub(exec, [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
///   return cub::DeviceReduce::Sum(scratch, bytes, in, out, n, stream);
/// });
/// @endcode
inline constexpr run_cub_function run_cub;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
