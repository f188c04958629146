#pragma once

#include <thrand/views/view.hpp>

#include <thrust/iterator/counting_iterator.h>

#include <cstdint>

namespace thrand::views {

/// 0 to n - 1, as std::int64_t.
[[nodiscard]] inline auto iota(std::int64_t n) {
  return view{thrust::counting_iterator<std::int64_t>{0}, n};
}

}  // namespace thrand::views
