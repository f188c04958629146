#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>

namespace thrand {

/// A normal over the root of chi_squared{n} / n. For an infinite n that root is 1.
template <detail::real T = float>
class student_t : public sampler_base<student_t<T>, T> {
 public:
  THRAND_DETAIL_INLINE student_t() : student_t{1} {}

  THRAND_DETAIL_INLINE explicit student_t(T n)
      : student_t::sampler_base{problem(n)}, shape_{detail::mul(n, T{0.5})}, gamma_{shape_} {}

  THRAND_DETAIL_INLINE static const char* problem(T n) {
    if (detail::is_positive_or_infinite(n)) return nullptr;
    return "thrand::student_t: n" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return 2 * shape_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    using detail::clamp, detail::div, detail::mul, detail::sqrt;
    using V = detail::drawn<T, Generator>;
    constexpr T most = cuda::std::numeric_limits<T>::max();
    const V z = detail::next_normal<T>(generator);
    if (detail::is_plus_infinity(shape_)) return z;  // NOLINT(performance-no-automatic-move)
    const auto g = gamma_(generator);
    const detail::wide_real<V> root{sqrt(div(V{shape_}, g.factor)), mul(g.exponent, V{T{-0.5}})};
    return clamp((root * z).value(), -most, most);
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<student_t, 4>{*this, 1 + gamma_.words()});
  }

 private:
  T shape_;
  detail::standard_gamma<T> gamma_;
};

template <class... Number>
student_t(Number...) -> student_t<detail::real_among<Number...>>;

}  // namespace thrand
