#pragma once

#include <thrand/detail/math/round_down.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// The density rises in a line from `left` to `mode`, and falls to `right`. By inversion.
template <detail::real T = float>
class triangular : public distribution_base<triangular<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;

  THRAND_DETAIL_INLINE triangular() : triangular{0, 0.5, 1} {}

  THRAND_DETAIL_INLINE triangular(T left, T mode, T right)
      : left_{left},
        mode_{mode},
        right_{right},
        width_{detail::nan_if(problem(left, mode, right), detail::sub(right, left))},
        rising_{detail::div(detail::sub(mode, left), width_)},
        falling_{detail::div(detail::sub(right, mode), width_)} {}

  THRAND_DETAIL_INLINE static const char* problem(T left, T mode, T right) {
    if (!detail::is_location(left) || !detail::is_location(right)) {
      return "thrand::triangular: left and right" THRAND_DETAIL_LOCATION;
    }
    if (left >= right) return "thrand::triangular: left must be below right";
    if (detail::is_within(mode, left, right)) return nullptr;
    return "thrand::triangular: mode must be from left to right";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T left() const { return left_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T mode() const { return mode_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T right() const { return right_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    const T t = detail::from_nearer_end(word);
    const T x = t > 0 ? detail::fma(width_, inward(t, rising_, falling_), left_)
                      : detail::fma(-width_, inward(-t, falling_, rising_), right_);
    return detail::clamp(x, left_, right_);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  // The quantile u, as a share of the width, from the end whose slope takes the share `near`.
  THRAND_DETAIL_INLINE static T inward(T u, T near, T far) {
    using detail::add, detail::div, detail::fma, detail::mul, detail::sqrt;
    if (u < near) return sqrt(mul(u, near));
    // 1 - sqrt(far (1 - u)), without the cancellation.
    return div(fma(far, u, near), add(sqrt(fma(-far, u, far)), T{1}));
  }

  T left_, mode_, right_;
  T width_, rising_, falling_;
};

template <class... Number>
triangular(Number...) -> triangular<detail::real_among<Number...>>;

}  // namespace thrand
