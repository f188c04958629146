#pragma once

#include <thrand/detail/distributions/count_hats.hpp>
#include <thrand/detail/distributions/count_laws.hpp>
#include <thrand/detail/distributions/count_tries.hpp>
#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/distributions/variates.hpp>

#ifdef __CUDACC__
#include <thrand/detail/distributions/cuda/count_shortcuts.hpp>
#endif

namespace thrand::detail {

// Draws a count from a law: by inversion for a small mean, where the threads of a GPU keep in step,
// and otherwise by rejection.
template <class Law, class Hat>
class count_sampler {
 public:
  THRAND_DETAIL_LONG explicit count_sampler(const Law& law) : law_{law} {
    if (is_small()) {
      inverse_of_zero_ = law.inverse_of_zero();
    } else {
      hat_ = Hat{law};
      log_of_mode_ = law.log_weight(hat_.mode);
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const Law& law() const { return law_; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_small() const { return law_.mean < small_mean; }

  // Only for a small mean.
  [[nodiscard]] THRAND_DETAIL_INLINE double inverse_of_zero() const { return inverse_of_zero_; }

  // These three are only for the others.
  [[nodiscard]] THRAND_DETAIL_INLINE double mode() const { return hat_.mode; }

  [[nodiscard]] THRAND_DETAIL_INLINE double log_over_mode(double k) const {
    return sub(law_.log_weight(k), log_of_mode_);
  }

  // Sets k to the count of a point under the hat, and returns whether it stands. `is_under(k, x)`
  // says whether x is at most `log_over_mode(k)`.
  THRAND_DETAIL_ANY_SPACE
  template <class IsUnder>
  THRAND_DETAIL_INLINE bool try_point(double u, double v, const IsUnder& is_under,
                                      double& k) const {
    const hat_point point = hat_.point(u, v);
    k = split_mean{law_.mean}.count_at(point.offset);
    if (point.surely_under) return true;
    return k >= 0 && k <= law_.last() && is_under(k, log_of_normal(point.height));
  }

  template <class Generator>
  THRAND_DETAIL_INLINE std::int64_t operator()(Generator& generator) const {
    return is_small() ? by_inversion(generator)
                      : static_cast<std::int64_t>(by_rejection(generator));
  }

  // As in tries.hpp. `finish` takes a count.
  template <class F, class Finish>
  THRAND_DETAIL_NVRTC void with_try(const F& f, const Finish& finish) const {
    const auto of_lane = [finish](auto count) { return finish(static_cast<std::int64_t>(count)); };
    if (is_small()) return f(inversion_try{law_, inverse_of_zero_}, of_lane);
    f(rejection_try<Law>{law_, hat_, log_of_mode_}, of_lane);
  }

 private:
  // Below that mean, counts from this one up have a probability under 1e-26.
  static constexpr double small_mean = 40;
  static constexpr int search_limit = 128;

  template <class Generator>
  THRAND_DETAIL_INLINE int by_inversion(Generator& generator) const {
    auto u = next_unit<double>(generator);
    THRAND_DETAIL_NO_UNROLL
    for (;; u = next_unit<double>(generator)) {
      // Rounding can leave a uniform next to 1 with no count.
      const int count = search(u);
      if (count < search_limit && (!Law::is_bounded || count <= law_.last())) return count;
    }
  }

  // Subtracts P(0), P(1), ... from u until it is negative. All is scaled by 1 / P(0) and by the
  // falls so far, so nothing is divided.
  [[nodiscard]] THRAND_DETAIL_INLINE int search(double u) const {
    constexpr int group = 4;
    double rests[group]{};
    double rest = fma(u, inverse_of_zero_, -1.);
    double term = 1;
    int count = 0;
    // Unrolled, k is a constant, and a step of a Poisson search two instructions.
    THRAND_DETAIL_UNROLL
    for (int first = 0; first < search_limit; first += group) {
      if (is_negative(rest)) break;
      count = first + group;
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < group; ++j) {
        const double k = first + j + 1;
        rests[j] = rest;
        term = mul(term, law_.rise(k));
        rest = fma(law_.fall(k), rest, -term);
      }
    }
    THRAND_DETAIL_UNROLL
    for (int j = 1; j < group; ++j) count -= is_negative(rests[j]) ? 1 : 0;
    return count;
  }

  THRAND_DETAIL_INLINE static bool is_negative(double x) { return to_bits(x) >> 63 != 0; }

  template <class Generator>
  THRAND_DETAIL_LONG double by_rejection(Generator& generator) const {
    const auto is_under = [&](double k, double x) { return x <= log_over_mode(k); };
    THRAND_DETAIL_NO_UNROLL
    for (double k = 0;;) {
      const auto u = next_centred<double>(generator);
      if (try_point(u, next_unit<double>(generator), is_under, k)) return k;
    }
  }

  Law law_;
  double inverse_of_zero_ = 0;
  Hat hat_;
  double log_of_mode_ = 0;
};

// A distribution with these has `counts()`, its sampler, and `of_count(k)`, the value for a count.
template <class Dist>
class guided_count;
template <class Dist>
class tabulated_count;
template <class Dist>
using count_shortcuts = shortcut_list<guided_count<Dist>, tabulated_count<Dist>>;

using poisson_sampler = count_sampler<poisson_law, transformed_hat>;
using binomial_sampler = count_sampler<binomial_law, transformed_hat>;
using hypergeometric_sampler = count_sampler<hypergeometric_law, ratio_hat>;

}  // namespace thrand::detail
