#pragma once

#include <thrand/detail/distributions/noncentral_square.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// noncentral_chi_squared{m, noncentrality} / m over chi_squared{n} / n.
template <detail::real T = float>
class noncentral_f : public sampler_base<noncentral_f<T>, T> {
 public:
  THRAND_DETAIL_INLINE noncentral_f() : noncentral_f{1, 1, 0} {}

  THRAND_DETAIL_INLINE noncentral_f(T m, T n, T noncentrality)
      : noncentral_f::sampler_base{problem(m, n, noncentrality)},
        n_{n},
        above_{m, noncentrality},
        below_{detail::mul(n, T{0.5})} {}

  THRAND_DETAIL_INLINE static const char* problem(T m, T n, T noncentrality) {
    if (!detail::is_positive(m)) return "thrand::noncentral_f: m" THRAND_DETAIL_POSITIVE;
    if (!detail::is_positive_or_infinite(n))
      return "thrand::noncentral_f: n" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
    if (detail::is_noncentrality(noncentrality, m)) return nullptr;
    return "thrand::noncentral_f: " THRAND_DETAIL_NONCENTRALITY;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T m() const { return above_.degrees(); }
  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return n_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T noncentrality() const { return above_.noncentrality(); }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    auto ratio = above_(generator) / m();
    if (!detail::is_plus_infinity(n_)) ratio = ratio / (below_(generator) * 2 / n_);
    return detail::keep_positive(ratio.value());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return !above_.is_mixed(); }
  THRAND_DETAIL_INLINE void assume_usual() { above_.assume_not_mixed(); }

 private:
  T n_;
  detail::noncentral_square<T> above_;
  detail::standard_gamma<T> below_;
};

template <class... Number>
noncentral_f(Number...) -> noncentral_f<detail::real_among<Number...>>;

}  // namespace thrand
