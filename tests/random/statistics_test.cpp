// The keys are fixed, and each test also rejects a faulty sampler.
#include "support/scores.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace {

using test::binomial_score;
using test::limit;

constexpr int64 n = 1'000'000;
constexpr thrand::key key{2024};

template <class Dist>
auto sample(Dist dist, thrand::key from = key, int64 size = n) {
  return test::by_packets(make_random_iterator(from, dist), size);
}

template <class T, class Cell>
double uneven(const std::vector<T>& values, int cells, Cell cell_of) {
  std::vector<double> counts(cells);
  for (const T x : values) ++counts.at(static_cast<std::size_t>(cell_of(x)));
  return test::misfit(counts, std::vector<double>(cells, 1));
}

double normal_cdf(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

struct beyond {
  double edge;
  THRAND_HOST_DEVICE bool operator()(double z) const { return z > edge || z < -edge; }
};

}  // namespace

TEST_CASE_TEMPLATE("uniforms fill their range evenly", T, float, double, thrand::half,
                   thrand::bfloat16) {
  const auto values = sample(thrand::uniform<T>{-1, 3});
  CHECK(uneven(values, 128, [](double x) { return (x + 1) * 32; }) < limit);
  // Rounding to the nearest cell and clamping starves the first one.
  CHECK(uneven(values, 128, [](double x) { return std::min((x + 1) * 32 + 0.5, 127.0); }) > limit);
}

TEST_CASE_TEMPLATE("normals follow their distribution, tails included", T, float, double) {
  const auto fit = [](T stddev) {
    return uneven(sample(thrand::normal<T>{0, stddev}), 200,
                  [](T z) { return normal_cdf(z) * 200; });
  };
  CHECK(fit(1) < limit);
  CHECK(fit(T(1.02)) > limit);

  const auto tail = [](T stddev) {
    constexpr int64 many = 1 << 26;
    const auto z = make_random_iterator(key, thrand::normal<T>{0, stddev});
    const auto hits = static_cast<double>(thrust::count_if(exec(), z, z + many, beyond{4}));
    return binomial_score(hits, many, 2 * normal_cdf(-4));
  };
  CHECK(tail(1) < limit);
  CHECK(tail(T(0.99)) > limit);
}

TEST_CASE_TEMPLATE("neighbouring normals are independent", T, float, double) {
  const auto z = sample(thrand::normal<T>{});
  const auto pairs = [&](double leak) {
    std::vector<int> cells;
    for (int64 i = 0; i < n; i += 2) {
      const double second = leak * z[i] + std::sqrt(1 - leak * leak) * z[i + 1];
      cells.push_back(static_cast<int>(normal_cdf(z[i]) * 16) * 16 +
                      static_cast<int>(normal_cdf(second) * 16));
    }
    return uneven(cells, 256, std::identity{});
  };
  CHECK(pairs(0) < limit);
  CHECK(pairs(0.03) > limit);
}

TEST_CASE("bytes below 100 have no modulo bias") {
  CHECK(uneven(sample(thrand::uniform_int<std::uint8_t>{0, 99}), 100, std::identity{}) < limit);
  CHECK(uneven(sample(thrand::bits<std::uint8_t>{}), 100, [](int x) { return x % 100; }) > limit);
}

TEST_CASE("a range that fits a word one and a third times is even") {
  const auto residue = [](std::uint64_t x) { return x % 48; };
  CHECK(uneven(sample(thrand::uniform_index<std::uint32_t>{3ULL << 30}), 48, residue) < limit);
  CHECK(uneven(sample(thrand::uniform_index<std::uint64_t>{3ULL << 62}), 48, residue) < limit);
  // Scaling without rejection.
  CHECK(uneven(sample(thrand::bits<std::uint32_t>{}), 48,
               [](std::uint64_t word) { return word * 3 / 4 % 48; }) > limit);
}

TEST_CASE("every bit of a wide range is fair") {
  // The worst of 64 scores, so 64 times the false-alarm rate.
  const auto worst_bit = [](const auto& values, int bits) {
    double worst = 0;
    for (int bit = 0; bit < bits; ++bit) {
      const auto set = std::ranges::count_if(values, [&](auto x) { return (x >> bit & 1) != 0; });
      worst = std::max(worst, binomial_score(static_cast<double>(set), n, 0.5));
    }
    return worst;
  };
  using limits = std::numeric_limits<std::int64_t>;
  using range = thrand::uniform_int<std::int64_t>;
  CHECK(worst_bit(sample(range{limits::min(), limits::max()}), 64) < limit);
  CHECK(worst_bit(sample(range{-(1LL << 40), (1LL << 40) - 1}), 41) < limit);
  auto through_double = sample(range{});
  for (auto& x : through_double) x = static_cast<std::int64_t>(static_cast<double>(x >> 1));
  CHECK(worst_bit(through_double, 62) > limit);
}

TEST_CASE("bernoulli hits as often as p says, however small") {
  constexpr int64 many = 100'000'000;
  const auto hits = [](double p) {
    const auto coin = make_random_iterator(key, thrand::bernoulli{p});
    return static_cast<double>(thrust::count(exec(), coin, coin + many, true));
  };
  CHECK(binomial_score(hits(0.3), many, 0.3) < limit);
  // Below 2^-16, so further words decide every hit. The control rounds p up to 16 digits.
  CHECK(binomial_score(hits(5e-6), many, 5e-6) < limit);
  CHECK(binomial_score(hits(0x1p-16), many, 5e-6) > limit);
  // 0.01 hits are expected, and 3 or more come for one key in 6 million. A 24-bit float gives 6.
  CHECK(hits(1e-10) <= 2);
  CHECK(hits(0x1p-24) > 2);
}

TEST_CASE("two keys in a row from a generator repeat each other only by chance") {
  const thrand::uniform_index<std::int64_t> dist{6'000'000'000};
  const auto repeats = [&](thrand::key first, thrand::key second) {
    auto a = sample(dist, first);
    const auto b = sample(dist, second);
    std::ranges::sort(a);
    const auto common =
        std::ranges::count_if(b, [&](auto x) { return std::ranges::binary_search(a, x); });
    return binomial_score(static_cast<double>(common), n, n / 6e9);
  };
  thrand::generator g{1};
  const thrand::key first = g.next();
  CHECK(repeats(first, g.next()) < limit);
  CHECK(repeats(first, first) > limit);
}

TEST_CASE("neighbours that each take several words do not share them") {
  constexpr int group = 16;
  constexpr int groups = 20000;
  // The variance of sums over neighbours, for elements that are uniform on [0, 1).
  const auto score = [](auto element) {
    double squares = 0;
    for (int g = 0; g < groups; ++g) {
      double sum = 0;
      for (int i = g * group; i < (g + 1) * group; ++i) sum += element(i) - 0.5;
      squares += sum * sum / (group / 12.0);
    }
    return std::abs(squares - groups) / std::sqrt(2.0 * groups);
  };
  // Half of all words are rejected.
  const thrand::uniform_int<std::uint32_t> dist{0, 1U << 31};
  const auto values = sample(dist, key, int64{group} * groups);
  CHECK(score([&](int i) { return values[i] * 0x1p-31; }) < limit);
  CHECK(score([&](int i) { return thrand::draws(key, dist, i)() * 0x1p-31; }) < limit);
  // Going on with the next element's word.
  CHECK(score([&](int i) {
          const auto word = make_random_iterator(key, thrand::bits<std::uint32_t>{}) + i;
          return dist.from_word(*std::ranges::find_if(word, word + 1000, [&](auto w) {
            return dist.suffices(w);
          })) * 0x1p-31;
        }) > limit);
}
