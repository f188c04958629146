#pragma once

namespace thrand::detail {

// The CPU computes so many elements at a time, which fit its first cache.
inline constexpr int batch_size = 1024;

}  // namespace thrand::detail
