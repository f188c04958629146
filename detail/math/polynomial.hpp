#pragma once

#include <thrand/detail/math/scalar.hpp>
#include <thrand/detail/math/tables/coefficients.hpp>

namespace thrand::detail {

#ifdef __CUDACC__
// A GPU loads a double from here in fewer instructions than it builds one from a literal.
template <std::uint64_t Bits>
static __constant__ std::uint64_t in_constant_memory = Bits;
#endif

// Horner's rule with one fma a term, from `Coefficients[First]` up.
THRAND_DETAIL_ANY_SPACE
template <const auto& Coefficients, int First = 0, class V>
THRAND_DETAIL_INLINE V polynomial(const V& x) {
  constexpr auto literal = Coefficients[First];
  auto term = literal;
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(V) == 8)
    term = from_bits(in_constant_memory<__builtin_bit_cast(std::uint64_t, literal)>);
#endif
  if constexpr (First + 1 == std::extent_v<std::remove_reference_t<decltype(Coefficients)>>) {
    return V{term};
  } else {
    return fma(polynomial<Coefficients, First + 1>(x), x, V{term});
  }
}

}  // namespace thrand::detail
