// What one number cannot show of the vector families. fit_test.cpp has their fit.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace {

constexpr int64 n = 100'000;
constexpr thrand::key key{11};

template <class Dist>
auto sample(Dist dist) {
  const auto x = make_random_iterator(key, dist);
  auto values = test::by_packets(x, n);
  CHECK(values[n - 1] == x[n - 1]);
  return values;
}

template <class Vector>
long double length(const Vector& x) {
  long double square = 0;
  for (const long double part : x) square += part * part;
  return std::sqrt(square);
}

// The worst normal score among the second moments about the mean. Five is passed by chance for one
// key in 3,000 at 32 dimensions, and far fewer below.
template <class Vector, std::size_t N>
double covariance_score(const std::vector<Vector>& points, const Vector& mean,
                        const double (&expected)[N][N]) {
  double worst = 0;
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      double sum = 0;
      double squares = 1e-300;
      for (const Vector& x : points) {
        const double error =
            static_cast<double>(x[i] - mean[i]) * (x[j] - mean[j]) - expected[i][j];
        sum += error;
        squares += error * error;
      }
      worst = std::max(worst, std::abs(sum) / std::sqrt(squares));
    }
  }
  return worst;
}

// Gives the words of normals that are all tiny but one, which is 1.
struct one_normal {
  static constexpr std::uint64_t min() { return 0; }
  static constexpr std::uint64_t max() { return ~std::uint64_t{0}; }
  std::uint64_t operator()() { return before-- == 0 ? one : zero; }

  int before;
  std::uint64_t one, zero;
};

// The covariance that is drawn from, as the variance of x[i] - weight x[j].
template <class T, std::size_t N>
double variance_drawn(const thrand::multivariate_normal<T, N>& dist, int i, int j, double weight) {
  constexpr int width = 8 * sizeof(T);
  const auto one = static_cast<std::uint64_t>(std::ldexp(0.8413447460685429, width));
  double sum = 0;
  for (int column = 0; column < static_cast<int>(N); ++column) {
    one_normal words{column, one, std::uint64_t{1} << (width - 1)};
    const auto x = dist(words);
    sum += std::pow(x[i] - weight * x[j], 2);
  }
  return sum;
}

// Of a Gaussian process on 20 points from 0 to 1, after it was seen at some of them. All is in T.
template <class T>
auto posterior(T length, T seen_noise, std::initializer_list<int> seen) {
  typename thrand::multivariate_normal<T, 20>::matrix c{};
  for (int i = 0; i < 400; ++i) {
    const T distance = static_cast<T>(i % 20 - (i - i % 20) / T{20}) / 19 / length;
    c[i / 20][i % 20] = std::exp(-distance * distance / 2);
  }
  for (const int k : seen) {
    const auto row = c[k];
    for (int i = 0; i < 400; ++i)
      c[i / 20][i % 20] -= row[i / 20] / (row[k] + seen_noise) * row[i % 20];
  }
  return c;
}

}  // namespace

TEST_CASE_TEMPLATE("a small variance beside a large one is kept", T, float, double) {
  using normal = thrand::multivariate_normal<T, 20>;
  for (const double start : {1e5, 1e6, 1e7, 1e13, 1e14, 1e15, 4e15}) {
    if (start * std::numeric_limits<T>::epsilon() > 2) continue;
    CAPTURE(start);
    typename normal::matrix walk{};
    for (int i = 0; i < 400; ++i)
      walk[i / 20][i % 20] = static_cast<T>(start + std::min(i / 20, i % 20));
    const normal dist{{}, walk};
    for (int i = 1; i < 20; ++i) CHECK(std::abs(variance_drawn(dist, i, i - 1, 1) - 1) < 0.01);
  }
}

TEST_CASE("an impossible covariance is refused, also beside a large variance") {
  using single = thrand::multivariate_normal<float, 2>;
  CHECK_REFUSED("semidefinite", single{{}, {{1e6, 2000}, {2000, 1}}});
  CHECK_REFUSED("semidefinite", single{{}, {{1e4, 0}, {0, -1}}});
  CHECK_REFUSED("symmetric", single{{}, {{1e6, 100}, {0, 1}}});
  CHECK_REFUSED("semidefinite", thrand::multivariate_normal<double, 2>{{}, {{1e10, 0}, {0, -100}}});
}

TEST_CASE_TEMPLATE("a covariance with rounding noise is accepted", T, float, double) {
  const thrand::multivariate_normal<T, 2> flat{{0, 7}, {{1, 0}, {0, T(-1e-17)}}};
  CHECK(std::abs(variance_drawn(flat, 0, 0, 0) - 1) < 1e-5);
  for (const auto& x : test::one_by_one(make_random_iterator(key, flat), 99)) REQUIRE(x[1] == 7);

  for (const T length : {T(0.1), T(0.3), T(0.6)}) {
    for (const T seen_noise : {T{0}, T(1e-4)}) {
      auto covariance = posterior(length, seen_noise, {2, 7, 11, 19});
      const thrand::multivariate_normal<T, 20> dist{{}, covariance};
      for (int i = 1; i < 20; ++i) {
        const double step =
            double{covariance[i][i]} + covariance[i - 1][i - 1] - 2. * covariance[i][i - 1];
        CHECK(std::abs(variance_drawn(dist, i, 0, 0) - covariance[i][i]) < 2e-6);
        CHECK(std::abs(variance_drawn(dist, i, i - 1, 1) - step) < 2e-6);
      }
      covariance[7][7] -= T(0.01);
      CHECK_REFUSED("semidefinite", thrand::multivariate_normal<T, 20>{{}, covariance});
    }
  }
}

TEST_CASE("a multivariate normal has its covariance, singular or badly scaled too") {
  using normal = thrand::multivariate_normal<double, 4>;
  const normal::vector mean{1, 0, -3, 5};
  // Of rank 2: the third is the first less 1e6 times the second, and the fourth is constant.
  const double covariance[4][4] = {{4, 1e-6, 3, 0}, {1e-6, 1e-12, 0, 0}, {3, 0, 3, 0}, {}};
  const auto points = sample(normal{mean, covariance});
  CHECK(covariance_score(points, mean, covariance) < 5);
  const double uncorrelated[4][4] = {{4}, {0, 1e-12}, {0, 0, 3}, {}};
  CHECK(covariance_score(points, mean, uncorrelated) > 5);
  for (const auto& x : points)
    REQUIRE((std::abs(x[0] - 1e6 * x[1] - x[2] - 4) < 1e-12 && x[3] == 5));
}

TEST_CASE("a multivariate normal works at its greatest size") {
  using normal = thrand::multivariate_normal<double, 32>;
  double brownian[32][32];
  for (int i = 0; i < 32; ++i) {
    for (int j = 0; j < 32; ++j) brownian[i][j] = 1 + std::min(i, j);
  }
  CHECK(covariance_score(sample(normal{{}, brownian}), {}, brownian) < 5);
}

TEST_CASE("a covariance of low rank is accepted whatever its rounding") {
  using normal = thrand::multivariate_normal<float, 8>;
  auto z = thrand::draws(key, thrand::normal<float>{}, 0);
  for (int trial = 0; trial < 2000; ++trial) {
    normal::matrix covariance{};
    for (int rank = 0; rank <= trial % 7; ++rank) {
      normal::vector direction;
      for (float& x : direction) x = z();
      for (int i = 0; i < 64; ++i) covariance[i / 8][i % 8] += direction[i / 8] * direction[i % 8];
    }
    REQUIRE(normal::problem({}, covariance) == nullptr);
  }
}

TEST_CASE_TEMPLATE("a Dirichlet of small shapes has its mass at the corners", T, float, double) {
  int corners[3] = {};
  for (const auto& x : sample(thrand::dirichlet<T, 3>{{T(0.01), T(0.01), T(0.01)}})) {
    REQUIRE((std::ranges::min(x) > 0 && std::ranges::max(x) < 1));
    REQUIRE(std::abs(x[0] + x[1] + x[2] - 1) <= 2 * std::numeric_limits<T>::epsilon());
    for (int i = 0; i < 3; ++i) corners[i] += x[i] > 0.99 ? 1 : 0;
  }
  // SciPy's beta(0.01, 0.02).sf(0.99), give or take five deviations.
  for (const int hits : corners) CHECK(std::abs(hits - 0.30416 * n) < 730);
}

TEST_CASE("multinomial counts add up, have their covariance, and avoid impossible outcomes") {
  const auto counts = sample(thrand::multinomial<int, 5>{400, {0.25, 0, 0.7, 0.05, 0}});
  for (const auto& x : counts) {
    REQUIRE((std::accumulate(x.begin(), x.end(), 0) == 400 && x[1] == 0 && x[4] == 0));
  }
  const double covariance[5][5] = {{75}, {}, {-70, 0, 84}, {-5, 0, -14, 19}, {}};
  CHECK(covariance_score(counts, {100, 0, 280, 20, 0}, covariance) < 5);
  const double independent[5][5] = {{75}, {}, {0, 0, 84}, {0, 0, 0, 19}, {}};
  CHECK(covariance_score(counts, {100, 0, 280, 20, 0}, independent) > 5);
}

TEST_CASE_TEMPLATE("points lie on the sphere and inside the ball", T, float, double) {
  const auto directions = sample(thrand::uniform_on_sphere<T, 3>{});
  for (const auto& x : directions) {
    REQUIRE(std::abs(length(x) - 1) < 2 * std::numeric_limits<T>::epsilon());
  }
  const double thirds[3][3] = {{1. / 3}, {0, 1. / 3}, {0, 0, 1. / 3}};
  CHECK(covariance_score(directions, {}, thirds) < 5);
  const auto inside = sample(thrand::uniform_in_ball<T, 3>{});
  CHECK(covariance_score(inside, {}, thirds) > 5);
  for (const auto& x : inside) REQUIRE(length(x) < 1);
  for (const auto& x :
       test::one_by_one(make_random_iterator(key, thrand::uniform_on_sphere<T, 1>{}), 999)) {
    REQUIRE(std::abs(x[0]) == 1);
  }
}

TEST_CASE("bad vector parameters are refused with the cause") {
  using normal = thrand::multivariate_normal<float, 2>;
  CHECK_REFUSED("semidefinite", normal{{0, 0}, {{1, 1.001f}, {1.001f, 1}}});
  CHECK_REFUSED("semidefinite", normal{{0, 0}, {{0, 1}, {1, 1}}});
  CHECK_REFUSED("semidefinite", normal{{0, 0}, {{-1, 0}, {0, 1}}});
  CHECK_REFUSED("semidefinite", normal{{0, 0}, {{0, 1}, {1, 0}}});
  CHECK_REFUSED("semidefinite", normal{{0, 0}, {{1e-20f, 2e-20f}, {2e-20f, 1e-20f}}});
  CHECK_REFUSED("semidefinite",
                thrand::multivariate_normal<double, 2>{{0, 0}, {{1, 0}, {0, -1e-7}}});
  CHECK_REFUSED("symmetric", normal{{0, 0}, {{1, 0}, {0.5f, 1}}});
  CHECK_REFUSED("finite", normal{{0, 0}, {{1, NAN}, {NAN, 1}}});
  CHECK_REFUSED("mean", normal{{0, NAN}, {{1, 0}, {0, 1}}});
  CHECK_REFUSED("alpha", thrand::dirichlet<float, 3>{{1, 2, -1}});
  CHECK_REFUSED("sum to 1", thrand::multinomial<int, 2>{5, {1, 2}});
  CHECK_REFUSED("0 to 1", thrand::multinomial<int, 2>{5, {1.5, -0.5}});
  CHECK_REFUSED("n must", thrand::multinomial<int, 2>{-5, {0.5, 0.5}});
}
