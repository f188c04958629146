#pragma once

#include <thrand/detail/sampling/variates.hpp>

#include <cstdint>

namespace thrand {

// A normal, given that it lies from `lower` to `upper`. The bounds are values, not deviations, and
// may be infinite. By rejection from a normal, a uniform or an exponential, of which the one chosen
// accepts about half or more: Robert, "Simulation of truncated normal variables" (1995).
template <detail::real T = float>
class truncated_normal : public sampler_base<truncated_normal<T>, T> {
 public:
  THRAND_INLINE truncated_normal() : truncated_normal{0, 1, -2, 2} {}

  THRAND_INLINE truncated_normal(T mean, T stddev, T lower, T upper)
      : truncated_normal::sampler_base{problem(mean, stddev, lower, upper)},
        mean_{mean},
        stddev_{stddev},
        lower_{lower},
        upper_{upper} {
    using detail::add, detail::div, detail::fma, detail::mul, detail::sub;
    const bool downward = sub(mean, lower) > sub(upper, mean);
    origin_ = downward ? upper : lower;
    step_ = downward ? -stddev : stddev;
    start_ = div(sub(origin_, mean), step_);
    width_ = div(sub(upper, lower), stddev);

    if (start_ < 0 && width_ > T{2.5}) {
      origin_ = mean;
    } else if (start_ < 0 || mul(width_, fma(start_, T{2}, width_)) <= 2) {
      proposal_ = proposal::uniform;
    } else {
      proposal_ = proposal::exponential;
      spread_ = div(T{2}, add(start_, detail::sqrt(fma(start_, start_, T{4}))));
    }
  }

  THRAND_INLINE static const char* problem(T mean, T stddev, T lower, T upper) {
    if (!detail::is_location(mean)) return "thrand::truncated_normal: mean" THRAND_LOCATION;
    if (!detail::is_positive(stddev)) return "thrand::truncated_normal: stddev" THRAND_POSITIVE;
    if (!(lower < upper)) return "thrand::truncated_normal: lower must be below upper";
    const T gap = detail::sub(detail::clamp(mean, lower, upper), mean);
    if (detail::is_location(gap) && detail::abs(detail::div(gap, stddev)) <= T{1e9}) return nullptr;
    return "thrand::truncated_normal: the range must come within 1e9 deviations of the mean, and "
           "within 1e27 (1e280 for double)";
  }

  [[nodiscard]] THRAND_INLINE T mean() const { return mean_; }
  [[nodiscard]] THRAND_INLINE T stddev() const { return stddev_; }
  [[nodiscard]] THRAND_INLINE T lower() const { return lower_; }
  [[nodiscard]] THRAND_INLINE T upper() const { return upper_; }

  template <class Generator>
  THRAND_INLINE T sample(Generator& generator) const {
    const T x = proposal_ == proposal::normal ? around_mean(generator) : past_bound(generator);
    return detail::clamp(detail::fma(step_, x, origin_), lower_, upper_);
  }

 private:
  enum class proposal : std::uint8_t { normal, uniform, exponential };

  template <class Generator>
  THRAND_INLINE T around_mean(Generator& generator) const {
    const T end = detail::div(detail::sub(step_ < 0 ? lower_ : upper_, mean_), step_);
    THRAND_NO_UNROLL
    for (;;) {
      const T z = detail::next_normal<T>(generator);
      if (z >= start_ && z <= end) return z;
    }
  }

  // Measured from the bound, a value far out in a tail keeps its digits.
  template <class Generator>
  THRAND_INLINE T past_bound(Generator& generator) const {
    using detail::add, detail::mul, detail::sub;
    const bool flat = proposal_ == proposal::uniform;
    THRAND_NO_UNROLL
    for (;;) {
      const T x = flat ? mul(width_, detail::next_unit<T>(generator))
                       : mul(spread_, detail::next_exponential<T>(generator));
      const T z = flat ? add(start_, x) : sub(x, spread_);
      const T twice_shortfall = flat && start_ >= 0 ? mul(x, add(start_, z)) : mul(z, z);
      const T e = detail::next_exponential<T>(generator);
      if (add(e, e) > twice_shortfall && x <= width_) return x;
    }
  }

  T mean_, stddev_, lower_, upper_;
  T origin_;      // the bound nearer to the mean, or for a normal proposal the mean
  T step_;        // a deviation, from that bound towards the other
  T start_;       // the bound, in steps from the mean
  T width_;       // in steps
  T spread_ = 0;  // the exponential's mean
  proposal proposal_ = proposal::normal;
};

}  // namespace thrand
