// Each element of a histogram is in the bin that exact arithmetic gives it.
#include "support/support.hpp"

#include <thrust/count.h>

#include <cmath>
#include <limits>
#include <random>

namespace {

using counts = std::vector<int64>;

template <class T, class Lower, class Upper>
counts binned(const std::vector<T>& values, int bins, Lower lower, Upper upper) {
  const thrand::uvector<T> stored(values, exec());
  return thrand::histogram(exec(), stored, bins, lower, upper).to_host();
}

// The oracle counts in 128 bits. All its numbers are whole multiples of 2^exponent, and below 2^90
// of those.
template <class T, class Bound>
counts exactly_binned(const std::vector<T>& values, int bins, Bound lower, Bound upper,
                      int exponent) {
  const auto whole = [&](long double x) {
    return static_cast<__int128_t>(std::ldexp(x, -exponent));
  };
  counts expected(bins);
  for (const T x : values) {
    const __int128_t distance = whole(x) - whole(lower), width = whole(upper) - whole(lower);
    if (distance >= 0 && distance < width) ++expected[distance * bins / width];
  }
  return expected;
}

// The two ends come first.
int some_edge(int i, int bins, std::mt19937_64& random) {
  return i < 2 ? i * bins : static_cast<int>(random() % bins);
}

template <class T>
void check_floats_beside_edges(int least_exponent, int greatest_exponent) {
  std::mt19937_64 random{5};
  int wrong = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const int exponent =
        std::uniform_int_distribution{least_exponent, greatest_exponent - 1}(random);
    const int bins = 1 + static_cast<int>(random() % (2U << trial % 15));
    const auto digits = [&] { return static_cast<double>(static_cast<int64>(random()) >> 12); };
    const double start = digits();
    const double width = 1 + std::floor(std::ldexp(std::abs(digits()), -(trial % 7 * 8)));
    const double lower = std::ldexp(start, exponent - 52);
    const double upper = std::ldexp(start + width, exponent - 52);
    if (lower == upper) continue;

    std::vector<T> values;
    for (int i = 0; i < 60; ++i) {
      const auto edge = static_cast<long double>(some_edge(i, bins, random));
      auto x = static_cast<T>(lower + edge * (static_cast<long double>(upper) - lower) / bins);
      for (int j = 0; j < 4; ++j) x = std::nextafter(x, std::numeric_limits<T>::lowest());
      for (int j = 0; j < 9; ++j, x = std::nextafter(x, std::numeric_limits<T>::max())) {
        if (x == 0 || std::ilogb(x) > exponent - 32) values.push_back(x);
      }
    }
    wrong += binned(values, bins, lower, upper) !=
             exactly_binned(values, bins, lower, upper, exponent - 85);
  }
  CHECK(wrong == 0);
}

template <class T>
void check_integers_beside_edges() {
  std::mt19937_64 random{6};
  int wrong = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const int bins = 1 + static_cast<int>(random() % (2U << trial % 15));
    const auto lower = static_cast<T>(random());
    const auto room = static_cast<std::uint64_t>(__int128_t{std::numeric_limits<T>::max()} - lower);
    const std::uint64_t width = room >> random() % (8 * sizeof(T));
    if (width == 0) continue;
    const auto upper = static_cast<T>(lower + width);

    std::vector<T> values;
    for (int i = 0; i < 60; ++i) {
      const __int128_t edge = some_edge(i, bins, random);
      for (const int j : {-1, 0, 1})
        values.push_back(static_cast<T>(lower + edge * width / bins + j));
    }
    wrong += binned(values, bins, lower, upper) != exactly_binned(values, bins, lower, upper, 0);
  }
  CHECK(wrong == 0);
}

struct index_as_float {
  THRAND_HOST_DEVICE float operator()(int64 i) const { return static_cast<float>(i - 8'912'896); }
};

}  // namespace

TEST_CASE("floats beside an edge are in the exact bin") {
  check_floats_beside_edges<float>(-20, 20);
  check_floats_beside_edges<float>(-145, -100);
  check_floats_beside_edges<float>(120, 127);
  check_floats_beside_edges<double>(-20, 20);
  check_floats_beside_edges<double>(-1060, -950);
  check_floats_beside_edges<double>(1015, 1024);
}

TEST_CASE("integers beside an edge are in the exact bin") {
  check_integers_beside_edges<int64>();
  check_integers_beside_edges<std::uint64_t>();
  check_integers_beside_edges<std::int8_t>();
}

TEST_CASE("an element that the bounds dwarf is on its side of the edge") {
  CHECK(binned<float>({-0.03f}, 2, -1e6, 1e6) == counts{1, 0});
  CHECK(binned<float>({-1e-45f, -0.f, 0}, 2, -3e38, 3e38) == counts{1, 2});
  CHECK(binned<double>({-5e-324, 0, 1e308, NAN}, 2, -1.7e308, 1.7e308) == counts{1, 2});
  CHECK(binned<double>({1, 2}, 2, 5e-324, 2.0) == counts{1, 0});
  CHECK(binned<thrand::half>({-0.03f, 0.f, INFINITY}, 2, -1e6, 1e6) == counts{1, 1});
  CHECK(binned<int64>({INT64_MIN, -1, 0, INT64_MAX}, 2, -1e300, 1e300) == counts{2, 2});
}

TEST_CASE("the bounds of a histogram are taken as they are given") {
  CHECK(binned<float>({0.7f, 0.1f}, 1, 0.1, 0.7) == counts{2});
  CHECK(binned<float>({0.7f, 0.1f}, 1, 0.1f, 0.7f) == counts{1});
  CHECK(binned<float>({1, 2}, 3, 1 + 1e-12, 1 + 2e-12) == counts{0, 0, 0});

  constexpr int64 now = 1'700'000'000'000'000'001;
  CHECK(binned<int64>({now - 1, now, now + 1, now + 2, now + 4}, 2, now, now + 4) == counts{2, 1});
  CHECK(binned<double>({1.7e18}, 2, now - 2, now + 1) == counts{1, 0});
  CHECK(binned<int64>({-1, 0, 1, 2, 3}, 2, -0.5, 2.5) == counts{1, 2});
  CHECK(binned<int64>({0, 1}, 2, 0.0, 1e-320) == counts{1, 0});
  CHECK(binned<std::uint64_t>({0, UINT64_MAX}, 2, -2, 2) == counts{0, 1});
  CHECK(binned<std::uint64_t>({0, UINT64_MAX}, 2, 0, 0x1p64) == counts{1, 1});
  CHECK(binned<std::uint64_t>({0, UINT64_MAX}, 1, -2, 0) == counts{0});
}

TEST_CASE("a histogram may have more bins than a float can number") {
  constexpr int bins = 17'825'792;
  const auto each = thrand::views::iota(bins) | thrand::views::transform(index_as_float{});
  const auto found = thrand::histogram(exec(), each, bins, -bins / 2, bins / 2);
  CHECK(thrust::count(exec(), found.begin(), found.end(), 1) == bins);
}
