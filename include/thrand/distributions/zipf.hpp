#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/distributions/variates.hpp>
#include <thrand/detail/math/exp.hpp>

#include <cuda/std/bit>
#include <cuda/std/limits>

namespace thrand {

/// k = 1, 2, ..., without end or up to n, with a probability in proportion to k^-a. By rejection
/// from the whole part of a Pareto: Devroye, "Non-uniform random variate generation" (1986),
/// chapter X.6.
template <detail::integer T = int>
class zipf : public sampler_base<zipf<T>, T> {
 public:
  /// a is 2. A type of under 32 bits also bounds it.
  THRAND_DETAIL_INLINE zipf() : zipf{sizeof(T) < 4 ? zipf{2, greatest} : zipf{2}} {}

  THRAND_DETAIL_INLINE explicit zipf(double a) : zipf{problem(a), a} {}

  template <detail::integer N>
  THRAND_DETAIL_INLINE zipf(double a, N n) : zipf{problem(a, n), a} {
    n_ = static_cast<std::make_unsigned_t<N>>(n);
    // Proposals reach a little past n + 1, so that rounding takes nothing from the last values.
    const double end = detail::mul(detail::add(static_cast<double>(n_), 1.), 1 + 0x1p-30);
    const double log_at_end = detail::mul(rise_, detail::log_of_normal(end));
    at_end_ = detail::scaled_exp(log_at_end);
    span_ = detail::expm1(log_at_end);
  }

  THRAND_DETAIL_INLINE static const char* problem(double a) {
    if (detail::is_positive_or_infinite(a) && a >= detail::least_zipf_a<T>) return nullptr;
    if (detail::is_positive(a) && a > 1) {
      return "thrand::zipf: a is too small" THRAND_DETAIL_NO_FIT ". Give a bound: zipf{a, n}";
    }
    return "thrand::zipf: without a bound n, a must be above 1 and at most "
           "1e280" THRAND_DETAIL_OR_INFINITE;
  }

  template <detail::integer N>
  THRAND_DETAIL_INLINE static const char* problem(double a, N n) {
    if (!detail::is_scale(a) && !detail::is_plus_infinity(a)) {
      return "thrand::zipf: a must be from 0 to 1e280" THRAND_DETAIL_OR_INFINITE;
    }
    if (n > 0 && detail::fits<T>(n)) return nullptr;
    return "thrand::zipf: the bound n must be positive, and fit the result type";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double a() const { return a_; }

  /// The bound, or zero if there is none.
  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return static_cast<T>(n_); }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    if (n_ != 0) return up_to_bound(generator);
    THRAND_DETAIL_NO_UNROLL
    for (;;) {
      // Past e^50 the result saturates, and the overshoot is constant.
      const double log_k = detail::mul(detail::next_exponential<double>(generator), power_);
      const double k = std::floor(detail::exp_of_moderate(detail::min_of(log_k, 50.)));
      if (accepts(k, generator)) return detail::saturate<T>(k);
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_usual() const { return n_ == 0; }
  THRAND_DETAIL_INLINE void assume_usual() { n_ = 0; }

 private:
  static constexpr T greatest = cuda::std::numeric_limits<T>::max();

  // The formulas for a = 1 are the limits of the others, which a tiny rise reaches.
  THRAND_DETAIL_INLINE zipf(const char* problem, double a)
      : zipf::sampler_base{problem},
        a_{a},
        rise_{a == 1 ? 0x1p-80 : detail::sub(1., a)},
        power_{detail::div(-1., rise_)},
        at_one_{overshoot(1)} {}

  // Under the density x^-a, it is x^(1 - a) that is uniform, from 1 to `at_end_`. Inlined, this
  // would take registers from the unbounded loop.
  template <class Generator>
  THRAND_DETAIL_COLD T up_to_bound(Generator& generator) const {
    using detail::fma, detail::mul;
    THRAND_DETAIL_NO_UNROLL
    for (;;) {
      const auto t = detail::next_centred<double>(generator);
      const double log_of_uniform =
          detail::log1p(fma(t, span_, t > 0 ? 0 : span_), fma(t, span_, t > 0 ? 1 : at_end_));
      const double x = detail::exp_of_moderate(mul(log_of_uniform, -power_));
      if (x >= 0x1p64) continue;
      const double whole = detail::larger(std::floor(x), 1.);
      auto k = static_cast<std::uint64_t>(whole);
      // Past its first 32 bits x is mostly rounding, and the density is flat.
      if (k >> 32 != 0) {
        k ^= detail::next_word<std::uint32_t>(generator) >> cuda::std::countl_zero(k);
      }
      if (accepts(whole, generator) && k <= n_) return static_cast<T>(k);
    }
  }

  template <class Generator>
  THRAND_DETAIL_INLINE bool accepts(double k, Generator& generator) const {
    return detail::mul(detail::next_unit<double>(generator), overshoot(k)) <= at_one_;
  }

  // The chance to propose k, over k^-a. It is least at 1.
  [[nodiscard]] THRAND_DETAIL_INLINE double overshoot(double k) const {
    using detail::mul;
    return mul(k, detail::abs(detail::expm1(mul(rise_, detail::log1p(detail::div(1., k))))));
  }

  double a_;
  double rise_;  // 1 - a
  double power_, at_one_;
  std::uint64_t n_ = 0;
  double at_end_ = 0;
  double span_ = 0;  // at_end_ - 1
};

}  // namespace thrand
