// Reads some of an item's values, in an order that is known beforehand. An order has `size()`,
// `order(k)`, and an `end()` that is above every index. `read(k, i)` is value i, which is number k
// of the order, and `read.prepare(k, count)` comes before each run of up to 32 reads.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>

namespace thrand::detail {

template <class Values>
struct plain_reader {
  // Whether a read takes so little code that loops over it should be unrolled.
  static constexpr bool is_quick = false;

  Values values;

  THRAND_DETAIL_INLINE void prepare(std::uint32_t /*k*/, std::uint32_t /*count*/) {}
  THRAND_DETAIL_INLINE auto operator()(std::uint32_t /*k*/, std::int64_t i) const {
    return values[i];
  }
};

// Calls use(read). A kind of item that gains from knowing the order overloads this.
THRAND_DETAIL_ANY_SPACE
template <class Values, class Order, class Use>
THRAND_DETAIL_INLINE void with_reader(const Values& values, const Order& /*order*/,
                                      const Use& use) {
  plain_reader<Values> read{values};
  use(read);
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

  // Calls f with each.
  THRAND_DETAIL_ANY_SPACE
  template <class Read, class F>
  THRAND_DETAIL_INLINE void for_each(Read& read, F& f) const {
    if constexpr (Read::is_quick) {
      THRAND_DETAIL_NO_UNROLL
      for (std::uint32_t k = 0; k < size();) {
        read.prepare(k, 32);
        const std::uint32_t last = min_of(k + 32, size());
#ifdef __CUDA_ARCH__
#pragma unroll 4
#endif
        for (; k < last; ++k) f(read(k, first + k));
      }
    } else {
      THRAND_DETAIL_NO_UNROLL
      for (std::int64_t k = 0; k < count; ++k) f(read(0, first + k));
    }
  }
};

}  // namespace thrand::detail
