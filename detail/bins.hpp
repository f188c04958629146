// From an element to its bin in a histogram.
#pragma once

#include <thrand/detail/integer.hpp>
#include <thrand/detail/math/scalar.hpp>
#include <thrand/detail/require.hpp>

#include <cmath>
#include <cstdint>
#include <limits>

namespace thrand::detail {

// None, unless one is given.
struct bin {
  std::uint32_t index = ~0U;
};

// Each integer from 0 has its own.
struct bins_by_value {
  std::uint32_t bins;

  template <class X>
  THRAND_INLINE bin operator()(X x) const {
    return static_cast<std::uint64_t>(x) < bins ? bin{static_cast<std::uint32_t>(x)} : bin{};
  }
};

template <real T>
class even_bins {
 public:
  even_bins(std::uint32_t bins, double lower, double upper)
      : last_{bins - 1}, lower_{static_cast<T>(lower)}, upper_{static_cast<T>(upper)} {
    require(lower_ < upper_, "thrand::histogram: lower must be below upper");
    const T width = sub(upper_, lower_);
    scale_ = static_cast<T>(div<double>(bins, width));
    // Rounded up, so that an element on an edge is in the bin above it.
    if (fma<double>(scale_, width, -static_cast<double>(bins)) < 0) {
      scale_ = std::nextafter(scale_, std::numeric_limits<T>::infinity());
    }
    require(is_finite(width) && std::isnormal(scale_),
            "thrand::histogram: the width of a bin is not finite, or too near zero");
  }

  template <class X>
  THRAND_INLINE bin operator()(const X& element) const {
    const auto x = static_cast<T>(element);
    const bool inside = x >= lower_ && x < upper_;
#ifndef __CUDA_ARCH__
    // A GPU's conversion is defined for any number, and needs no branch before it.
    if (!inside) return {};
#endif
    const bin found{min_of(static_cast<std::uint32_t>(mul(sub(x, lower_), scale_)), last_)};
    return inside ? found : bin{};
  }

 private:
  std::uint32_t last_;
  T lower_, upper_;
  T scale_ = 0;
};

}  // namespace thrand::detail
