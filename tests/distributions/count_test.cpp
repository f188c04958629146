// The counting samplers are exact if their probabilities are right and their hats lie above them.
// This checks both far more finely than drawing can.
#include "support/support.hpp"

#include <cmath>
#include <random>

namespace {

using namespace thrand::detail;

long double log_factorial(long double k) { return lgammal(k + 1); }

long double log_choose(long double n, long double k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

long double exact_log(const poisson_law& law, double k) {
  return k * logl(law.mean) - law.mean - log_factorial(k);
}

long double exact_log(const binomial_law& law, double k) {
  return log_choose(law.n, k) + k * logl(law.p) + (law.n - k) * log1pl(-law.p);
}

long double exact_log(const hypergeometric_law& law, double k) {
  return log_choose(law.good, k) + log_choose(law.total - law.good, law.drawn - k) -
         log_choose(law.total, law.drawn);
}

// Laws of each family with about this mean.
template <class Check>
void for_laws_near(double mean, std::mt19937_64& random, Check check) {
  std::uniform_real_distribution<double> halvings{1, 6};
  const double p = random() % 4 == 0 ? 0.5 : std::exp2(-halvings(random));
  const double q = random() % 4 == 0 ? 0.5 : std::exp2(-halvings(random));
  const double n = std::ceil(mean / p);
  check(poisson_law{mean});
  check(binomial_law{n, p});
  const double total = 2 * std::ceil(n / q / 2);
  check(hypergeometric_law{std::ceil(total * p), n, total});
}

// P(k) / P(mode), for the count at a point.
template <class Law>
double histogram_at(const Law& law, double mode, const hat_point& point) {
  const double k = std::floor(law.mean + 0.5 + point.offset);
  return k < 0 || k > law.last() ? 0 : std::exp(law.log_weight(k) - law.log_weight(mode));
}

// The least of the hat over the histogram, and of the histogram over the squeeze.
template <class Law>
double clearance(const Law& law) {
  double least = INFINITY;
  if constexpr (std::same_as<Law, hypergeometric_law>) {
    const ratio_hat hat{law};
    for (int i = 1; i <= 2000; ++i) {
      for (const double edge : {-0.5, 0.5}) {
        const hat_point rim = hat.point(edge, i / 2000.);
        least = std::min(least, rim.height / histogram_at(law, hat.mode, rim));
      }
      least = std::min(least, 1 / histogram_at(law, hat.mode, {i % 5 - 2., 0, false}));
    }
  } else {
    const transformed_hat hat{law};
    double squeeze = 0;
    for (int digit = 1; digit < 30; ++digit) {
      const double step = std::ldexp(1, -digit);
      if (hat.point(0, squeeze + step).surely_under) squeeze += step;
    }
    for (int i = -1999; i < 2000; ++i) {
      const hat_point rim = hat.point(i / 4000., 1);
      const double share = histogram_at(law, hat.mode, rim) / rim.height;
      least = std::min(least, 1 / share);
      if (hat.point(i / 4000., 0).surely_under) least = std::min(least, share / squeeze);
    }
  }
  return least;
}

}  // namespace

TEST_CASE("the laws' probabilities agree with the C library's factorials") {
  std::mt19937_64 random{1};
  for (int i = 0; i <= 250; ++i) {
    for_laws_near(0.01 * std::pow(1.05, i), random, [](const auto& law) {
      CAPTURE(law.mean);
      const double centre = std::floor(law.mean);
      const double reach = 6 * std::sqrt(law.mean) + 20;
      for (int k = static_cast<int>(std::max(0., centre - reach));
           k < centre + reach && k <= law.last(); ++k) {
        const long double exact = exact_log(law, k) - exact_log(law, centre);
        const double found = law.log_weight(static_cast<double>(k)) - law.log_weight(centre);
        REQUIRE(std::abs(found - exact) < 1e-10);
        if (k == 0) continue;
        const long double step = exact_log(law, k) - exact_log(law, k - 1);
        REQUIRE(std::abs(std::log(law.rise(k) / law.fall(k)) - step) < 1e-10);
      }
      if (law.mean < 40)
        REQUIRE(std::abs(std::log(law.inverse_of_zero()) + exact_log(law, 0)) < 1e-12);
    });
  }
}

TEST_CASE("hats lie above their histograms, and squeezes below") {
  std::mt19937_64 random{2};
  // Finely up to 200, where the hats are tightest, and then on to 1e12.
  for (int i = 0; i < 625; ++i) {
    const double mean = i < 538 ? 40 * std::pow(1.003, i) : 200 * std::pow(1.3, i - 538);
    CAPTURE(mean);
    for_laws_near(mean, random, [](const auto& law) { REQUIRE(clearance(law) >= 1); });
  }
  // Outside its range the hat is too low.
  CHECK(clearance(poisson_law{2.2}) < 1);
}
