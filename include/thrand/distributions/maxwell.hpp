#pragma once

#include <thrand/detail/distributions/variates.hpp>

namespace thrand {

/// The length of three normals with deviation `scale`. Two of their squares make an exponential.
template <detail::real T = float>
class maxwell : public sampler_base<maxwell<T>, T> {
 public:
  maxwell() = default;

  THRAND_DETAIL_INLINE explicit maxwell(T scale)
      : maxwell::sampler_base{problem(scale)}, scale_{scale} {}

  THRAND_DETAIL_INLINE static const char* problem(T scale) {
    return detail::is_scale(scale) ? nullptr : "thrand::maxwell: scale" THRAND_DETAIL_SCALE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T scale() const { return scale_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Generator>
  THRAND_DETAIL_INLINE auto sample(Generator& generator) const {
    using detail::add, detail::fma, detail::mul, detail::sqrt;
    using V = detail::drawn<T, Generator>;
    const V z = detail::next_normal<T>(generator);
    const V e = detail::next_exponential<T>(generator);
    return mul(sqrt(fma(z, z, add(e, e))), V{scale_});
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    f(detail::sample_try<maxwell, 2>{*this, 2});
  }

 private:
  T scale_ = 1;
};

template <class... Number>
maxwell(Number...) -> maxwell<detail::real_among<Number...>>;

}  // namespace thrand
