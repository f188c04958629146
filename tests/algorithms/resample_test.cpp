#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace {

using thrand::uvector;

std::vector<int> resampled(thrand::key key, const std::vector<double>& weights, int count) {
  const uvector<double> stored(weights, exec());
  uvector<int> out(count, exec());
  thrand::systematic_resample(exec(), key, stored, out);
  return out.to_host();
}

}  // namespace

TEST_CASE("each index comes as often as its weight asks, rounded up or down") {
  for (const double scale : {1e-300, 1., 1e300}) {
    auto weights =
        test::one_by_one(make_random_iterator(thrand::key{1}, thrand::exponential<double>{}), 3000);
    for (int i = 0; i < 3000; ++i) weights[i] = i % 3 == 0 || i == 2999 ? 0 : weights[i] * scale;
    const double total = std::reduce(weights.begin(), weights.end());
    for (const int count : {1, 3000, 50'001}) {
      const std::vector<int> picks = resampled(thrand::key{count}, weights, count);
      REQUIRE(std::ranges::is_sorted(picks));
      std::vector<int> times(3000);
      for (const int i : picks) ++times.at(i);
      for (int i = 0; i < 3000; ++i) REQUIRE(std::abs(times[i] - count * (weights[i] / total)) < 1);
    }
  }
}

TEST_CASE("the rounding is unbiased") {
  constexpr int trials = 2000;
  int firsts = 0;
  for (int i = 0; i < trials; ++i)
    firsts += resampled(thrand::key{i}, {0.1, 0.9}, 3)[0] == 0 ? 1 : 0;
  // Five deviations give a false alarm for one key in a million.
  CHECK(std::abs(firsts - 0.3 * trials) < 5 * std::sqrt(0.21 * trials));
}

TEST_CASE("bad weights are refused, and the output stays as it was") {
  const thrand::key key{2};
  CHECK_REFUSED("weight 1 is NaN", resampled(key, {1, NAN}, 2));
  CHECK_REFUSED("all weights are zero", resampled(key, {0, 0}, 2));
  CHECK_REFUSED("no weights", resampled(key, {}, 2));
  CHECK(resampled(key, {}, 0).empty());

  const uvector<double> weights(std::vector<double>{1, -1}, exec());
  auto out = test::filled(2, 9);
  thrand::scalar<thrand::input_status> status{exec()};
  thrand::systematic_resample(exec(), key, weights, out, status);
  CHECK(status.get().fault == thrand::input_fault::negative_weight);
  CHECK(out.to_host() == std::vector{9, 9});
}
