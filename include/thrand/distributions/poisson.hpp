#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/count_sampler.hpp>
#include <thrand/detail/distributions/support.hpp>

namespace thrand {

/// The number of events, given their mean. The methods are in count_sampler.hpp.
template <detail::integer T = int>
class poisson : public sampler_base<poisson<T>, T> {
 public:
  using shortcuts = detail::count_shortcuts<poisson>;

  THRAND_DETAIL_INLINE poisson() : poisson{1} {}

  THRAND_DETAIL_INLINE explicit poisson(double mean)
      : poisson::sampler_base{problem(mean)}, count_{{mean}} {}

  THRAND_DETAIL_INLINE static const char* problem(double mean) {
    if (detail::is_within(mean, 0, detail::most_poisson_mean<T>)) return nullptr;
    // One message, since a kernel would choose between two for each element that it checks.
    return "thrand::poisson: the mean" THRAND_DETAIL_MEAN
           ", and not so large that over 1e-9 of the values would not fit the result type";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double mean() const { return count_.law().mean; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    return of_count(count_(generator));
  }

  template <class F>
  THRAND_DETAIL_NVRTC void with_try(const F& f) const {
    count_.with_try(f, [](std::int64_t k) { return of_count(k); });
  }

 private:
  friend class detail::guided_count<poisson>;
  friend class detail::tabulated_count<poisson>;

  [[nodiscard]] THRAND_DETAIL_INLINE const auto& counts() const { return count_; }

  THRAND_DETAIL_INLINE static T of_count(std::int64_t k) { return detail::saturate<T>(k); }

  detail::poisson_sampler count_;
};

}  // namespace thrand
