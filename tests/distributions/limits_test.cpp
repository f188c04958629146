// Parameters at the edge of what a family takes, and values at the edge of its support.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace {

using namespace thrand;

constexpr int64 n = 2000;

template <class Dist>
auto drawn(Dist dist, int64 count = n) {
  return test::one_by_one(make_random_iterator(key{5}, dist), count);
}

template <class Dist>
bool is_always(Dist dist, typename Dist::result_type value) {
  return std::ranges::count(drawn(dist), value) == n;
}

// The accepted parameter next to the refused ones.
template <class Problem>
double last_accepted(double accepted, double refused, Problem problem) {
  REQUIRE((problem(accepted) == nullptr && problem(refused) != nullptr));
  for (int i = 0; i < 60; ++i) {
    const double middle = std::sqrt(accepted * refused);
    (problem(middle) == nullptr ? accepted : refused) = middle;
  }
  return accepted;
}

// P(first) + P(first + 1) + ..., given log P(first) and P(j + 1) / P(j).
template <class Ratio>
double tail_from(double first, long double log_first, Ratio ratio) {
  double sum = 0;
  for (double term = 1; term > sum * 1e-12; first += 1) {
    sum += term;
    term *= ratio(first);
  }
  return sum * std::exp(static_cast<double>(log_first));
}

// The sum of k^-a from `first` on.
double zeta(double a, double first) {
  double sum = std::pow(first + 999.5, 1 - a) / (a - 1);
  for (int j = 0; j < 1000; ++j) sum += std::pow(first + j, -a);
  return sum;
}

bool is_at_limit(double chance) { return chance <= 1e-9 && chance > 0.99e-9; }

template <class T>
constexpr double first_misfit = static_cast<double>(std::numeric_limits<T>::max()) + 1;

}  // namespace

TEST_CASE("counts that would often not fit their type are refused") {
  CHECK_REFUSED("would not fit", poisson<std::uint8_t>{250});
  CHECK_REFUSED("would not fit", geometric<int>{1e-9});
  CHECK_REFUSED("would not fit", negative_binomial{0.1, 1e-10});
  CHECK_REFUSED("zipf{a, n}", zipf<int>{1.1});
  CHECK_REFUSED("zipf{a, n}", zipf<std::uint64_t>{1.1});
  CHECK_REFUSED("bound n", zipf<std::uint8_t>{1.1, 256});
  CHECK_REFUSED("bound n", zipf<int>{1.1, 0});
  CHECK_REFUSED("from 0", zipf<int>{-1, 10});
  CHECK(zipf<std::int8_t>{}.n() == 127);
}

TEST_CASE_TEMPLATE("a count is refused from where its chance not to fit is 1e-9", T, std::int8_t,
                   std::uint8_t, std::int16_t, std::uint16_t, int, unsigned, int64, std::uint64_t) {
  const double first = first_misfit<T>;
  const double a = last_accepted(9, 1.01, [](double x) { return zipf<T>::problem(x); });
  CHECK(is_at_limit(zeta(a, first) / zeta(a, 1)));
  if constexpr (sizeof(T) < 8) {
    const double mean = last_accepted(1, first, poisson<T>::problem);
    CHECK(is_at_limit(tail_from(first, first * logl(mean) - mean - lgammal(first + 1),
                                [&](double j) { return mean / (j + 1); })));
    const double p = last_accepted(1, 1e-12, geometric<T>::problem);
    CHECK(is_at_limit(std::exp(first * std::log1p(-p))));
    const double q =
        last_accepted(1, 1e-12, [](double x) { return log_series<T>::problem(1 - x); });
    // The terms in even steps, each taken at its middle.
    const double step = std::ceil(first / 65'536);
    double tail = 0;
    for (int j = 0; j < 200'000; ++j) {
      const double k = first + (j + 0.5) * step - 0.5;
      tail += step * std::exp(k * std::log1p(-q)) / k;
    }
    CHECK(is_at_limit(tail / -std::log(q)));
    // A negative binomial with k = 1 is a geometric.
    const double same =
        last_accepted(1, 1e-12, [](double x) { return negative_binomial<T>::problem(1, x); });
    CHECK(is_at_limit(std::exp(first * std::log1p(-same))));
  }
}

TEST_CASE_TEMPLATE("so is a negative binomial, whatever its k", T, std::int8_t, std::uint16_t) {
  const double first = first_misfit<T>;
  for (const double k : {1e-9, 1e-4, 0.1, 2.5, 15.5, 16., 300., 1e5, 1e11}) {
    CAPTURE(k);
    const double p =
        last_accepted(1, 1e-14, [&](double x) { return negative_binomial<T>::problem(k, x); });
    const long double log_first = lgammal(first + static_cast<long double>(k)) - lgammal(k) -
                                  lgammal(first + 1) + k * logl(p) + first * log1pl(-p);
    const double chance =
        tail_from(first, log_first, [&](double j) { return (j + k) / (j + 1) * (1 - p); });
    CAPTURE(chance);
    CHECK(is_at_limit(chance));
  }
}

TEST_CASE_TEMPLATE("the limits of a family's parameters give the limit of its values", T, float,
                   double) {
  constexpr T infinite = std::numeric_limits<T>::infinity();
  CHECK(is_always(uniform<T>{-3, -3}, -3));
  CHECK(is_always(uniform<T>{0, 0}, 0));
  CHECK(is_always(uniform<thrand::half>{2, 2}, 2));
  CHECK(is_always(thrand::gamma<T>{0}, 0));
  CHECK(is_always(thrand::gamma<T>{-T{0}, 5}, 0));
  CHECK(is_always(thrand::gamma<T>{2, 0}, 0));
  CHECK(is_always(weibull<T>{0}, 0));
  CHECK(is_always(weibull<T>{2, 0}, 0));
  CHECK(is_always(weibull<T>{infinite, 3}, 3));
  CHECK(is_always(exponential<T>{infinite}, 0));
  CHECK(is_always(pareto<T>{infinite}, 0));
  CHECK(is_always(wald<T>{3, infinite}, 3));
  CHECK(is_always(von_mises<T>{-2, infinite}, -2));
  CHECK(is_always(fisher_f<T>{infinite, infinite}, 1));
  CHECK(is_always(zipf<int>{infinite}, 1));
  CHECK(is_always(zipf<int>{infinite, 9}, 1));
  CHECK(is_always(zipf<int>{0.5, 1}, 1));
  CHECK(drawn(fisher_f<T>{4, infinite}) == drawn(thrand::gamma<T>{2, 0.5}));

  const auto t = drawn(student_t<T>{infinite});
  const auto nearly = drawn(student_t<T>{1e20});
  for (int i = 0; i < n; ++i) REQUIRE(std::abs(t[i] - nearly[i]) < 1e-5);
}

TEST_CASE("a zero among a Dirichlet's alphas gives a share of zero") {
  double sum = 0;
  for (const auto& x : drawn(dirichlet<float, 3>{{1, 0, 3}})) {
    REQUIRE((x[1] == 0 && std::abs(x[0] + x[2] - 1) < 3e-7));
    sum += x[0];
  }
  // Five deviations of the mean of a beta(1, 3).
  CHECK(std::abs(sum / n - 0.25) < 0.022);
  CHECK(is_always(dirichlet<float, 3>{{0, 1e-20, 0}}, {0, 1, 0}));
  CHECK_REFUSED("at least one", dirichlet<float, 3>{{0, 0, 0}});
}

TEST_CASE_TEMPLATE("a von Mises angle is never past pi", T, float, double) {
  for (const double mu : {std::numbers::pi, -std::numbers::pi, 3.1415925}) {
    for (const T kappa : {T{1e12}, std::numeric_limits<T>::infinity()}) {
      for (const T x : drawn(von_mises<T>{static_cast<T>(mu), kappa})) {
        REQUIRE(std::abs(double{x}) <= std::numbers::pi);
      }
    }
  }
}

TEST_CASE("portable math converts mixed arguments as an operator does") {
  static_assert(std::is_same_v<decltype(math::mul(2, 1.f)), float>);
  static_assert(std::is_same_v<decltype(math::mul(0.5, 1.f)), double>);
  static_assert(std::is_same_v<decltype(math::mul<float>(0.5, 1.f)), float>);
  CHECK(math::mul(2, 0.3f) == 0.6f);
  CHECK(math::div(1., 3U) == 1. / 3);
  CHECK(math::fma(2, 0.25f, -1) == -0.5f);
  CHECK(math::sub(1, math::add(0.25, 1.f)) == -0.25);
}
