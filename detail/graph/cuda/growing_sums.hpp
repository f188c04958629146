// Running sums over a list that grows by amounts that only the device knows. A full scan would need
// the length on the host, cleared scratch memory and a look-back, which for short lists is most of
// its time. Here each tile keeps its own sums, and a reader adds that of the tiles before.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstdint>

namespace thrand::detail {

// T{} is zero, and + is associative.
template <class T>
struct growing_sums {
  static constexpr std::uint32_t tile = 256;

  T* in_tile;
  T* before_tile;  // one more than there are whole tiles
  std::uint32_t* tiles_done;

  THRAND_DETAIL_INLINE void clear() const {
    before_tile[0] = T{};
    *tiles_done = 0;
  }

  // The sum of the first n elements.
  [[nodiscard]] THRAND_DETAIL_INLINE T before(std::uint32_t n) const {
    return before_tile[n / tile] + own_part(n);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T own_part(std::uint32_t n) const {
    return n % tile != 0 ? in_tile[n - 1] : T{};
  }
};

}  // namespace thrand::detail
