#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// With n degrees of freedom: the values of gamma{n / 2, 2}.
template <detail::real T = float>
class chi_squared : public sampler_base<chi_squared<T>, T> {
 public:
  THRAND_DETAIL_INLINE chi_squared() : chi_squared{1} {}

  THRAND_DETAIL_INLINE explicit chi_squared(T n)
      : chi_squared::sampler_base{problem(n)}, n_{n}, half_{detail::mul(n, T{0.5})} {}

  THRAND_DETAIL_INLINE static const char* problem(T n) {
    return detail::is_positive(n) ? nullptr : "thrand::chi_squared: n" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return n_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    return detail::keep_positive((half_(generator) * 2).value());
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<chi_squared, 3>{*this, half_.words()});
  }

 private:
  T n_;
  detail::standard_gamma<T> half_;
};

template <class... Number>
chi_squared(Number...) -> chi_squared<detail::real_among<Number...>>;

}  // namespace thrand
