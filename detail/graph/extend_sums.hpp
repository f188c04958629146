#pragma once

#include <thrand/detail/graph/host/extend_sums.hpp>

#ifdef __CUDACC__
#include <thrand/detail/graph/cuda/extend_sums.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

// In stream order, appends growth.element(i) for each i of growth.range(), of which there are at
// most `most`. Then calls growth.finish(the sum of all).
template <known_policy Policy, class T, class Growth>
void extend(Policy& policy, const growing_sums<T>& sums, const Growth& growth, std::int64_t most) {
  extend_on(policy, sums, growth, most);
}

}  // namespace thrand::detail
