#include <thrand/random/sobol.hpp>

#include "support/golden.hpp"
#include "support/support.hpp"

#include <thrust/transform.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr thrand::key key{3};
constexpr thrand::linear_scramble linear{key};
constexpr int dimensions = thrand::sobol_dimensions;

struct to_normal {
  THRAND_HOST_DEVICE float operator()(float u) const { return thrand::math::normal_quantile(u); }
};

// The mean square error of the mean of n points over many keys, in units of 1 / (12 n^3).
template <class Point>
double error_of_mean(int n, Point point, int trials = 2000) {
  double squares = 0;
  for (int trial = 0; trial < trials; ++trial) {
    double error = 0;
    for (int i = 0; i < n; ++i) error += (point(key.fold_in(trial), i) - 0.5) / n;
    squares += error * error;
  }
  return squares / trials * 12 * n * n * n;
}

// Hides an iterator from thrand, which would read it in bulk.
template <class It>
struct element_of {
  It first;

  THRAND_HOST_DEVICE typename It::value_type operator()(int64 i) const { return first[i]; }
};

// The numbers of points in the boxes of a grid of 2^across by 2^down, in rising order.
std::vector<int> box_counts(const std::vector<std::uint32_t>& digits, int width, int x, int y,
                            int across, int down) {
  std::vector<int> counts(std::size_t{1} << (across + down));
  for (std::size_t row = 0; row < digits.size(); row += width) {
    const std::uint64_t u = digits[row + x], v = digits[row + y];
    ++counts[u >> (32 - across) << down | v >> (32 - down)];
  }
  std::ranges::sort(counts);
  return counts;
}

template <class Check>
void for_each_scramble(const Check& check) {
  check();
  check(key);
  check(linear);
}

}  // namespace

TEST_CASE("plain points are SciPy's, in every dimension and direction") {
  std::ifstream file{"random/sobol.txt"};
  std::string heading;
  std::getline(file, heading);
  const auto z = thrand::make_sobol_iterator<std::uint32_t>(dimensions);
  int lines = 0;
  for (int64 point = 0, expected = 0; file >> point >> expected; ++lines) {
    CAPTURE(point);
    const auto row = test::by_packets(z + point * dimensions, dimensions);
    int64 sum = 0;
    bool all_agree = true;
    for (int d = 0; d < dimensions; ++d) {
      sum += (d + 1) * int64{row[d]};
      all_agree &= thrand::sobol<double>(point, d) == (row[d] + 0.5) * 0x1p-32;
    }
    CHECK(sum == expected);
    CHECK(all_agree);
  }
  CHECK(lines == 92);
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
  CHECK_REFUSED("the point", test::by_packets(end - (1 << 20), (1 << 20) + 1));
  CHECK_REFUSED("the point", test::by_packets(end - 4 * thrand::sobol_points - 1, 1 << 20));
  CHECK_REFUSED("0 to 21200", thrand::sobol<T>(linear, 0, dimensions));
  CHECK_REFUSED("1 to 21201", thrand::make_sobol_iterator<T>(dimensions + 1));
  CHECK_REFUSED("1 to 21201", thrand::make_sobol_iterator<T>(key, 0));
}

TEST_CASE_TEMPLATE("runs give each coordinate, across rows and up to the last point", T, float,
                   double) {
  constexpr int64 n = 9000;
  for (const int64 width : {1, 3, 4, 6, 252, 1108, 1111, 1113, 1116, dimensions}) {
    for (const int64 start : {int64{0}, int64{5}, (width << 24) - 4096, (width << 32) - n}) {
      CAPTURE(width);
      CAPTURE(start);
      for_each_scramble([&](auto... scramble) {
        const auto z = thrand::make_sobol_iterator<T>(scramble..., width) + start;
        CHECK((test::all_bits(test::by_packets(z, n)) == test::all_bits(test::one_by_one(z, n))));
      });
    }
  }
}

// Those go by columns: on the CPU from 512 points, and on the GPU from up to 2^22 elements too.
TEST_CASE_TEMPLATE("long fills give each coordinate, and write nothing else", T, float, double) {
  for (const int64 width : {1, 7, 255, 1120}) {
    const int64 n = std::max<int64>(513 * width, test::on_gpu() ? 1 << 22 : 0) + 11;
    for (const int64 start : {int64{0}, int64{3}, 1001 * width + 3, (width << 32) - n}) {
      CAPTURE(width);
      CAPTURE(start);
      if (!test::on_gpu() && width > 7 && start != 1001 * width + 3) continue;
      for_each_scramble([&](auto... scramble) {
        const auto z = thrand::make_sobol_iterator<T>(scramble..., width) + start;
        auto expected = test::tabulated<T>(n, element_of<decltype(z + 0)>{z}).to_host();
        expected.insert(expected.begin(), width, -1);
        expected.push_back(-1);
        auto found = test::filled<T>(width + n + 1, -1);
        thrust::copy_n(exec(), z, n, found.begin() + width);
        CHECK((found.to_host() == expected));
      });
    }
  }
}

TEST_CASE("a long transform pairs each coordinate with its own element of an array") {
  const int64 n = (test::on_gpu() ? 1 << 23 : 1 << 14) + 5;
  const auto z = thrand::make_sobol_iterator<std::uint32_t>(linear, 7) + 100;
  auto x = test::tabulated<std::uint32_t>(n, cuda::std::identity{});
  thrust::transform(exec(), x.begin(), x.end(), z, x.begin(), cuda::std::bit_xor<>{});
  auto expected = test::by_packets(z, n);
  for (int64 i = 0; i < n; ++i) expected[i] ^= static_cast<std::uint32_t>(i);
  CHECK((x.to_host() == expected));
}

TEST_CASE("an iterator of a distribution's values inverts each coordinate") {
  const int64 n = (test::on_gpu() ? 1 << 23 : 1 << 12) + 5;
  const auto agree = [&](auto scramble) {
    const auto z = thrand::make_sobol_iterator(scramble, thrand::normal<double>{}, 3) + 1;
    static_assert(thrand::fuses<decltype(z + 0)>);
    const auto values = test::by_packets(z, n);
    for (int64 i = n - 1; i >= 0; i -= n / 1000) {
      const auto u = thrand::sobol<double>(scramble, (i + 1) / 3, (i + 1) % 3);
      REQUIRE(values[i] == thrand::math::normal_quantile(u));
    }
  };
  agree(key);
  agree(linear);
}

TEST_CASE("a device key scrambles as its value does, and in order with its generator") {
  const thrand::device_generator on_device{3, exec()};
  const auto agree = [](auto deferred, auto plain) {
    const auto z = thrand::make_sobol_iterator(deferred, 8);
    for (const int n : {1000, test::on_gpu() ? 1 << 20 : 5000}) {
      CHECK((test::by_packets(z, n) == test::one_by_one(thrand::make_sobol_iterator(plain, 8), n)));
    }
    int owners = 0;
    thrand::detail::for_each_owner(z, [&](auto* who) { owners += who != nullptr ? 1 : 0; });
    CHECK(owners == 1);
  };
  const thrand::key value = thrand::generator{3}.next();
  agree(on_device.key(), value);
  agree(thrand::linear_scramble{on_device.key()}, thrand::linear_scramble{value});
}

TEST_CASE("in the first two dimensions, any aligned run of points falls one to a box") {
  constexpr int digits = 14;
  for_each_scramble([](auto... scramble) {
    for (const int64 first : {int64{0}, int64{77'777} << digits}) {
      const auto z = thrand::make_sobol_iterator<std::uint32_t>(scramble..., 2) + 2 * first;
      const auto x = test::by_packets(z, 2 << digits);
      for (int across = 0; across <= digits; ++across) {
        CHECK(box_counts(x, 2, 0, 1, across, digits - across).front() == 1);
      }
    }
  });
}

TEST_CASE("every dimension is stratified, and a scramble keeps the spread of each pair") {
  constexpr int digits = 5;
  const auto points = [](auto... scramble) {
    const auto z = thrand::make_sobol_iterator<std::uint32_t>(scramble..., dimensions);
    return test::by_packets(z + (int64{dimensions} << 20), dimensions << digits);
  };
  const auto plain = points();
  for (const auto& x : {points(key), points(linear)}) {
    int uneven = 0, changed = 0, clumped = 0;
    for (int d = 1; d < dimensions; ++d) {
      uneven += box_counts(x, dimensions, d, 0, digits, 0).front() == 1 ? 0 : 1;
      const auto counts = box_counts(x, dimensions, d - 1, d, 2, 3);
      changed += counts == box_counts(plain, dimensions, d - 1, d, 2, 3) ? 0 : 1;
      clumped += counts.back() > 1 ? 1 : 0;
    }
    CHECK(uneven == 0);
    CHECK(changed == 0);
    // So few points do not fill every pair's boxes, which the count must notice.
    CHECK(clumped > 0);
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

// Most linear scrambles have next to no error, and one in n has that of a shift. So the bounds, of
// five deviations, need more trials.
TEST_CASE("the linear scramble has Owen's variance too") {
  const auto scrambled = [](thrand::key k, int i) {
    return thrand::sobol<double>(thrand::linear_scramble{k}, i, 5);
  };
  for (const int n : {1, 2, 8}) CHECK(std::abs(error_of_mean(n, scrambled, 30'000) - 1) < 0.12);
  const auto first_point = [](thrand::key k, int i) {
    return thrand::sobol<double>(thrand::linear_scramble{k}, 0, i);
  };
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
  constexpr thrand::key k{0x0123456789abcdef, 0xfedcba9876543210};
  const auto bits = [](auto scramble) {
    const auto z = thrand::make_sobol_iterator<double>(scramble, 2);
    return test::all_bits(test::by_packets(z + 6'000'000'000, 500));
  };
  golden.check("scrambled sobol", bits(k));
  golden.check("linearly scrambled sobol", bits(thrand::linear_scramble{k}));
}
