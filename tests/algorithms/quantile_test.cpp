#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace {

namespace views = thrand::views;
using doubles = std::vector<double>;

constexpr thrand::key key{29};

template <class T>
doubles by_sorting(std::vector<T> x, const doubles& probabilities) {
  std::ranges::sort(x);
  doubles found;
  for (const double p : probabilities) {
    const double place = thrand::math::mul(p, x.size() - 1);
    const auto i = static_cast<std::size_t>(place);
    const auto a = static_cast<double>(x[i]);
    const auto b = static_cast<double>(x[std::min(i + 1, x.size() - 1)]);
    found.push_back(thrand::math::fma(place - std::floor(place), b - a, a));
  }
  return found;
}

template <class Dist>
void check_against_sorting(const Dist& dist) {
  for (const int wanted : {1, 4, 5, 101, 1024}) {
    doubles probabilities =
        test::one_by_one(make_random_iterator(key, thrand::uniform<double>{}), wanted);
    if (wanted > 1) probabilities[1] = 0, probabilities[2] = 1, probabilities[3] = probabilities[0];
    for (const int n : {1, 2, 1000, 60'000}) {
      CAPTURE(wanted);
      CAPTURE(n);
      const auto x = views::random(key, dist, n);
      REQUIRE(thrand::quantiles(exec(), x, probabilities).to_host() ==
              by_sorting(test::one_by_one(x.begin(), n), probabilities));
    }
  }
}

struct is_above {
  double limit;
  THRAND_HOST_DEVICE bool operator()(double x) const { return x > limit; }
};

}  // namespace

TEST_CASE("quantiles are those that sorting gives") {
  check_against_sorting(thrand::normal<float>{});
  check_against_sorting(thrand::uniform<double>{-1 - 1e-12, -1});
  check_against_sorting(thrand::uniform_int<std::int16_t>{-3, 3});
  check_against_sorting(thrand::bits<std::uint64_t>{});
}

TEST_CASE("quantiles follow a filter, and keep infinities and NaN") {
  using limits = std::numeric_limits<double>;
  const auto of = [](const doubles& x, const doubles& probabilities) {
    return thrand::quantiles(thrust::host, x, probabilities).to_host();
  };
  const double far = limits::infinity();
  CHECK(of({far, 1, -far, 2, far}, {0, 0.1, 0.25, 0.5, 0.6, 0.9}) ==
        doubles{-far, -far, 1, 2, far, far});
  CHECK(of({limits::max(), -limits::max()}, {0.5}) == doubles{0});
  CHECK(std::isnan(of({1, -limits::quiet_NaN(), 3}, {0})[0]));
  CHECK(std::isnan(of({}, {0.5})[0]));
  CHECK(of({1}, {}).empty());
  CHECK_REFUSED("from 0 to 1", of({1}, {95}));
  CHECK_REFUSED("at most 1024", of({1}, doubles(1025)));

  const auto x = views::iota(100);
  CHECK(thrand::quantiles(exec(), x | views::filter(is_above{89}), {0, 0.5}).to_host() ==
        doubles{90, 94.5});
  CHECK(std::isnan(thrand::quantiles(exec(), x | views::filter(is_above{99}), {1}).element(0)));
}
