#pragma once

#include <thrand/detail/sampling/standard_gamma.hpp>
#include <thrand/detail/support.hpp>

namespace thrand {

// chi_squared{m} / m over chi_squared{n} / n.
template <detail::real T = float>
class fisher_f : public sampler_base<fisher_f<T>, T> {
 public:
  THRAND_INLINE fisher_f() : fisher_f{1} {}

  THRAND_INLINE explicit fisher_f(T m, T n = 1)
      : fisher_f::sampler_base{problem(m, n)},
        m_{m},
        n_{n},
        above_{detail::mul(m, T{0.5})},
        below_{detail::mul(n, T{0.5})} {}

  THRAND_INLINE static const char* problem(T m, T n = 1) {
    if (detail::is_positive(m) && detail::is_positive(n)) return nullptr;
    return "thrand::fisher_f: m and n" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_INLINE T m() const { return m_; }
  [[nodiscard]] THRAND_INLINE T n() const { return n_; }

  template <class Generator>
  THRAND_INLINE T sample(Generator& generator) const {
    const auto above = above_(generator) / m_;
    const auto below = below_(generator) / n_;
    return detail::keep_positive((above / below).value());
  }

 private:
  T m_, n_;
  detail::standard_gamma<T> above_, below_;
};

template <class... Number>
fisher_f(Number...) -> fisher_f<detail::real_among<Number...>>;

}  // namespace thrand
