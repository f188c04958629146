// Random vectors whose size is known only at run time.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <cuda/std/mdspan>
#include <numeric>
#include <vector>

namespace {

namespace views = thrand::views;
using cuda::std::array;
using thrand::uvector;

constexpr thrand::key key{19};
constexpr int rows = 700;

template <class Range>
auto stored(const Range& values) {
  return uvector<typename Range::value_type>(std::vector(values.begin(), values.end()), exec());
}

// The elements of a family with a fixed size, one after another.
template <class Dist>
auto fixed(const Dist& dist) {
  std::vector<typename Dist::result_type::value_type> all;
  for (const auto& x : test::one_by_one(make_random_iterator(key, dist), rows)) {
    all.insert(all.end(), x.begin(), x.end());
  }
  return all;
}

// That of a random walk, whose steps have variance 1.
std::vector<double> walk_covariance(int n) {
  std::vector<double> entries(int64{n} * n);
  for (int i = 0; i < n * n; ++i) entries[i] = 1 + std::min(i / n, i % n);
  return entries;
}

}  // namespace

TEST_CASE_TEMPLATE("rows of shares are those of the Dirichlet with a fixed size", T, float,
                   double) {
  uvector<T> out(5 * rows, exec());
  for (const array<T, 5> alpha : {array<T, 5>{2, 3, 4, 1, 900},
                                  {0.5, 0, 7, T(1e-3), 1},
                                  {T(1e-5), T(2e-5), 0, T(0.01), T(1e-20)},
                                  {0, 0, 0.5, 0, 0}}) {
    const auto on_device = stored(alpha);
    thrand::fill_dirichlet(exec(), key, on_device, out | views::rows(5));
    CHECK(out.to_host() == fixed(thrand::dirichlet<T, 5>{alpha}));
  }
}

TEST_CASE("so are rows of counts") {
  uvector<int> out(int64{4} * rows, exec());
  for (const array<double, 4> p : {array{0.1, 0.2, 0.3, 0.4}, {0.7, 0, 0.3, 0}}) {
    const auto on_device = stored(p);
    for (const int n : {0, 20, 1'000'000}) {
      thrand::fill_multinomial(exec(), key, n, on_device, out | views::rows(4));
      CHECK(out.to_host() == fixed(thrand::multinomial<int, 4>{n, p}));
    }
  }
  const array<int64, 4> colors{500, 0, 3000, 7};
  const auto on_device = stored(colors);
  for (const int drawn : {0, 30, 2000, 3507}) {
    thrand::fill_multivariate_hypergeometric(exec(), key, on_device, drawn, out | views::rows(4));
    const auto counts = out.to_host();
    CHECK(counts == fixed(thrand::multivariate_hypergeometric<int, 4>{colors, drawn}));
    CHECK(std::reduce(counts.begin(), counts.end()) == drawn * rows);
  }
}

TEST_CASE_TEMPLATE("and rows of normals, also for a singular covariance", T, float, double) {
  using normal = thrand::multivariate_normal<T, 19>;
  typename normal::vector mean;
  std::iota(mean.begin(), mean.end(), T{-3});
  const auto on_device = stored(mean);
  uvector<T> out(19 * rows, exec());
  for (const int rank : {19, 4}) {
    std::vector<double> entries = walk_covariance(19);
    typename normal::matrix covariance;
    for (int i = 0; i < 19 * 19; ++i) {
      entries[i] = std::min<double>(entries[i], rank) / 7;
      covariance[i / 19][i % 19] = static_cast<T>(entries[i]);
    }
    const thrand::covariance_factor<T> factor{exec(), entries};
    thrand::fill_multivariate_normal(exec(), key, on_device, factor, out | views::rows(19));
    CHECK(out.to_host() == fixed(normal{mean, covariance}));
  }
}

TEST_CASE("many dimensions have their covariance") {
  constexpr int n = 70;
  constexpr int samples = 4000;
  const std::vector<double> wanted = walk_covariance(n);
  const auto on_device = stored(wanted);
  const thrand::covariance_factor<float> factor{exec(), cuda::std::mdspan{on_device.data(), n, n}};
  const auto mean = test::filled(n, 100.f);
  uvector<float> out(int64{n} * samples, exec());
  thrand::fill_multivariate_normal(exec(), key, mean, factor, out | views::rows(n));
  const auto found = thrand::covariance(exec(), out | views::rows(n)).to_host();
  // Six deviations give a false alarm for one key in 200,000.
  for (int i = 0; i < n * n; ++i) {
    const double product = (1 + i / n) * (1 + i % n);  // NOLINT(bugprone-integer-division)
    REQUIRE(std::abs(found[i] - wanted[i]) <
            6 * std::sqrt((product + wanted[i] * wanted[i]) / samples));
  }
}

TEST_CASE("each row may have its own parameters, and the matrix any layout") {
  const std::vector<double> each{0.5, 0.5, 0, 0.1, 0.2, 0.7};
  std::vector<int> counts(6);
  using plane = cuda::std::extents<int, 2, 3>;
  thrand::fill_multinomial(thrust::host, key, 50, cuda::std::mdspan{each.data(), 2, 3},
                           cuda::std::mdspan<int, plane, cuda::std::layout_left>{counts.data()});
  const auto first = make_random_iterator(key, thrand::multinomial<int, 3>{50, {0.5, 0.5, 0}})[0];
  const auto second =
      make_random_iterator(key, thrand::multinomial<int, 3>{50, {0.1, 0.2, 0.7}})[1];
  CHECK(counts == std::vector{first[0], second[0], first[1], second[1], first[2], second[2]});
}

TEST_CASE("bad parameters are a fault that names the row") {
  uvector<float> shares(6, exec());
  uvector<int> counts(6, exec());
  const auto dirichlet = [&](const std::vector<float>& alpha) {
    const auto on_device = stored(alpha);
    thrand::fill_dirichlet(exec(), key, on_device | views::rows(2), shares | views::rows(2));
    exec().stream().synchronize();
  };
  CHECK_REFUSED("each alpha of row 2 must be", dirichlet({1, 1, 1, 1, 1, -1}));
  CHECK_REFUSED("all alphas of row 1 are 0", dirichlet({1, 1, 0, 0, 1, NAN}));
  CHECK_REFUSED("the parameters have 2 rows, and the output has 3", dirichlet({1, 1, 1, 1}));

  const auto multinomial = [&](int64 n, const std::vector<double>& p) {
    const auto on_device = stored(p);
    thrand::fill_multinomial(exec(), key, n, on_device, counts | views::rows(2));
    exec().stream().synchronize();
  };
  CHECK_REFUSED("row 0 must sum to 1", multinomial(5, {0.5, 0.6}));
  CHECK_REFUSED("row 0 must be from 0 to 1", multinomial(5, {NAN, 1}));
  CHECK_REFUSED("3 columns, and the output has 2", multinomial(5, {0, 0, 1}));
  CHECK_REFUSED("must fit", multinomial(1LL << 31, {0, 1}));
  CHECK_REFUSED("n must be from 0", multinomial(-1, {0, 1}));

  const auto urn = [&](const std::vector<int64>& colors) {
    const auto on_device = stored(colors);
    thrand::fill_multivariate_hypergeometric(exec(), key, on_device, 5, counts | views::rows(2));
    exec().stream().synchronize();
  };
  CHECK_REFUSED("row 0 has fewer items", urn({2, 2}));
  CHECK_REFUSED("the colors of row 0", urn({-1, 9}));

  using factor = thrand::covariance_factor<float>;
  CHECK_REFUSED("square", factor{exec(), {1, 0, 1}});
  CHECK_REFUSED("from 1 to 2048", factor{exec(), std::vector<double>{}});
  CHECK_REFUSED("semidefinite", factor{exec(), {1, 2, 2, 1}});
  const auto normal = [&](const std::vector<float>& mean, const factor& given) {
    const auto on_device = stored(mean);
    thrand::fill_multivariate_normal(exec(), key, on_device, given, shares | views::rows(2));
    exec().stream().synchronize();
  };
  CHECK_REFUSED("each mean of row 0", normal({0, INFINITY}, {exec(), {1, 0, 0, 1}}));
  CHECK_REFUSED("the covariance has 1 dimensions", normal({0, 0}, {exec(), {1}}));
}
