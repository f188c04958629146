#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <cuda/std/mdspan>
#include <limits>
#include <utility>
#include <vector>

namespace {

constexpr thrand::key key{23};

template <class T>
std::vector<T> drawn(int batch, int rows, int columns) {
  thrand::uvector<T> out(int64{batch} * rows * columns, exec());
  thrand::fill_orthogonal(exec(), key, cuda::std::mdspan{out.data(), batch, rows, columns});
  return out.to_host();
}

// The Kolmogorov distance from the uniform on -1 to 1, times the root of the count. A sound sampler
// passes 2.7 for one key in a million.
double distance_from_uniform(std::vector<double> x) {
  std::ranges::sort(x);
  const auto n = static_cast<double>(x.size());
  double worst = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    worst = std::max(worst, std::abs((x[i] + 1) / 2 - static_cast<double>(i) / n));
  }
  return worst * std::sqrt(n);
}

}  // namespace

TEST_CASE_TEMPLATE("the rows are orthonormal, and a tall matrix is a wide one transposed", T, float,
                   double) {
  for (const auto& [rows, columns] :
       {std::pair{1, 1}, {2, 2}, {1, 5000}, {3, 7}, {100, 100}, {33, 301}}) {
    const std::vector<T> q = drawn<T>(2, rows, columns);
    double worst = 0;
    for (int a = rows; a < 2 * rows; ++a) {
      for (int b = rows; b <= a; ++b) {
        long double product = a == b ? -1 : 0;
        for (int i = 0; i < columns; ++i)
          product += static_cast<long double>(q[a * columns + i]) * q[b * columns + i];
        worst = std::max(worst, static_cast<double>(std::abs(product)));
      }
    }
    CHECK(worst < 20 * std::numeric_limits<T>::epsilon());

    // The first of a batch is also the matrix alone.
    std::vector<T> tall(rows * columns);
    thrand::fill_orthogonal(thrust::host, key, cuda::std::mdspan{tall.data(), columns, rows});
    for (int i = 0; i < rows * columns; ++i)
      REQUIRE(tall[rows == columns ? i : i % columns * rows + i / columns] == q[i]);
  }
  CHECK(drawn<T>(3, 0, 4).empty());
}

TEST_CASE("matrices of size 3 are uniform: so is each entry, and either determinant") {
  constexpr int n = 50'000;
  const std::vector<float> all = drawn<float>(n, 3, 3);
  std::vector<std::vector<double>> entries(9);
  std::vector<double> by_angle;
  double determinants = 0;
  for (const float* q = all.data(); q != all.data() + all.size(); q += 9) {
    for (int i = 0; i < 9; ++i) entries[i].push_back(q[i]);
    const double determinant = q[0] * (q[4] * q[8] - q[5] * q[7]) -
                               q[1] * (q[3] * q[8] - q[5] * q[6]) +
                               q[2] * (q[3] * q[7] - q[4] * q[6]);
    determinants += determinant;
    // A uniform rotation's angle t has the distribution function (t - sin t) / pi.
    const double t = std::acos(std::clamp((determinant * (q[0] + q[4] + q[8]) - 1) / 2, -1., 1.));
    by_angle.push_back(2 * (t - std::sin(t)) / std::acos(-1.) - 1);
  }
  for (const auto& entry : entries) CHECK(distance_from_uniform(entry) < 2.7);
  CHECK(distance_from_uniform(by_angle) < 2.7);
  CHECK(std::abs(determinants) < 5 * std::sqrt(n));

  // Without the correction of signs, a first entry would never be positive.
  for (double& x : entries[0]) x = -std::abs(x);
  CHECK(distance_from_uniform(entries[0]) > 2.7);
}
