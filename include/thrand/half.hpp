#pragma once

#include <thrand/detail/math/half_format.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's own types
struct __half;
struct __nv_bfloat16;

namespace thrand::detail {

template <class T>
inline constexpr int cuda_exponent_bits =
    std::same_as<T, __half> ? 5 : (std::same_as<T, __nv_bfloat16> ? 8 : 0);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

// One of CUDA's 16-bit floats, in a build that turns off its conversions from and to float.
// PyTorch's extensions do, by __CUDA_NO_HALF_CONVERSIONS__ and __CUDA_NO_BFLOAT16_CONVERSIONS__.
template <class T>
concept bare_cuda_half = cuda_exponent_bits<T> != 0 && !std::is_constructible_v<T, float>;

}  // namespace thrand::detail

namespace thrand {

/// Storage for a 16-bit float, with no need for the CUDA toolkit. Arithmetic goes through float,
/// and so does the exact conversion to and from CUDA's types: `__half{x}`, or assignment to one.
template <int ExponentBits>
class basic_half {
 public:
  basic_half() = default;

  /// Rounds to nearest, ties to even.
  THRAND_DETAIL_INLINE basic_half(float x) : bits_{format::template narrow<false>(x)} {}

  template <detail::bare_cuda_half T>
  THRAND_DETAIL_INLINE explicit basic_half(const T& x) {
    std::uint16_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    *this = from(basic_half<detail::cuda_exponent_bits<T>>::from_bits(bits));
  }

  /// The greatest value that is not above x.
  THRAND_DETAIL_INLINE static basic_half round_down(float x) {
    return from_bits(format::template narrow<true>(x));
  }

  THRAND_DETAIL_INLINE static constexpr basic_half from_bits(std::uint16_t bits) {
    basic_half x{};
    x.bits_ = bits;
    return x;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint16_t bits() const { return bits_; }

  THRAND_DETAIL_INLINE operator float() const { return format::widen(bits_); }

  template <detail::bare_cuda_half T>
  THRAND_DETAIL_INLINE operator T() const {
    const std::uint16_t bits = basic_half<detail::cuda_exponent_bits<T>>::from(*this).bits();
    T x;
    memcpy(static_cast<void*>(&x), &bits, sizeof bits);
    return x;
  }

 private:
  template <int>
  friend class basic_half;

  using format = detail::half_format<ExponentBits>;

  template <int Other>
  THRAND_DETAIL_INLINE static basic_half from(basic_half<Other> x) {
    return Other == ExponentBits ? from_bits(x.bits()) : basic_half{static_cast<float>(x)};
  }

  std::uint16_t bits_;
};

using half = basic_half<5>;  ///< IEEE 754 binary16
using bfloat16 = basic_half<8>;

}  // namespace thrand
