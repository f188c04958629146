#pragma once

#include <thrand/detail/math/polynomial.hpp>
#include <thrand/detail/math/table.hpp>
#include <thrand/detail/math/tables/sincos_table.hpp>

namespace thrand::detail {

template <class V>
struct sin_and_cos {
  V sin, cos;
};

// Sine and cosine of pi (k + d) / 128, for k below 256 and |d| up to 1/2, by the angle-sum
// formulas.
THRAND_DETAIL_ANY_SPACE
template <class Word, class V>
THRAND_DETAIL_INLINE sin_and_cos<V> sincos_of_steps(const Word& k, const V& d) {
  using T = scalar_t<V>;
  const auto row = look_up<sincos_table>(k);
  const V& sin_k = row.column[0];
  const V& cos_k = row.column[1];
  const V square = mul(d, d);
  const V sin_d = mul(d, polynomial<coefficients<T>::sin>(square));
  const V cos_d_less_1 = mul(square, polynomial<coefficients<T>::cos>(square));
  return {fma(cos_k, sin_d, fma(sin_k, cos_d_less_1, sin_k)),
          fma(-sin_k, sin_d, fma(cos_k, cos_d_less_1, cos_k))};
}

// Sine and cosine of pi x, for |x| below 2^55.
template <real T>
THRAND_DETAIL_INLINE sin_and_cos<T> sincospi_of_moderate(T x) {
  const T steps = mul(x, T{128});
  const T k = std::rint(steps);
  const auto row = static_cast<typename float_format<T>::bits>(static_cast<std::int64_t>(k) & 255);
  return sincos_of_steps(row, sub(steps, k));
}

}  // namespace thrand::detail
