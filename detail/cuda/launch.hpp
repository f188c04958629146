#pragma once

#include <thrand/detail/cuda/check.hpp>
#include <thrand/detail/cuda/tuning.hpp>

#include <thrust/system/cuda/detail/util.h>

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace thrand::detail {

// Unlike <<<>>>, this returns the launch's own status, not one left over from an earlier call.
template <class Policy, class... Parameter>
void launch(Policy& policy, void (*kernel)(Parameter...), std::int64_t blocks,
            std::type_identity_t<Parameter>... arguments) {
  if (blocks > std::numeric_limits<int>::max()) {
    throw std::length_error{"thrand: the range is too long for one kernel"};
  }
  void* addresses[] = {static_cast<void*>(&arguments)...};
  check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), static_cast<unsigned>(blocks),
                         block_threads, addresses, 0, thrust::cuda_cub::stream(policy)),
        "launch a kernel");
}

}  // namespace thrand::detail
