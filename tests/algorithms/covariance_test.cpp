#include "support/support.hpp"

#include <cmath>
#include <vector>

namespace {

namespace views = thrand::views;

constexpr thrand::key key{31};

// Of a row-major matrix, in long double.
template <class T>
void check_covariance(const std::vector<double>& found, const std::vector<T>& x,
                      std::size_t columns) {
  const std::size_t rows = x.size() / columns;
  std::vector<long double> d(x.size());
  for (std::size_t j = 0; j < columns; ++j) {
    long double sum = 0;
    for (std::size_t i = j; i < x.size(); i += columns)
      sum += d[i] = static_cast<long double>(x[i]) - x[j];
    for (std::size_t i = j; i < x.size(); i += columns) d[i] -= sum / rows;
  }
  const auto exact = [&](std::size_t a, std::size_t b) {
    long double sum = 0;
    for (std::size_t i = 0; i < x.size(); i += columns) sum += d[i + a] * d[i + b];
    return sum / (rows - 1);
  };
  REQUIRE(found.size() == columns * columns);
  for (std::size_t a = 0; a < columns; ++a) {
    for (std::size_t b = 0; b < columns; ++b) {
      REQUIRE(std::abs(found[a * columns + b] - exact(a, b)) <=
              1e-11 * std::sqrt(exact(a, a) * exact(b, b)));
      REQUIRE(found[a * columns + b] == found[b * columns + a]);
    }
  }
}

template <class Dist>
void check_rows(const Dist& dist) {
  for (const int columns : {1, 3, 9}) {
    for (const int rows : {2, 20'001}) {
      const auto x = thrand::to_uvector(exec(), views::random(key, dist, rows * columns));
      check_covariance(thrand::covariance(exec(), x | views::rows(columns)).to_host(), x.to_host(),
                       columns);
    }
  }
}

struct first_is_positive {
  THRAND_HOST_DEVICE bool operator()(float z, int /*die*/) const { return z > 0; }
};

}  // namespace

TEST_CASE("the covariance of rows is right, also where numbers differ only in their last digits") {
  check_rows(thrand::normal<double>{3, 2});
  check_rows(thrand::uniform<double>{1, 1 + 0x1p-50});
  check_rows(thrand::uniform_int<int64>{1'700'000'000'000'000'000, 1'700'000'000'000'000'009});
}

TEST_CASE("the parts of tuples and arrays give the bits that rows of them do") {
  const auto flat = [](const auto& elements) {
    std::vector<double> all;
    for (const auto& x : elements)
      cuda::std::apply([&](auto... part) { (all.push_back(part), ...); }, x);
    return all;
  };
  const auto pairs =
      views::random(key, thrand::normal<float>{}, thrand::uniform_int<int>{1, 6}, 5000);
  const auto kept = pairs | views::filter(first_is_positive{});
  check_covariance(thrand::covariance(exec(), kept).to_host(),
                   flat(thrand::to_uvector(exec(), kept).to_host()), 2);

  const auto points =
      thrand::to_uvector(exec(), views::random(key, thrand::uniform_on_sphere<float, 5>{}, 5000));
  const std::vector<double> all = flat(points.to_host());
  CHECK(thrand::covariance(exec(), points).to_host() ==
        thrand::covariance(thrust::host, thrand::view{all.data(), 25'000} | views::rows(5))
            .to_host());

  CHECK(std::isnan(
      thrand::covariance(exec(), pairs | views::take(1) | views::filter(first_is_positive{}))
          .element(3)));
  CHECK(std::isnan(thrand::covariance(exec(), kept | views::take(0)).element(3)));
}
