#pragma once

#include <thrand/detail/math/coefficients.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <type_traits>

namespace thrand::detail {

// Horner's rule with one fma a term, from `Coefficients[First]` up.
THRAND_ANY_SPACE
template <const auto& Coefficients, int First = 0, class V>
THRAND_INLINE V polynomial(const V& x) {
  constexpr auto term = Coefficients[First];
  if constexpr (First + 1 == std::extent_v<std::remove_reference_t<decltype(Coefficients)>>) {
    return V{term};
  } else {
    return fma(polynomial<Coefficients, First + 1>(x), x, V{term});
  }
}

}  // namespace thrand::detail
