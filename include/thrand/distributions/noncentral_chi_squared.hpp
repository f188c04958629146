#pragma once

#include <thrand/detail/distributions/noncentral_square.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// The sum of the squares of `df` normals whose squared means add up to `noncentrality`. The method
/// is in noncentral_square.hpp.
template <detail::real T = float>
class noncentral_chi_squared : public sampler_base<noncentral_chi_squared<T>, T> {
 public:
  THRAND_DETAIL_INLINE noncentral_chi_squared() : noncentral_chi_squared{1, 0} {}

  THRAND_DETAIL_INLINE noncentral_chi_squared(T df, T noncentrality)
      : noncentral_chi_squared::sampler_base{problem(df, noncentrality)},
        square_{df, noncentrality} {}

  THRAND_DETAIL_INLINE static const char* problem(T df, T noncentrality) {
    if (!detail::is_positive(df))
      return "thrand::noncentral_chi_squared: df" THRAND_DETAIL_POSITIVE;
    if (detail::is_noncentrality(noncentrality, df)) return nullptr;
    return "thrand::noncentral_chi_squared: " THRAND_DETAIL_NONCENTRALITY;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T df() const { return square_.degrees(); }
  [[nodiscard]] THRAND_DETAIL_INLINE T noncentrality() const { return square_.noncentrality(); }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    return detail::keep_positive(square_(generator).value());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return !square_.is_mixed(); }
  THRAND_DETAIL_INLINE void assume_usual() { square_.assume_not_mixed(); }

 private:
  detail::noncentral_square<T> square_;
};

template <class... Number>
noncentral_chi_squared(Number...) -> noncentral_chi_squared<detail::real_among<Number...>>;

}  // namespace thrand
