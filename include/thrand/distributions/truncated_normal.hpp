#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/distributions/variates.hpp>

#ifdef __CUDACC__
#include <thrand/detail/distributions/cuda/inner_normal.hpp>
#include <thrand/detail/distributions/cuda/offset_normal.hpp>
#endif

#include <cstdint>
#include <type_traits>

namespace thrand {
namespace detail {

template <class Dist>
class inner_normal;
template <class Dist>
class offset_normal;

}  // namespace detail

/// A normal, given that it lies from `lower` to `upper`. The bounds are values, not deviations, and
/// may be infinite. By rejection from a normal, a uniform or an exponential, of which the one
/// chosen accepts about half or more: Robert, "Simulation of truncated normal variables" (1995).
template <detail::real T = float>
class truncated_normal : public sampler_base<truncated_normal<T>, T> {
 public:
  using shortcuts =
      std::conditional_t<sizeof(T) == 4,
                         detail::shortcut_list<detail::inner_normal<truncated_normal>,
                                               detail::offset_normal<truncated_normal>>,
                         detail::shortcut_list<>>;

  THRAND_DETAIL_INLINE truncated_normal() : truncated_normal{0, 1, -2, 2} {}

  THRAND_DETAIL_INLINE truncated_normal(T mean, T stddev, T lower, T upper)
      : truncated_normal::sampler_base{problem(mean, stddev, lower, upper)},
        mean_{mean},
        stddev_{stddev},
        lower_{lower},
        upper_{upper} {
    using detail::add, detail::div, detail::fma, detail::mul, detail::sub;
    const bool downward = sub(mean, lower) > sub(upper, mean);
    step_ = downward ? -stddev : stddev;
    near_ = div(sub(downward ? upper : lower, mean), step_);
    far_ = div(sub(downward ? lower : upper, mean), step_);
    width_ = div(sub(upper, lower), stddev);

    if (near_ < 0 && width_ > T{2.5}) {
      proposal_ = proposal::normal;
    } else if (near_ < 0 || mul(width_, add(near_, far_)) <= 2) {
      proposal_ = proposal::uniform;
    } else {
      spread_ = div(T{2}, add(near_, detail::sqrt(fma(near_, near_, T{4}))));
    }
  }

  THRAND_DETAIL_INLINE static const char* problem(T mean, T stddev, T lower, T upper) {
    if (!detail::is_location(mean)) return "thrand::truncated_normal: mean" THRAND_DETAIL_LOCATION;
    if (!detail::is_positive(stddev))
      return "thrand::truncated_normal: stddev" THRAND_DETAIL_POSITIVE;
    if (detail::is_nan(lower) || detail::is_nan(upper) || lower >= upper) {
      return "thrand::truncated_normal: lower must be below upper";
    }
    const T gap = detail::sub(detail::clamp(mean, lower, upper), mean);
    if (detail::is_location(gap) && detail::is_within(detail::div(gap, stddev), -1e9, 1e9))
      return nullptr;
    return "thrand::truncated_normal: the range must come within 1e9 deviations of the mean, and "
           "within 1e27 (1e280 for double)";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T mean() const { return mean_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T stddev() const { return stddev_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T lower() const { return lower_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T upper() const { return upper_; }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    const T x = proposal_ == proposal::normal ? from_normal(generator) : from_offsets(generator);
    return detail::clamp(x, lower_, upper_);
  }

 private:
  friend class detail::inner_normal<truncated_normal>;
  friend class detail::offset_normal<truncated_normal>;

  using word = detail::word_for<T>;
  enum class proposal : std::uint8_t { normal, uniform, exponential };

  template <class Generator>
  THRAND_DETAIL_INLINE T from_normal(Generator& generator) const {
    T z = detail::next_normal<T>(generator);
    THRAND_DETAIL_NO_UNROLL
    while (z < near_ || z > far_) z = detail::next_normal<T>(generator);
    return detail::fma(step_, z, mean_);
  }

  template <class Generator>
  THRAND_DETAIL_INLINE T from_offsets(Generator& generator) const {
    THRAND_DETAIL_NO_UNROLL
    for (T x{};;) {
      const word place = detail::word_of<T>(generator);
      if (try_offset(place, detail::word_of<T>(generator), x)) return x;
    }
  }

  // Proposes a value by its offset from a bound, so that one far out in a tail keeps its digits.
  // Returns whether it stands.
  THRAND_DETAIL_INLINE bool try_offset(word place, word height, T& value) const {
    using detail::add, detail::fma, detail::mul, detail::sub;
    // It is above a square with probability exp(-square / 2).
    const T limit = mul(detail::standard_exponential(height), T{2});
    if (proposal_ == proposal::uniform) {
      const T t = detail::from_nearer_end(place);
      const T x = fma(width_, t, t > 0 ? 0 : width_);
      const T z = add(near_, x);
      const T upward = step_ > 0 ? t : -t;
      value = fma(sub(upper_, lower_), upward, upward > 0 ? lower_ : upper_);
      return limit > (near_ < 0 ? mul(z, z) : mul(x, add(near_, z)));
    }
    const T x = mul(spread_, detail::standard_exponential(place));
    const T off_peak = sub(x, spread_);
    value = fma(step_, x, step_ > 0 ? lower_ : upper_);
    return limit > mul(off_peak, off_peak) && x <= width_;
  }

  T mean_, stddev_, lower_, upper_;
  T step_;                // a deviation, from the bound nearer to the mean towards the other
  T near_, far_, width_;  // the bounds and their distance, in steps from the mean
  T spread_ = 0;          // the exponential's mean
  proposal proposal_ = proposal::exponential;
};

template <class... Number>
truncated_normal(Number...) -> truncated_normal<detail::real_among<Number...>>;

}  // namespace thrand
