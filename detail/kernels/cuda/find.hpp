// Searches on the GPU, as reductions over ever longer windows, so that an early match ends one
// soon.
#pragma once

#include <thrand/detail/kernels/cuda/reduce.hpp>

#include <cstdint>
#include <cuda/functional>

namespace thrand::detail {

struct position_if_true {
  static constexpr std::uint32_t none = ~0U;

  template <class Mode>
  THRAND_DETAIL_INLINE std::uint32_t apply(bool holds, std::uint32_t position) {
    return holds ? position : none;
  }
};

template <gpu_policy Policy, class Source>
std::int64_t find_on(Policy& policy, const Source& source, std::int64_t n) {
  constexpr std::int64_t longest = std::int64_t{1} << 30;
  // The first takes about as long as its launch does.
  std::int64_t window = Source::is_costly ? 1 << 18 : 1 << 22;
  for (std::int64_t first = 0; first < n; window = min_of(16 * window, longest)) {
    const std::int64_t size = min_of(window, n - first);
    const auto matches = detail::map(position_if_true{}, later_source<Source>{source, first},
                                     position_source<std::uint32_t>{});
    const std::uint32_t found =
        reduce_on(policy, matches, size, std::uint32_t{position_if_true::none},
                  cuda::minimum<std::uint32_t>{});
    if (found != position_if_true::none) return first + found;
    first += size;
  }
  return n;
}

}  // namespace thrand::detail
