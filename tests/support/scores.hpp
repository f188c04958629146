// Statistics as standard normal scores. One must lie within `limit` of zero, which a sound sampler
// fails for one key in 1.7 million.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

namespace test {

inline constexpr double limit = 5;

inline double binomial_score(double hits, double trials, double p) {
  return std::abs(hits - trials * p) / std::sqrt(trials * p * (1 - p));
}

// Chi-square of counts against chances that need not add up to one, by the cube root of Wilson and
// Hilferty. A count in a cell with no chance gives the greatest double.
template <class Count>
double misfit(const std::vector<Count>& counts, const std::vector<double>& chances) {
  const double scale = std::accumulate(counts.begin(), counts.end(), 0.0) /
                       std::accumulate(chances.begin(), chances.end(), 0.0);
  double chi_square = 0;
  double freedom = -1;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double expected = chances.at(i) * scale;
    if (expected == 0 && counts[i] != 0) return std::numeric_limits<double>::max();
    if (expected == 0) continue;
    chi_square += std::pow(static_cast<double>(counts[i]) - expected, 2) / expected;
    ++freedom;
  }
  const double variance = 2 / (9 * freedom);
  return std::abs(std::cbrt(chi_square / freedom) - 1 + variance) / std::sqrt(variance);
}

}  // namespace test
