// Keeps values that round, overflow or underflow inside their distribution's support.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cuda/std/limits>

namespace thrand::detail {

// Subnormal numbers are left out, since some builds flush them to zero.
THRAND_DETAIL_ANY_SPACE
template <class V, class T = scalar_t<V>>
THRAND_DETAIL_INLINE V keep_positive(V x) {
  return clamp(x, cuda::std::numeric_limits<T>::min(), cuda::std::numeric_limits<T>::max());
}

// The same, for a family that is all zeros at some limit of its parameters.
template <real T>
class positive_or_zero {
 public:
  positive_or_zero() = default;
  THRAND_DETAIL_INLINE explicit positive_or_zero(bool zero) : most_{zero ? 0 : limits::max()} {}

  [[nodiscard]] THRAND_DETAIL_INLINE T keep(T x) const {
    const T raised = x < limits::min() ? limits::min() : x;
    return raised > fence(most_) ? most_ : raised;
  }

  template <in_lanes V>
  [[nodiscard]] THRAND_DETAIL_LANES V keep(const V& x) const {
    return clamp(x, limits::min(), most_);
  }

 private:
  using limits = cuda::std::numeric_limits<T>;

  T most_ = limits::max();
};

THRAND_DETAIL_ANY_SPACE
template <class V, class T = scalar_t<V>>
THRAND_DETAIL_INLINE V keep_inside_unit(V x) {
  using limits = cuda::std::numeric_limits<T>;
  return clamp(x, limits::min(), 1 - limits::epsilon() / 2);
}

// The whole part of x, which is not negative, or the greatest T. The limits in count_limits.hpp
// make the second rare.
template <integer T>
THRAND_DETAIL_INLINE T saturate(double x) {
  constexpr T most = cuda::std::numeric_limits<T>::max();
#ifdef __CUDA_ARCH__
  // The conversion saturates.
  if constexpr (sizeof(T) <= 4)
    return static_cast<T>(min_of<std::uint32_t>(__double2uint_rz(x), most));
#endif
  return x < static_cast<double>(most) ? static_cast<T>(x) : most;
}

template <integer T>
THRAND_DETAIL_INLINE T saturate(std::int64_t count) {
  constexpr std::uint64_t most = cuda::std::numeric_limits<T>::max();
  return static_cast<T>(min_of(static_cast<std::uint64_t>(count), most));
}

}  // namespace thrand::detail
