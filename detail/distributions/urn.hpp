#pragma once

#include <thrand/distributions/hypergeometric.hpp>

namespace thrand::detail {

// What is left of a multivariate hypergeometric draw, after some of its colors.
struct urn {
  std::int64_t items, draws;

  // The sum, or -1 if it or either part is no count.
  template <integer Size>
  THRAND_DETAIL_INLINE static std::int64_t joined(std::int64_t total, Size more) {
    if (total < 0 || !is_count(more)) return -1;
    total += static_cast<std::int64_t>(more);
    return is_count(total) ? total : -1;
  }

  // How many are drawn of the next color, which has that many items.
  template <class Generator>
  THRAND_DETAIL_INLINE std::int64_t take(std::int64_t size, Generator& generator) {
    items -= size;
    std::int64_t count = items == 0 ? draws : 0;
    if (items != 0 && size != 0 && draws != 0) {
      count = hypergeometric<std::int64_t>{size, items, draws}.sample(generator);
    }
    draws -= count;
    return count;
  }
};

}  // namespace thrand::detail
