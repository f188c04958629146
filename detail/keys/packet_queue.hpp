#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cuda/std/array>

namespace thrand::detail {

// Hands out a packet one value at a time.
template <class T, int Size>
class packet_queue {
 public:
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr bool empty() const { return left_ == 0; }

  THRAND_DETAIL_INLINE constexpr void refill(const cuda::std::array<T, Size>& values) {
    values_ = values;
    left_ = Size;
  }

  THRAND_DETAIL_INLINE constexpr T pop() {
#ifdef __CUDA_ARCH__
    // Indexing would move the values out of registers.
    const T first = values_[0];
    THRAND_DETAIL_UNROLL
    for (int i = 1; i < Size; ++i) values_[i - 1] = values_[i];
    --left_;
    return first;
#else
    return values_[Size - left_--];
#endif
  }

 private:
  cuda::std::array<T, Size> values_{};
  int left_ = 0;
};

}  // namespace thrand::detail
