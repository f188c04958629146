#pragma once

#include <thrand/detail/distributions/count_sampler.hpp>

namespace thrand {

/// The successes in t trials of probability p. The methods are in count_sampler.hpp.
template <detail::integer T = int>
class binomial : public sampler_base<binomial<T>, T> {
 public:
  using shortcuts = detail::count_shortcuts<binomial>;

  THRAND_DETAIL_INLINE binomial() : binomial{1} {}

  template <detail::integer N>
  THRAND_DETAIL_INLINE explicit binomial(N t, double p = 0.5)
      : binomial::sampler_base{problem(t, p)},
        t_{static_cast<T>(t)},
        p_{p},
        rarer_{{static_cast<double>(t), p > 0.5 ? detail::sub(1., p) : p}} {}

  template <detail::integer N>
  THRAND_DETAIL_INLINE static const char* problem(N t, double p = 0.5) {
    if (!detail::is_count(t)) return "thrand::binomial: the number of trials" THRAND_DETAIL_COUNT;
    if (!detail::fits<T>(t))
      return "thrand::binomial: the number of trials must fit the result type";
    return detail::is_within(p, 0, 1) ? nullptr : "thrand::binomial: p must be from 0 to 1";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T t() const { return t_; }
  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    return of_count(rarer_(generator));
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    rarer_.with_try(f, [*this](std::int64_t k) { return of_count(k); });
  }

 private:
  friend class detail::guided_count<binomial>;
  friend class detail::tabulated_count<binomial>;

  [[nodiscard]] THRAND_DETAIL_INLINE const auto& counts() const { return rarer_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T of_count(std::int64_t k) const {
    return static_cast<T>(p_ > 0.5 ? static_cast<std::int64_t>(t_) - k : k);
  }

  T t_;
  double p_;
  detail::binomial_sampler rarer_;  // counts successes or failures
};

template <detail::integer N>
binomial(N, double = 0.5) -> binomial<N>;

}  // namespace thrand
