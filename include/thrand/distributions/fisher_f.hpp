#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// chi_squared{m} / m over chi_squared{n} / n.
template <detail::real T = float>
class fisher_f : public sampler_base<fisher_f<T>, T> {
 public:
  THRAND_DETAIL_INLINE fisher_f() : fisher_f{1} {}

  THRAND_DETAIL_INLINE explicit fisher_f(T m, T n = 1)
      : fisher_f::sampler_base{problem(m, n)},
        m_{m},
        n_{n},
        above_{detail::mul(m, T{0.5})},
        below_{detail::mul(n, T{0.5})} {}

  THRAND_DETAIL_INLINE static const char* problem(T m, T n = 1) {
    if (detail::is_positive_or_infinite(m) && detail::is_positive_or_infinite(n)) return nullptr;
    return "thrand::fisher_f: m and n" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T m() const { return m_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return n_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    const auto above = per_degree(above_, m_, generator);
    const auto below = per_degree(below_, n_, generator);
    return detail::keep_positive((above / below).value());
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<fisher_f, 6>{*this, above_.words() + below_.words()});
  }

 private:
  THRAND_DETAIL_ANY_SPACE
  template <class Generator, class V = detail::drawn<T, Generator>>
  THRAND_DETAIL_INLINE static detail::wide_real<V> per_degree(
      const detail::standard_gamma<T>& of_half, T degrees, Generator& generator) {
    if (detail::is_plus_infinity(degrees)) return {V{T{0.5}}, V{0}};
    return of_half(generator) / degrees;
  }

  T m_, n_;
  detail::standard_gamma<T> above_, below_;
};

template <class... Number>
fisher_f(Number...) -> fisher_f<detail::real_among<Number...>>;

}  // namespace thrand
