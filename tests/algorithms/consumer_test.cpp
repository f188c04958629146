// sum, count, reduce, copy and histogram.
#include "support/support.hpp"
#include "support/tree.hpp"

#include <thrust/iterator/transform_output_iterator.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

namespace {

namespace views = thrand::views;
using cuda::std::tuple;
using test::wide;

constexpr thrand::key key{19};
constexpr int64 sizes[] = {1, 2, 31, 1000, 8192, 8193, 300'001};

auto words(int64 n) { return views::random(key, thrand::bits<std::uint32_t>{}, n); }
auto uniforms(int64 n) { return views::random(key, thrand::uniform<float>{}, n); }

template <class T>
thrand::uvector<T> stored(const std::vector<T>& values) {
  return {values, exec()};
}

struct below {
  double limit;

  THRAND_HOST_DEVICE bool operator()(double x) const { return x < limit; }
};

struct with_parts {
  THRAND_HOST_DEVICE auto operator()(float x) const {
    return tuple{x * x, x < 0.25f, cuda::std::array<double, 2>{x, -x}};
  }
};

struct points_up {
  THRAND_HOST_DEVICE bool operator()(float /*x*/, float /*y*/, float z) const { return z > 0; }
};

struct large {
  THRAND_HOST_DEVICE cuda::std::array<int64, 20> operator()(std::uint32_t x) const {
    return {{x, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, -int64{x}}};
  }
};

struct add_from {
  const float* total;

  THRAND_HOST_DEVICE float operator()(int64 i) const { return *total + static_cast<float>(i); }
};

}  // namespace

TEST_CASE("sum follows the tree, for each part of a tuple") {
  for (const int64 n : sizes) {
    CAPTURE(n);
    const auto u = test::one_by_one(uniforms(n).begin(), n);
    const auto [squares, hits, both] =
        thrand::sum(exec(), uniforms(n) | views::transform(with_parts{})).get();
    const auto square_at = [&](int64 i) { return thrand::math::mul(u[i], u[i]); };
    CHECK(squares == test::tree<float>(square_at, 0, n, std::plus<>{}));
    CHECK(hits == std::count_if(u.begin(), u.end(), below{0.25}));
    CHECK(both[0] == test::tree<double>([&](int64 i) { return u[i]; }, 0, n, std::plus<>{}));
    CHECK(both[1] == -both[0]);

    const auto kept_at = [&](int64 i) { return u[i] < 0.5f ? u[i] : 0; };
    CHECK(thrand::sum(exec(), uniforms(n) | views::filter(below{0.5})).get() ==
          test::tree<float>(kept_at, 0, n, std::plus<>{}));
    CHECK(thrand::count(exec(), uniforms(n) | views::filter(below{0.25})).get() == hits);
  }
}

TEST_CASE("narrow numbers add in a wider type") {
  const auto ints = test::filled(3, 2'000'000'000);
  const auto halves = test::filled(70'000, thrand::half{1.f});
  CHECK(thrand::sum(exec(), ints).get() == 6'000'000'000);
  CHECK(thrand::sum(exec(), halves).get() == 70'000.f);
}

TEST_CASE("nothing adds up to zero, and reduces to init") {
  const auto none = uniforms(5000) | views::filter(below{-1});
  CHECK(thrand::sum(exec(), uniforms(0)).get() == 0);
  CHECK(thrand::sum(exec(), none).get() == 0);
  CHECK(thrand::count(exec(), none).get() == 0);
  CHECK(thrand::count(exec(), uniforms(5000)).get() == 5000);
  CHECK(thrand::reduce(exec(), none, 7.f, cuda::std::multiplies<>{}).get() == 7);
  CHECK(thrand::reduce(exec(), uniforms(0), 7.f).get() == 7);
  CHECK(thrand::to_uvector(exec(), none).empty());
}

TEST_CASE("reduce follows the tree, and its operator never sees a gap") {
  const test::fingerprint op;
  for (const int64 n : sizes) {
    CAPTURE(n);
    const auto w = test::one_by_one(words(n).begin(), n);
    CHECK(thrand::reduce(exec(), words(n), wide{5}, op).get() ==
          op(5, test::tree<wide>([&](int64 i) { return w[i]; }, 0, n, op)));

    using gappy = std::optional<wide>;
    const auto kept_at = [&](int64 i) { return w[i] < 1e9 ? gappy{w[i]} : gappy{}; };
    CHECK(thrand::reduce(exec(), words(n) | views::filter(below{1e9}), wide{5}, op).get() ==
          test::skipping_gaps(op)(gappy{5},
                                  test::tree<gappy>(kept_at, 0, n, test::skipping_gaps(op))));
  }
}

TEST_CASE("a result stays on the device, where the caller says, for later work") {
  const float expected = thrand::sum(exec(), uniforms(999)).get();
  thrand::scalar<float> total{exec()};
  thrand::sum(exec(), uniforms(999), total);
  const auto later = views::iota(2) | views::transform(add_from{total.data()});
  CHECK(thrand::to_uvector(exec(), later).to_host() == std::vector{expected, expected + 1});

  auto places = test::filled(3, -1.f);
  thrand::sum(exec(), uniforms(999), places.begin());
  thrand::reduce(exec(), uniforms(999), 0, cuda::std::plus<>{}, places.data() + 2);
  CHECK(places.to_host() == std::vector{expected, -1.f, expected});
  CHECK_REFUSED("nowhere", thrand::sum(exec(), uniforms(9), static_cast<float*>(nullptr)));
}

TEST_CASE("copy writes to a container, a span or an iterator") {
  const auto numbers = views::iota(3);
  auto out = test::filled<int64>(11, -1);
  thrand::copy(exec(), numbers, out);
  thrand::copy(exec(), numbers, std::span{out.data() + 4, 3});
  thrand::copy(exec(), numbers,
               thrust::make_transform_output_iterator(out.begin() + 8, test::square{}));
  CHECK(out.to_host() == std::vector<int64>{0, 1, 2, -1, 0, 1, 2, -1, 0, 1, 4});
  CHECK_REFUSED("room for 11 of 12", thrand::copy(exec(), views::iota(12), out));
}

TEST_CASE("a filtered copy keeps the order, and with take stops at the end of the output") {
  for (const int64 n : sizes) {
    for (const double limit : {1e7, 2e9, 5e9}) {
      CAPTURE(n);
      CAPTURE(limit);
      const auto kept = words(n + 1) | views::slice(1, n + 1) | views::filter(below{limit});
      auto expected = test::one_by_one(words(1).begin() + 1, n);
      std::erase_if(expected, [=](double x) { return x >= limit; });
      CHECK(thrand::to_uvector(exec(), kept).to_host() == expected);

      auto out = test::filled(n, 0U);
      const auto room = std::ssize(expected) / 2;
      CHECK(
          thrand::copy(exec(), kept | views::take(room), views::counted(out.data(), room)).get() ==
          room);
      expected.resize(room);
      expected.resize(n);
      CHECK(out.to_host() == expected);
    }
  }
}

TEST_CASE("a filter keeps small and large elements whole") {
  constexpr int64 n = 70'001;
  const auto bytes = views::random(key, thrand::bits<std::uint8_t>{}, n);
  auto expected = test::one_by_one(bytes.begin(), n);
  std::erase_if(expected, [](int x) { return x >= 100; });
  CHECK(thrand::to_uvector(exec(), bytes | views::filter(below{100})).to_host() == expected);

  const auto triples = views::random(key, thrand::uniform_on_sphere<float, 3>{}, n);
  auto upper = test::one_by_one(triples.begin(), n);
  std::erase_if(upper,
                [](const auto& point) { return !points_up{}(point[0], point[1], point[2]); });
  CHECK(thrand::to_uvector(exec(), triples | views::filter(points_up{})).to_host() == upper);

  std::vector<cuda::std::array<int64, 20>> rows;
  for (const auto x : test::one_by_one(words(n).begin(), n)) {
    if (x < 1e9) rows.push_back(large{}(x));
  }
  const auto kept = words(n) | views::filter(below{1e9}) | views::transform(large{});
  CHECK(thrand::to_uvector(exec(), kept).to_host() == rows);
}

TEST_CASE("a histogram of integers counts each in its own bin") {
  constexpr int64 n = 400'003;
  for (const int bins : {1, 10, 257, 8192, 8193, 100'000}) {
    CAPTURE(bins);
    const auto values = views::random(key, thrand::uniform_int<int>{-2, bins + 1}, n);
    std::vector<int64> expected(bins);
    for (const int x : test::one_by_one(values.begin(), n)) {
      if (x >= 0 && x < bins) ++expected[x];
    }
    CHECK(thrand::histogram(exec(), values, bins).to_host() == expected);

    auto counts = test::filled<int64>(bins, 99);
    thrand::histogram(exec(), values | views::filter(below{5}), counts);
    std::fill(expected.begin() + std::min(bins, 5), expected.end(), 0);
    CHECK(counts.to_host() == expected);
  }
}

TEST_CASE("the bins of a histogram hold their lower edge and not their upper") {
  const auto edges =
      stored<float>({-1, 0, 0.999f, 1, 2, 2, std::nextafter(3.f, 0.f), 3, NAN, INFINITY});
  CHECK(thrand::histogram(exec(), edges, 3, 0, 3).to_host() == std::vector<int64>{2, 1, 3});
  CHECK(thrand::histogram(exec(), views::iota(4900), 100, 0, 4900).to_host() ==
        std::vector<int64>(100, 49));

  std::vector<int64> expected(64);
  for (const float u : test::one_by_one(uniforms(1).begin(), 99'999)) {
    ++expected[static_cast<int>(u * 64)];
  }
  CHECK(thrand::histogram(exec(), uniforms(99'999), 64, 0, 1).to_host() == expected);
  CHECK(thrand::histogram(exec(), uniforms(0), 2, 0, 1).to_host() == std::vector<int64>{0, 0});

  CHECK_REFUSED("number of bins", thrand::histogram(exec(), edges, 0, 0, 1));
  CHECK_REFUSED("number of bins", thrand::histogram(exec(), edges, int64{1} << 40, 0, 1));
  CHECK_REFUSED("lower must be below upper", thrand::histogram(exec(), edges, 4, 1, 1));
  CHECK_REFUSED("lower must be below upper", thrand::histogram(exec(), edges, 4, NAN, 1));
  CHECK_REFUSED("not finite", thrand::histogram(exec(), edges, 4, 0, INFINITY));
}

TEST_CASE("consumers take at most a megabyte besides their output") {
  const int64 n = test::goes_large() ? int64{1} << 33 : int64{1} << 24;
  thrand::statistics_resource counted;  // NOLINT(misc-const-correctness): the policy changes it
  const thrand::exec_policy policy{exec().stream(), counted};
  const auto rare = uniforms(n) | views::filter(below{1e-5});
  thrand::uvector<float> out(200'000, exec());

  const int64 kept = thrand::copy(policy, rare, out).get();
  CHECK(std::abs(static_cast<double>(kept) / (1e-5 * static_cast<double>(n)) - 1) < 0.4);
  CHECK(thrand::count(policy, rare).get() == kept);
  CHECK(thrand::inclusive_scan(policy, rare, out).get() == kept);
  CHECK(thrand::moments(policy, rare).get().count() == kept);
  CHECK(thrand::histogram(policy, rare, 1, 0, 1).element(0) == kept);
  CHECK(thrand::histogram(policy, uniforms(n), 1, 0, 1).element(0) == n);
  CHECK(counted.statistics().peak_bytes < 1'100'000);
  CHECK(counted.statistics().current_bytes == 0);
}
