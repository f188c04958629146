// The probabilities of the counting families. For k from 0 to `last()`, a law gives:
//   log_weight(k)            log P(k), but for a constant
//   inverse_of_zero()        1 / P(0)
//   rise(k) and fall(k)      whose quotient is P(k) / P(k - 1)
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/exp.hpp>
#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/tables/stirling_table.hpp>

namespace thrand::detail {

// The terms B(2 j) / (2 j (2 j - 1)) of Stirling's series.
inline constexpr double stirling_series[] = {1. / 12, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188};

// Smaller counts take the sum from a table.
inline constexpr double least_for_series = 16;

THRAND_DETAIL_ANY_SPACE
template <class V>
THRAND_DETAIL_INLINE V stirling_sum(const V& inverse) {
  return mul(inverse, polynomial<stirling_series>(mul(inverse, inverse)));
}

THRAND_DETAIL_ANY_SPACE
template <class V>
THRAND_DETAIL_INLINE V log_poisson_given(const V& k, const V& mean, const V& excess,
                                         const V& inverse, const V& stirling) {
  return fma(k, log1p_beyond_linear(mul(-excess, inverse), mul(mean, inverse)),
             fma(log_of_normal(k), V{-0.5}, -stirling));
}

// log(sqrt(2 pi) P(k)) for a Poisson law, given also excess = k - mean. No large terms cancel, at
// any size: Loader, "Fast and accurate computation of binomial probabilities" (2000).
THRAND_DETAIL_COLD inline double log_poisson(double k, double mean, double excess) {
  const auto* const small = table_rows<stirling_table, double>();
  if (!(k >= 1)) return sub(-mean, small[0].column[0]);
  const double inverse = div(1., k);
  const double stirling =
      k < least_for_series ? small[static_cast<int>(k)].column[0] : stirling_sum(inverse);
  return log_poisson_given(k, mean, excess, inverse, stirling);
}

// The same on lanes, for k from `least_for_series`.
template <in_lanes V>
THRAND_DETAIL_LANES V log_poisson(const V& k, const V& mean, const V& excess) {
  const V inverse = div(V{1.}, k);
  return log_poisson_given(k, mean, excess, inverse, stirling_sum(inverse));
}

struct poisson_law {
  static constexpr bool is_bounded = false;
  static constexpr double p = 0;  // as a limit of binomials

  double mean;

  THRAND_DETAIL_INLINE static double last() { return 0x1p62; }
  [[nodiscard]] THRAND_DETAIL_INLINE double rise(double /*k*/) const { return mean; }
  THRAND_DETAIL_INLINE static double fall(double k) { return k; }
  [[nodiscard]] THRAND_DETAIL_INLINE double inverse_of_zero() const {
    return exp_of_moderate(mean);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V log_weight(const V& k) const {
    return log_poisson(k, V{mean}, sub(k, V{mean}));
  }
};

// For p up to 1/2. Successes and failures are Poisson counts, given their sum.
struct binomial_law {
  static constexpr bool is_bounded = true;

  double n, p;
  double mean = mul(n, p);
  double odds = div(p, sub(1., p));

  [[nodiscard]] THRAND_DETAIL_INLINE double last() const { return n; }
  [[nodiscard]] THRAND_DETAIL_INLINE double rise(double k) const {
    return fma(-k, odds, fma(n, odds, odds));
  }
  THRAND_DETAIL_INLINE static double fall(double k) { return k; }

  [[nodiscard]] THRAND_DETAIL_INLINE double inverse_of_zero() const {
    return exp_of_moderate(mul(-n, log1p(-p)));
  }

  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V log_weight(const V& k) const {
    const V excess = sub(k, V{mean});
    return add(log_poisson(k, V{mean}, excess),
               log_poisson(sub(V{n}, k), V{sub(n, mean)}, -excess));
  }
};

// For `good` and `drawn` up to half the total. The cells of the two-by-two table
// are Poisson counts, given its margins.
struct hypergeometric_law {
  static constexpr bool is_bounded = true;

  double good, drawn, total;
  double mean = div(mul(good, drawn), larger(total, 1.));
  double untouched = sub(sub(total, good), drawn);  // bad and not drawn, at k = 0
  double shrink = div(1., add(untouched, 64.));     // keeps long products of rises in range

  [[nodiscard]] THRAND_DETAIL_INLINE double last() const { return min_of(good, drawn); }

  [[nodiscard]] THRAND_DETAIL_INLINE double rise(double k) const {
    return mul(mul(sub(add(good, 1.), k), sub(add(drawn, 1.), k)), shrink);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE double fall(double k) const {
    return mul(mul(k, add(untouched, k)), shrink);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double inverse_of_zero() const {
    if (last() == 0) return 1;
    const double margins = add(add(at_mean(good), at_mean(sub(total, good))),
                               add(at_mean(drawn), at_mean(sub(total, drawn))));
    return exp_of_moderate(sub(add(margins, sub(at_mean(0), at_mean(total))), log_weight(0)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double log_weight(double k) const {
    const double excess = sub(k, mean);
    return add(add(log_poisson(k, mean, excess),
                   log_poisson(add(untouched, k), add(untouched, mean), excess)),
               add(log_poisson(sub(good, k), sub(good, mean), -excess),
                   log_poisson(sub(drawn, k), sub(drawn, mean), -excess)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double mode() const {
    return std::floor(div(mul(add(good, 1.), add(drawn, 1.)), add(total, 2.)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double variance() const {
    return mul(mul(mean, div(sub(total, good), total)), div(sub(total, drawn), sub(total, 1.)));
  }

  THRAND_DETAIL_INLINE static double at_mean(double k) { return log_poisson(k, k, 0); }
};

}  // namespace thrand::detail
