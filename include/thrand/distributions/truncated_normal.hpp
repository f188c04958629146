#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/number.hpp>

#ifdef __CUDACC__
#include <thrand/detail/distributions/cuda/inner_normal.hpp>
#include <thrand/detail/distributions/cuda/narrowed_shortcut.hpp>
#include <thrand/detail/distributions/cuda/offset_normal.hpp>
#endif

#include <cuda/std/limits>

namespace thrand {
namespace detail {

template <class Dist>
class inner_normal;
template <class Dist>
class offset_normal;
template <class Dist, class Shortcut>
class narrowed_shortcut;

// Rounds to the nearest finite T within two bounds.
template <half_float T>
struct rounding_within {
  THRAND_DETAIL_INLINE rounding_within(float lower, float upper)
      : least{-at_most(-lower)}, greatest{at_most(upper)} {}

  THRAND_DETAIL_INLINE static float at_most(float x) {
    constexpr float most = cuda::std::numeric_limits<float>::max();
    return T::round_down(clamp(x, -most, most));
  }

  THRAND_DETAIL_INLINE T operator()(float x) const { return clamp(x, least, greatest); }

  float least, greatest;
};

}  // namespace detail

/// A normal, given that it lies from `lower` to `upper`. The bounds are values, not deviations, and
/// may be infinite. By rejection from a normal, a uniform or an exponential, of which the one
/// chosen accepts about half or more: Robert, "Simulation of truncated normal variables" (1995).
template <class T = float>
  requires detail::real<T> || detail::half_float<T>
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

/// The float draw, rounded to the nearest value within the bounds. The parameters stay floats.
template <int ExponentBits>
class truncated_normal<basic_half<ExponentBits>>
    : public sampler_base<truncated_normal<basic_half<ExponentBits>>, basic_half<ExponentBits>> {
  using narrow = basic_half<ExponentBits>;
  using wide = truncated_normal<float>;

 public:
  using shortcuts = detail::shortcut_list<
      detail::narrowed_shortcut<truncated_normal, detail::inner_normal<wide>>,
      detail::narrowed_shortcut<truncated_normal, detail::offset_normal<wide>>>;

  THRAND_DETAIL_INLINE truncated_normal() : truncated_normal{0, 1, -2, 2} {}

  THRAND_DETAIL_INLINE truncated_normal(float mean, float stddev, float lower, float upper)
      : truncated_normal::sampler_base{problem(mean, stddev, lower, upper)},
        wide_{mean, stddev, lower, upper},
        narrow_{lower, upper} {}

  THRAND_DETAIL_INLINE static const char* problem(float mean, float stddev, float lower,
                                                  float upper) {
    if (const char* const message = wide::problem(mean, stddev, lower, upper)) return message;
    const float peak = detail::clamp(mean, lower, upper);
    for (int steps = -8; steps <= 8; steps += 16) {
      const float reach =
          narrow{detail::clamp(detail::fma(stddev, static_cast<float>(steps), peak), lower, upper)};
      if (!detail::is_finite(reach))
        return "thrand::truncated_normal: the values would overflow 16 bits";
    }
    const detail::rounding_within<narrow> within{lower, upper};
    if (within.least <= within.greatest) return nullptr;
    return "thrand::truncated_normal: no 16-bit value lies from lower to upper";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE float mean() const { return wide_.mean(); }
  [[nodiscard]] THRAND_DETAIL_INLINE float stddev() const { return wide_.stddev(); }
  [[nodiscard]] THRAND_DETAIL_INLINE float lower() const { return wide_.lower(); }
  [[nodiscard]] THRAND_DETAIL_INLINE float upper() const { return wide_.upper(); }

  template <class Generator>
  THRAND_DETAIL_INLINE narrow sample(Generator& generator) const {
    return narrow_(wide_.sample(generator));
  }

 private:
  template <class, class>
  friend class detail::narrowed_shortcut;

  wide wide_;
  detail::rounding_within<narrow> narrow_;
};

template <class... Number>
truncated_normal(Number...) -> truncated_normal<detail::real_among<Number...>>;

}  // namespace thrand
