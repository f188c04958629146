// Reads some of an item's values, in an order that is known beforehand. `read(k, i)` is value i,
// which is number k of that order. An order has `size()`, `order(k)`, and an `end()` that is above
// every index. A kind of item that gains from knowing it overloads `reader_of`.
#pragma once

#include <thrand/detail/base/require.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Values>
struct plain_reader {
  Values values;

  THRAND_DETAIL_INLINE auto operator()(std::uint32_t /*k*/, std::int64_t i) const {
    return values[i];
  }
};

template <class Values, class Order>
THRAND_DETAIL_INLINE plain_reader<Values> reader_of(const Values& values, const Order& /*order*/) {
  return {values};
}

// The index after n more values of an item that has `size`. It is a fault if there are fewer.
THRAND_DETAIL_INLINE std::int64_t skip_within(std::int64_t size, std::int64_t index, std::int64_t n,
                                              const char* message) {
  const bool fits = n >= 0 && n <= size - index;
  require(fits, message);
  return fits ? index + n : size;
}

// So many values in a row.
struct consecutive {
  std::int64_t first, count;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t end() const {
    return static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(count);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t size() const {
    return static_cast<std::uint32_t>(count);
  }
  THRAND_DETAIL_INLINE std::uint32_t operator()(std::uint32_t k) const {
    return static_cast<std::uint32_t>(first) + k;
  }
};

}  // namespace thrand::detail
