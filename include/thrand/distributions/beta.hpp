#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// X / (X + Y), for gammas of shapes a and b. It is neither 0 nor 1.
template <detail::real T = float>
class beta : public sampler_base<beta<T>, T> {
 public:
  THRAND_DETAIL_INLINE beta() : beta{1, 1} {}

  THRAND_DETAIL_INLINE beta(T a, T b)
      : beta::sampler_base{problem(a, b)}, a_{a}, b_{b}, x_{a}, y_{b} {}

  THRAND_DETAIL_INLINE static const char* problem(T a, T b) {
    if (detail::is_positive(a) && detail::is_positive(b)) return nullptr;
    return "thrand::beta: a and b" THRAND_DETAIL_POSITIVE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return a_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T b() const { return b_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    using detail::add, detail::blend, detail::div, detail::min_of, detail::sub;
    using V = detail::drawn<T, Generator>;
    const auto x = x_(generator);
    const V odds = (y_(generator) / x).value();
    // The smaller share is the precise one.
    const V share = div(min_of(odds, V{1}), add(odds, V{1}));
    return detail::keep_inside_unit(blend(odds < V{1}, sub(V{1}, share), share));
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<beta, 6>{*this, x_.words() + y_.words()});
  }

 private:
  T a_, b_;
  detail::standard_gamma<T> x_, y_;
};

template <class... Number>
beta(Number...) -> beta<detail::real_among<Number...>>;

}  // namespace thrand
