#include <thrand/random/sobol.hpp>

#include "support/golden.hpp"
#include "support/support.hpp"

#include <cmath>
#include <fstream>
#include <set>
#include <string>

namespace {

constexpr thrand::key key{3};
constexpr int dimensions = thrand::sobol_dimensions;

struct to_normal {
  THRAND_HOST_DEVICE float operator()(float u) const { return thrand::math::normal_quantile(u); }
};

// The mean square error of the mean of n points over many keys, in units of 1 / (12 n^3).
template <class Point>
double error_of_mean(int n, Point point) {
  constexpr int trials = 2000;
  double squares = 0;
  for (int trial = 0; trial < trials; ++trial) {
    double error = 0;
    for (int i = 0; i < n; ++i) error += (point(key.fold_in(trial), i) - 0.5) / n;
    squares += error * error;
  }
  return squares / trials * 12 * n * n * n;
}

}  // namespace

TEST_CASE("plain points are SciPy's, in every dimension and direction") {
  std::ifstream file{"random/sobol.txt"};
  std::string heading;
  std::getline(file, heading);
  const auto z = thrand::make_sobol_iterator<double>(dimensions);
  int lines = 0;
  for (int64 point = 0, expected = 0; file >> point >> expected; ++lines) {
    CAPTURE(point);
    const auto row = test::by_packets(z + point * dimensions, dimensions);
    int64 sum = 0;
    for (int d = 0; d < dimensions; ++d) sum += (d + 1) * static_cast<int64>(row[d] * 0x1p32);
    CHECK(sum == expected);
  }
  CHECK(lines == 91);
}

TEST_CASE_TEMPLATE("points stay inside the unit interval, and past the limits are refused", T,
                   float, double) {
  CHECK(thrand::sobol<T>(0, 0) > 0);
  // The point whose digits are all ones.
  CHECK(thrand::sobol<T>(0xaaaaaaaa, 0) > T(0.9999999));
  CHECK(thrand::sobol<T>(0xaaaaaaaa, 0) < 1);
  CHECK_REFUSED("the point", thrand::sobol<T>(thrand::sobol_points, 0));
  CHECK_REFUSED("the point", thrand::sobol<T>(-1, 0));
  CHECK_REFUSED("the dimension", thrand::sobol<T>(key, 0, dimensions));
  CHECK_REFUSED("the dimension", thrand::sobol<T>(0, -1));
  const auto end = thrand::make_sobol_iterator<T>(4) + 4 * thrand::sobol_points;
  CHECK_REFUSED("the point", *end);
  CHECK_REFUSED("the point", thrust::reduce(thrust::host, end - 5000, end + 1));
  CHECK_REFUSED("the point", test::by_packets(end - 5000, 5001));
  CHECK_REFUSED("1 to 1111", thrand::make_sobol_iterator<T>(dimensions + 1));
  CHECK_REFUSED("1 to 1111", thrand::make_sobol_iterator<T>(key, 0));
}

TEST_CASE_TEMPLATE("runs give each coordinate, across rows and up to the last point", T, float,
                   double) {
  constexpr int64 n = 9000;
  const auto agree = [](auto z) {
    CHECK((test::all_bits(test::by_packets(z, n)) == test::all_bits(test::one_by_one(z, n))));
  };
  for (const int64 width : {1, 3, 4, 6, 252, 1108, 1111}) {
    for (const int64 start : {int64{0}, int64{5}, (width << 24) - 4096, (width << 32) - n}) {
      CAPTURE(width);
      CAPTURE(start);
      agree(thrand::make_sobol_iterator<T>(width) + start);
      agree(thrand::make_sobol_iterator<T>(key, width) + start);
    }
  }
}

TEST_CASE("a device key scrambles as its value does") {
  const thrand::device_generator on_device{3, exec()};
  const auto z = thrand::make_sobol_iterator(thrand::generator{3}.next(), 8);
  CHECK((test::by_packets(thrand::make_sobol_iterator(on_device.key(), 8), 5000) ==
         test::one_by_one(z, 5000)));
}

TEST_CASE("scrambled points still fall one to a box") {
  constexpr int digits = 16;
  constexpr int64 points = 1 << digits;
  const auto z = thrand::make_sobol_iterator(key, 3);
  const auto x = test::by_packets(z, 3 * points);
  CHECK(x == test::one_by_one(z, 3 * points));
  CHECK(x[3 * 77 + 2] == thrand::sobol(key, 77, 2));
  for (int across = 0; across <= digits; across += 4) {
    std::set<std::pair<int, int>> boxes;
    for (int64 i = 0; i < points; ++i) {
      boxes.emplace(std::ldexp(x[3 * i], across), std::ldexp(x[3 * i + 1], digits - across));
    }
    CHECK(boxes.size() == points);
  }
}

// The bounds are five deviations.
TEST_CASE("scrambling has Owen's variance, and a digital shift does not") {
  const auto scrambled = [](thrand::key k, int i) { return thrand::sobol<double>(k, i, 5); };
  for (const int n : {1, 8, 256}) CHECK(std::abs(error_of_mean(n, scrambled) - 1) < 0.16);
  const auto shifted = [](thrand::key k, int i) {
    const auto digits = static_cast<std::uint32_t>(thrand::sobol<double>(i, 5) * 0x1p32);
    return (digits ^ static_cast<std::uint32_t>(k.seed())) * 0x1p-32;
  };
  CHECK(error_of_mean(8, shifted) > 1.16);
  // Dimensions are scrambled apart: the first point's coordinates would otherwise be equal.
  const auto first_point = [](thrand::key k, int i) { return thrand::sobol<double>(k, 0, i); };
  CHECK(std::abs(error_of_mean(16, first_point) / 256 - 1) < 0.16);
}

TEST_CASE("the normal quantile turns points into normals") {
  constexpr int64 n = 1 << 18;
  const auto z = thrust::make_transform_iterator(thrand::make_sobol_iterator(key, 4), to_normal{});
  const auto sum = [&](const auto& policy) {
    return thrust::transform_reduce(policy, z, z + n, test::square{}, 0.f, cuda::std::plus<>{});
  };
  // Random points would be off by 3e-3.
  CHECK(std::abs(sum(exec()) / n - 1) < 3e-4);
  CHECK(sum(exec()) == sum(thrust::host));
}

TEST_CASE("scrambled points keep their bits") {
  const test::golden_file golden{"random/golden.txt", 4};
  const auto z =
      thrand::make_sobol_iterator<double>(thrand::key{0x0123456789abcdef, 0xfedcba9876543210}, 2);
  golden.check("scrambled sobol", test::all_bits(test::by_packets(z + 6'000'000'000, 500)));
}
