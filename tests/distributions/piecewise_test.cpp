#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace {

using doubles = std::vector<double>;

constexpr thrand::key key{37};

template <class Table>
auto drawn(const Table& table, int64 n) {
  return test::by_packets(make_random_iterator(key, table.distribution()), n);
}

// The area under the density up to x. For a constant one, the heights are of the intervals.
double area(const doubles& ends, const doubles& heights, double x) {
  double sum = 0;
  for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
    const double width = ends[i + 1] - ends[i];
    const double t = std::clamp((x - ends[i]) / width, 0., 1.);
    sum += heights.size() < ends.size()
               ? heights[i] * t
               : width * t * (heights[i] + (heights[i + 1] - heights[i]) * t / 2);
  }
  return sum;
}

// Kolmogorov's, times the root of the count. A sound sampler passes 2.7 for one key in a million.
template <class T>
double distance(std::vector<T> x, const doubles& ends, const doubles& heights) {
  std::ranges::sort(x);
  REQUIRE((x.front() >= ends.front() && x.back() < ends.back()));
  const auto n = static_cast<double>(x.size());
  const double total = area(ends, heights, ends.back());
  double worst = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    worst =
        std::max(worst, std::abs(area(ends, heights, x[i]) / total - static_cast<double>(i) / n));
  }
  return worst * std::sqrt(n);
}

}  // namespace

TEST_CASE_TEMPLATE("piecewise densities fit, at any scale", T, float, double) {
  const int64 n = test::goes_large() ? 1 << 20 : 1 << 17;
  for (const double scale : {0x1p-80, 1., 0x1p80}) {
    const doubles ends{-3 * scale, -scale, 0, scale / 4, 5 * scale};
    const doubles weights{1e200, 0, 4e200, 2e200};
    const auto flat = drawn(thrand::piecewise_constant<T>{exec(), ends, weights}, n);
    CHECK(distance(flat, ends, weights) < 2.7);
    CHECK(std::ranges::none_of(flat, [&](T x) { return x >= -scale && x < 0; }));

    const thrand::uvector<double> on_device(ends, exec());
    const auto sloped = drawn(thrand::piecewise_linear<T>{exec(), on_device, {0, 3, 1, 1, 0.5}}, n);
    CHECK(distance(sloped, ends, {0, 3, 1, 1, 0.5}) < 2.7);
    CHECK(distance(sloped, ends, {0, 3, 1, 1, 0.6}) > 2.7);
  }
}

TEST_CASE("an interval never gives its upper end") {
  const thrand::piecewise_linear<float> narrow{exec(), {1, 1 + 0x1p-23}, {0, 1}};
  CHECK(std::ranges::count(drawn(narrow, 1000), 1.f) == 1000);
}

TEST_CASE("bad boundaries and weights are refused by their number") {
  using constant = thrand::piecewise_constant<float>;
  using linear = thrand::piecewise_linear<float>;
  CHECK_REFUSED("from 2 to", constant{exec(), {1}, {}});
  CHECK_REFUSED("boundary 2 must be above", constant{exec(), {0, 1, 1 + 1e-12}, {1, 1}});
  CHECK_REFUSED("boundary 1 must be from", constant{exec(), {0, INFINITY}, {1}});
  CHECK_REFUSED("each of the 1 intervals", constant{exec(), {0, 1}, {1, 1}});
  CHECK_REFUSED("each of the 2 boundaries", linear{exec(), {0, 1}, {1}});
  CHECK_REFUSED("weight 1 must be finite", linear{exec(), {0, 1}, {1, NAN}});
  CHECK_REFUSED("all weights are zero", linear{exec(), {0, 1}, {0, 0}});
}
