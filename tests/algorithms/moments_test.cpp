// The accuracy of moments, and reductions in shards.
#include "support/support.hpp"
#include "support/tree.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace {

namespace views = thrand::views;
using thrand::shard;
using thrand::summary;

constexpr thrand::key key{31};

template <class T>
summary<T> moments_of(const std::vector<T>& values) {
  const thrand::uvector<T> stored(values, exec());
  return thrand::moments(exec(), stored).get();
}

// Against two passes in long double.
template <class Dist>
void check_accuracy(const Dist& dist, double tolerance) {
  constexpr int64 n = 100'003;
  const auto view = views::random(key, dist, n);
  const auto x = test::one_by_one(view.begin(), n);
  long double shifted = 0, squares = 0;
  for (const long double value : x) shifted += value - x[0];
  for (const long double value : x) squares += std::pow(value - x[0] - shifted / n, 2);
  const auto error = [](double found, long double exact) { return std::abs(found / exact - 1); };

  const auto m = thrand::moments(exec(), view).get();
  CHECK(m.count() == n);
  CHECK(error(m.mean(), x[0] + shifted / n) < 1e-15);
  CHECK(error(m.variance(), squares / (n - 1)) < tolerance);
  CHECK(error(m.standard_error(), std::sqrt(squares / (n - 1) / n)) < tolerance);
  CHECK(m.min() == *std::min_element(x.begin(), x.end()));
  CHECK(m.max() == *std::max_element(x.begin(), x.end()));

  using T = typename Dist::result_type;
  CHECK(m ==
        test::tree<summary<T>>([&](int64 i) { return summary<T>{x[i]}; }, 0, n, std::plus<>{}));
}

// Against the exact moments of small whole numbers k, for the sample make(k) = origin + k * unit.
template <class Make>
void check_close_numbers(const Make& make, long double unit) {
  std::mt19937 random{7};
  int wrong = 0;
  for (const int64 n : {2, 3, 16, 17, 33, 1000, 70'001}) {
    for (const unsigned one_in : {1U, 20U, ~0U}) {
      std::vector<decltype(make(0))> values;
      int64 sum = 0, squares = 0;
      for (int64 i = 0; i < n; ++i) {
        const int k = i < 2 ? static_cast<int>(i)
                            : (random() % one_in == 0) * (1 + static_cast<int>(random() % 3));
        values.push_back(make(k));
        sum += k;
        squares += int64{k} * k;
      }
      const auto variance = static_cast<long double>(n * squares - sum * sum) / n / (n - 1);
      const auto is_near = [](double found, long double exact) {
        const auto rounded = static_cast<double>(exact);
        return found == rounded || std::abs(found / rounded - 1) < 1e-14;
      };
      const auto m = moments_of(values);
      wrong += !is_near(m.mean(), make(0) + unit * sum / n);
      wrong += !is_near(m.variance(), variance * unit * unit);
      wrong += !is_near(m.stddev(), std::sqrt(variance) * std::abs(unit));
      wrong += !is_near(m.standard_error(), std::sqrt(variance / n) * std::abs(unit));
    }
  }
  CAPTURE(make(0));
  CHECK(wrong == 0);
}

template <class T>
void check_steps(T origin, T unit) {
  check_close_numbers([=](int k) { return static_cast<T>(origin + k * unit); }, unit);
}

// One number, and 2^40 - 1 of another.
template <class T>
void check_lone_number(T lone, T usual) {
  summary<T> all{lone}, others{usual};
  for (int level = 0; level < 40; ++level) {
    all = all + others;
    others = others + others;
  }
  const long double exact = std::abs(static_cast<long double>(lone) - usual) / 0x1p20;
  CAPTURE(lone);
  CHECK(std::abs(all.stddev() / exact - 1) < 1e-9);
}

struct price_and_delta {
  THRAND_HOST_DEVICE cuda::std::tuple<float, bool> operator()(float z) const {
    return {z > 0 ? z * z : 0, z > 0};
  }
};

struct is_positive {
  THRAND_HOST_DEVICE bool operator()(double x) const { return x > 0; }
};

template <class Consumer, class Range>
auto in_shards(const Consumer& consumer, const Range& range, int64 total, int64 count) {
  std::vector<decltype(consumer(exec(), range, shard{}).get())> partials;
  partials.reserve(count);
  for (int64 i = 0; i < count; ++i) {
    partials.push_back(consumer(exec(), range, shard{total, i, count}).get());
  }
  std::shuffle(partials.begin(), partials.end(), std::mt19937{1});
  return partials;
}

}  // namespace

TEST_CASE("moments are accurate, also when the mean dwarfs the deviation") {
  check_accuracy(thrand::normal<float>{1, 2}, 1e-14);
  check_accuracy(thrand::normal<float>{1e4, 1}, 1e-14);
  check_accuracy(thrand::normal<double>{1, 2}, 1e-15);
  check_accuracy(thrand::normal<double>{1e9, 1}, 1e-12);
  check_accuracy(thrand::normal<double>{1e6, 3}, 1e-12);
  check_accuracy(thrand::uniform_int<int>{2'000'000'000, 2'000'000'001}, 1e-12);
}

TEST_CASE("the moments of numbers that differ in the last bit are right") {
  check_steps(0.7f, 0x1p-24f);
  check_steps(1 - 0x1p-23f, 0x1p-23f);
  check_steps(-3e38f, 0x1p104f);
  check_steps(0.7, 0x1p-53);
  check_steps(-1e300, 0x1p944);
  check_steps(1e-300, 0x1p-1049);
  check_steps<int64>(1'700'000'000'000'000'001, 1);
  check_steps<int64>(INT64_MIN, 1);
  check_steps<std::uint64_t>(UINT64_MAX - 3, 1);
  check_steps(INT32_MAX - 3, 1);
}

TEST_CASE("moments are right where squares do not fit a double") {
  for (const double unit : {0x1p-1000, 0x1p-570, 0x1p-401, 0x1p399, 0x1p510, 0x1p1022}) {
    check_steps(0.0, unit);
    check_steps(0.0, -unit);
  }
  CHECK(moments_of<double>({1e-300, 2e300, 1}).stddev() / 2e300 ==
        doctest::Approx(std::sqrt(1. / 3)));
  CHECK(moments_of<int64>({INT64_MIN, INT64_MAX}).mean() == -0.5);
}

TEST_CASE("one number shows among a trillion") {
  check_lone_number(std::nextafter(0.7f, 1.f), 0.7f);
  check_lone_number(1.f, std::nextafter(1.f, 0.f));
  check_lone_number(0.f, 0.7f);
  check_lone_number(std::nextafter(0.7, 0.), 0.7);
  check_lone_number(0.70002, 0.7);
  check_lone_number<int64>(1'700'000'000'000'000'001, 1'700'000'000'000'000'002);
  check_lone_number<std::uint16_t>(65'534, 65'535);
  check_lone_number(INT32_MAX - 1, INT32_MAX);
}

TEST_CASE("a result holds the summaries of 16 floats or 12 doubles") {
  CHECK(thrand::detail::tree_value<cuda::std::array<summary<float>, 16>>);
  CHECK(thrand::detail::tree_value<cuda::std::array<summary<double>, 12>>);
}

TEST_CASE("the moments of tuples are those of their parts") {
  const auto z = views::random(key, thrand::normal<float>{}, 50'000);
  const auto [price, delta] =
      thrand::moments(exec(), z | views::transform(price_and_delta{})).get();
  const auto kept = z | views::filter(is_positive{}) | views::transform(test::square{});
  const auto of_kept = thrand::moments(exec(), kept).get();
  CHECK(price.count() == 50'000);
  CHECK(price.mean() == doctest::Approx(of_kept.mean() * delta.mean()).epsilon(1e-14));
  CHECK(price.max() == of_kept.max());
  CHECK(price.min() == 0);
  CHECK(delta.mean() == static_cast<double>(of_kept.count()) / 50'000);
  CHECK(delta.max());
  CHECK_FALSE(delta.min());
}

TEST_CASE("moments that are not defined are NaN") {
  const auto none = moments_of<float>({});
  CHECK(none.count() == 0);
  CHECK(std::isnan(none.mean()));
  CHECK(std::isnan(none.min()));

  const auto one = moments_of<float>({3});
  CHECK(one.mean() == 3);
  CHECK(std::isnan(one.variance()));
  CHECK(std::isnan(one.standard_error()));

  const auto spoiled = moments_of<float>({1, NAN, 2});
  CHECK(spoiled.count() == 3);
  CHECK(std::isnan(spoiled.mean()));
  CHECK(std::isnan(spoiled.max()));

  const auto endless = moments_of<double>({1, INFINITY, 2});
  CHECK(endless.mean() == INFINITY);
  CHECK(endless.min() == 1);
  CHECK(std::isnan(endless.variance()));
}

TEST_CASE("a constant has itself as its mean, and no variance") {
  const auto m = moments_of(std::vector(100'001, 0.1f));
  CHECK(m.mean() == double{0.1f});
  CHECK(m.variance() == 0);
  CHECK(test::bits_of(moments_of<float>({-0.f, 0.f, -0.f}).min()) == 0);
}

TEST_CASE("shards cover a range, nearly evenly, in few subtrees") {
  std::mt19937_64 random{4};
  int wrong = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const auto total = static_cast<int64>(random() >> (1 + random() % 63));
    const auto count = static_cast<int64>(1 + random() % (trial % 2 == 0 ? 9 : 300));
    int64 reached = 0, least = total, most = 0;
    for (int64 i = 0; i < count; ++i) {
      const shard part{total, i, count};
      wrong += part.first() != reached;
      reached = part.last();
      least = std::min(least, part.size());
      most = std::max(most, part.size());
      thrand::detail::for_each_subtree(
          part, [&](int j, auto...) { wrong += j >= thrand::detail::most_subtrees; });
    }
    wrong += reached != total || most - least > std::max<int64>(most / 50, 1);
  }
  CHECK(wrong == 0);
  CHECK(shard{INT64_MAX, shard::max_count - 1, shard::max_count}.size() > 0);

  CHECK_REFUSED("negative", shard{-1, 0, 1});
  CHECK_REFUSED("number of shards must be", shard{9, 0, 0});
  CHECK_REFUSED("index", shard{9, 2, 2});
}

TEST_CASE("any number of shards gives the bits of the whole") {
  for (const int64 n : {0, 1, 5, 1000, 65'536, 300'007}) {
    const auto z = views::random(key, thrand::normal<float>{}, n);
    const auto pairs = z | views::transform(price_and_delta{});
    const auto kept =
        views::random(key, thrand::normal<double>{}, n) | views::filter(is_positive{});
    for (const int64 count : {1, 2, 3, 4, 7, 33}) {
      CAPTURE(n);
      CAPTURE(count);
      CHECK(test::bits_of(thrand::combine(in_shards(thrand::sum, z, n, count))) ==
            test::bits_of(thrand::sum(exec(), z).get()));
      CHECK(thrand::combine(in_shards(thrand::moments, pairs, n, count)) ==
            thrand::moments(exec(), pairs).get());
      CHECK(thrand::combine(in_shards(thrand::moments, kept, n, count)) ==
            thrand::moments(exec(), kept).get());
    }
  }
}

TEST_CASE("a shard needs only its own stretch of stored data") {
  constexpr int64 n = 123'457;
  const auto z = views::random(key, thrand::normal<float>{}, n);
  std::vector<thrand::partial<float>> partials;
  for (int i = 0; i < 5; ++i) {
    const shard part{n, i, 5};
    const auto own = thrand::to_uvector(exec(), z | views::slice(part));
    partials.push_back(thrand::sum(exec(), own, part).get());
  }
  CHECK(thrand::combine(partials) == thrand::sum(exec(), z).get());
  CHECK_REFUSED("size of the shard", thrand::sum(exec(), z, shard{n + 1, 0, 2}));
}

TEST_CASE("combine refuses shards that do not make one range") {
  const auto z = views::random(key, thrand::normal<float>{}, 99);
  auto partials = in_shards(thrand::sum, z, 99, 3);
  partials.push_back(partials[0]);
  CHECK_REFUSED("twice", thrand::combine(partials));
  partials.back() = in_shards(thrand::sum, z, 99, 4)[0];
  CHECK_REFUSED("differently", thrand::combine(partials));
  partials.resize(2);
  CHECK_REFUSED("missing", thrand::combine(partials));
  partials.clear();
  CHECK_REFUSED("no shards", thrand::combine(partials));
}
