// The Thrust calls that keep CUB's kernels on the GPU, and get their packets from cub_loads.hpp.
// These overloads only order them with other streams.
#pragma once

#include <thrand/detail/iterators/in_order.hpp>

namespace thrand::detail::overloads {

// With the policy's base, the lookup finds Thrust's own.
#define THRAND_DETAIL_LEAVE_TO_CUB(name)                                                        \
  THRAND_DETAIL_ANY_SPACE                                                                       \
  template <gpu_policy P, class It, class... Rest>                                              \
    requires(is_random<It> || ... || is_random<Rest>)                                           \
  THRAND_HOST_DEVICE auto name(P& policy, It first, It last, Rest... rest) {                    \
    in_order order{policy};                                                                     \
    order.reads(first, rest...);                                                                \
    return name(static_cast<thrust::cuda::execution_policy<P>&>(policy), first, last, rest...); \
  }

THRAND_DETAIL_LEAVE_TO_CUB(adjacent_difference)
THRAND_DETAIL_LEAVE_TO_CUB(exclusive_scan_by_key)
THRAND_DETAIL_LEAVE_TO_CUB(inclusive_scan_by_key)
THRAND_DETAIL_LEAVE_TO_CUB(partition)
THRAND_DETAIL_LEAVE_TO_CUB(partition_copy)
THRAND_DETAIL_LEAVE_TO_CUB(reduce_by_key)
THRAND_DETAIL_LEAVE_TO_CUB(stable_partition)
THRAND_DETAIL_LEAVE_TO_CUB(stable_partition_copy)
THRAND_DETAIL_LEAVE_TO_CUB(unique_by_key_copy)
THRAND_DETAIL_LEAVE_TO_CUB(unique_copy)

#undef THRAND_DETAIL_LEAVE_TO_CUB

}  // namespace thrand::detail::overloads
