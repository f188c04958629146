#pragma once

#include <thrand/detail/attributes.hpp>

#include <cstdint>
#include <cuda/std/array>

namespace thrand::detail {

// Hands out a packet one value at a time. It shifts rather than indexes, to stay in registers.
template <class T, int Size>
class packet_queue {
 public:
  [[nodiscard]] THRAND_INLINE constexpr bool empty() const { return left_ == 0; }
  [[nodiscard]] THRAND_INLINE constexpr std::uint64_t refills() const { return refills_; }

  THRAND_INLINE constexpr void refill(const cuda::std::array<T, Size>& values) {
    values_ = values;
    left_ = Size;
    ++refills_;
  }

  THRAND_INLINE constexpr T pop() {
    const T first = values_[0];
    THRAND_UNROLL
    for (int i = 1; i < Size; ++i) values_[i - 1] = values_[i];
    --left_;
    return first;
  }

 private:
  cuda::std::array<T, Size> values_{};
  int left_ = 0;
  std::uint64_t refills_ = 0;
};

}  // namespace thrand::detail
