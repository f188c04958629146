// A family with no upper end is refused where a count would pass the greatest T more often than
// once in 1e9 draws.
#pragma once

#include <thrand/detail/distributions/count_laws.hpp>

#include <cuda/std/limits>

namespace thrand::detail {

#define THRAND_DETAIL_NO_FIT " for the result type: over 1e-9 of the values would not fit"

// Counts are computed in double, which holds every integer up to 90 times this mean.
#define THRAND_DETAIL_MEAN " must be from 0 to 1e14"
inline constexpr double most_mean = 1e14;

// For a family with one parameter, the value at which the chance reaches 1e-9, rounded to the safe
// side. At 64 bits `most_mean` comes first. tests/distributions/limits_test.cpp adds up the tails.
struct count_limits {
  double most_poisson_mean, least_geometric_p, least_zipf_a;
  double least_log_series_rest;  // 1 - p
};

template <int Digits>
THRAND_HOST_DEVICE constexpr count_limits limits_for_digits() {
  if (Digits == 7) return {71.332, 0.1494742, 4.981896, 0.1255075};
  if (Digits == 8) return {171.3706, 0.07776044, 4.502757, 0.0637569};
  if (Digits == 15) return {31693.91, 6.32224e-4, 2.91167, 4.841594e-4};
  if (Digits == 16) return {64012.2, 3.16162e-4, 2.795813, 2.408472e-4};
  if (Digits == 31) return {2147205715, 9.650023e-9, 1.94243, 6.994353e-9};
  if (Digits == 32) return {4294574235, 4.825012e-9, 1.91355, 3.489211e-9};
  return {most_mean, 1 / (most_mean + 1), Digits == 63 ? 1.4688 : 1.461557, 0};
}

template <integer T>
inline constexpr count_limits limits_for =
    limits_for_digits<cuda::std::numeric_limits<T>::digits>();

template <integer T>
inline constexpr double most_poisson_mean = limits_for<T>.most_poisson_mean;
template <integer T>
inline constexpr double least_geometric_p = limits_for<T>.least_geometric_p;
template <integer T>
inline constexpr double least_zipf_a = limits_for<T>.least_zipf_a;
template <integer T>
inline constexpr double least_log_series_rest = limits_for<T>.least_log_series_rest;

// P(X > most) for a negative binomial whose mean is at most `most`, which is at least 127. It is
// within 0.1%, or stops early above `enough`.
THRAND_DETAIL_COLD inline double negative_binomial_tail(double k, double p, double most,
                                                        double enough) {
  const double q = sub(1., p);
  double j = add(most, 1.);

  // log P(j), for a k that is raised until Stirling's series serves.
  double log_term = 0;
  double raised = k;
  THRAND_DETAIL_NO_UNROLL
  while (raised < 16) {
    log_term = add(log_term, log_of_normal(div(raised, mul(add(j, raised), p))));
    raised = add(raised, 1.);
  }
  const double n = add(j, raised);
  const double excess = fma(j, p, -mul(raised, q));
  const double binomial =
      sub(add(log_poisson(j, mul(n, q), excess), log_poisson(raised, mul(n, p), -excess)),
          log_poisson(n, n, 0));
  constexpr double log_of_root_two_pi = 0.9189385332046727;
  log_term = add(add(log_term, log_of_normal(div(raised, n))), sub(binomial, log_of_root_two_pi));

  // Terms go in blocks, over each of which P(j + 1) / P(j) is nearly constant.
  const auto log_ratio = [&](double at) {
    const double next = add(at, 1.);
    return log1p(div(fma(-at, p, fma(k, q, -1.)), next), div(mul(add(at, k), q), next));
  };
  double tail = 0;
  THRAND_DETAIL_NO_UNROLL
  for (;;) {
    const double length = larger(std::floor(smaller(div(j, 32.), div(-0.125, log_ratio(j)))), 1.);
    const double slope = log_ratio(fma(length, 0.5, sub(j, 0.5)));
    const double fall = mul(slope, length);
    const double part = mul(scaled_exp(log_term), div(expm1(fall), expm1(slope)));
    tail = add(tail, part);
    if (!(part > mul(tail, 1e-5) && tail <= enough)) return tail;
    log_term = add(log_term, fall);
    j = add(j, length);
  }
}

template <integer T>
THRAND_DETAIL_INLINE bool negative_binomial_fits(double k, double p) {
  constexpr auto most = static_cast<double>(cuda::std::numeric_limits<T>::max());
  // By Bernstein's inequality, X passes (2 k (1 - p) + 3 t / 2) / p with a chance below exp(-t).
  const double failures = mul(k, sub(1., p));
  const double room = mul(most, p);
  if (fma(failures, 2., 32.) <= room) return true;
  // With 64 bits, `most_mean` and the least p leave no other case.
  if constexpr (sizeof(T) == 8) {
    return false;
  } else {
    constexpr double limit = 0.999e-9;
    return failures <= room && negative_binomial_tail(k, p, most, limit) <= limit;
  }
}

}  // namespace thrand::detail
