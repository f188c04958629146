#include "support/recorder.hpp"
#include "support/scores.hpp"
#include "support/top_k.hpp"

#include <bit>
#include <numeric>

namespace {

namespace views = thrand::views;
using std::uint64_t;
using thrand::alias_table;

constexpr thrand::key key{6};

template <class W>
alias_table<> table_of(const std::vector<W>& weights) {
  const thrand::uvector<W> w(weights, exec());
  return {exec(), w.begin(), w.end()};
}

struct bucket {
  int64 own, alias;
  uint64_t threshold;
};

// Finds out what a bucket holds, by drawing with chosen words.
template <class Dist>
struct probe {
  struct two_words {
    THRAND_HOST_DEVICE static constexpr std::uint32_t min() { return 0; }
    THRAND_HOST_DEVICE static constexpr std::uint32_t max() { return 0xffffffff; }
    THRAND_HOST_DEVICE std::uint32_t operator()() { return cuda::std::exchange(first, second); }

    std::uint32_t first, second;
  };

  Dist dist;
  int bits;

  THRAND_HOST_DEVICE bucket operator()(int64 b) const {
    const auto draw = [&](uint64_t fraction) {
      two_words words{static_cast<std::uint32_t>(fraction >> 31 << bits | b),
                      static_cast<std::uint32_t>(fraction << 1)};
      return static_cast<int64>(dist(words));
    };
    const uint64_t full = uint64_t{1} << (63 - bits);
    bucket found{draw(0), draw(full - 1), 0};
    if (found.own == found.alias) return found;
    for (uint64_t step = full / 2; step != 0; step /= 2) {
      if (draw(found.threshold + step - 1) == found.own) found.threshold += step;
    }
    return found;
  }
};

// The exact probability of each value.
template <class T>
std::vector<long double> chances_in(const alias_table<T>& table) {
  const int bits = static_cast<int>(std::bit_width(table.size() - 1));
  std::vector<uint64_t> masses(table.size());
  const probe<thrand::alias_distribution<T>> look{table.distribution(), bits};
  for (const bucket& b : test::tabulated<bucket>(int64{1} << bits, look).to_host()) {
    masses.at(b.own - table.first()) += b.threshold;
    masses.at(b.alias - table.first()) += (uint64_t{1} << (63 - bits)) - b.threshold;
  }
  std::vector<long double> chances(masses.begin(), masses.end());
  for (long double& p : chances) p *= 0x1p-63L;
  return chances;
}

template <class W>
void check_exact(const std::vector<W>& weights) {
  // Kahan's sum, since the error of a plain one is above the table's.
  long double total = 0;
  long double lost = 0;
  for (const W w : weights) {
    const long double x = w - lost;
    lost = (total + x - total) - x;
    total += x;
  }
  const auto chances = chances_in(table_of(weights));
  REQUIRE(chances.size() == weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    REQUIRE(std::abs(chances[i] - weights[i] / total) <= (weights[i] == 0 ? 0 : 0x1p-61L));
  }
}

template <class Family, class LogChance>
void check_family(const Family& family, const LogChance& log_chance) {
  const alias_table table(exec(), family);
  const auto chances = chances_in(table);
  long double covered = 0;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const long double p = std::exp(log_chance(static_cast<long double>(table.first()) + i));
    REQUIRE(std::abs(chances[i] - p) < 1e-11L * p + 0x1p-61L);
    covered += p;
  }
  CHECK(std::abs(covered - 1) < 1e-11L);
}

long double log_choose(long double n, long double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

struct third_draw {
  template <class Draws>
  THRAND_HOST_DEVICE int operator()(Draws next) const {
    next();
    next();
    return next();
  }
};

template <class Table>
concept has_view = requires(Table&& table) { std::forward<Table>(table).distribution(); };

}  // namespace

TEST_CASE("a table holds each probability to 2^-61, and none for a zero weight") {
  check_exact<float>({3});
  check_exact<float>({0, 1});
  check_exact<int>({5, 5, 5, 5});
  check_exact<int>({1, 3, 1, 3, 2, 2, 0, 4});
  check_exact<double>({1e308, 1e308, 0, 1.7e308, 1e-308, 1e295});
  check_exact<double>({0x1p-1074, 0x3p-1074, -0.0});
  for (const int64 n : {7, 100, 1024, 1025, 40'000}) {
    CAPTURE(n);
    check_exact(test::spread_weights<float>(n, 0, 1));
    check_exact(test::spread_weights<float>(n, -149, 127));
    check_exact(test::spread_weights<double>(n, -40, 40));
    check_exact(test::spread_weights<uint64_t>(n, 60, 63.99));
    // One giver fills all, and all givers fill one.
    std::vector<int> weights(n, 1);
    weights[n / 2] = 2'000'000'000;
    check_exact(weights);
    weights[n / 2] = 0;
    check_exact(weights);
  }
}

TEST_CASE("a table takes weights from the host too") {
  const std::vector<int> weights{1, 0, 3};
  const std::vector<long double> expected{0.25, 0, 0.75};
  CHECK((chances_in(alias_table(exec(), weights.begin(), weights.end())) == expected));
  CHECK((chances_in(alias_table(exec(), {1, 0, 3})) == expected));
}

TEST_CASE("draws follow the weights, by every way of drawing") {
  const std::vector<double> weights{1, 0, 2.5, 40, 0.01, 7};
  const auto table = table_of(weights);
  const auto dist = table.distribution();
  const auto counts = [](const auto& values) {
    return thrand::histogram(exec(), values, 6).to_host();
  };
  const auto plain = counts(views::random(key, dist, 4'000'000));
  CHECK(test::misfit(plain, weights) < test::limit);
  CHECK(test::misfit(plain, {1, 0, 2.5, 40, 0.01, 7.1}) > test::limit);
  CHECK(test::misfit(counts(views::random(thrand::pcg_key{6}, dist, 1'000'000)), weights) <
        test::limit);
  const auto third = views::draws(key, dist, 1'000'000) | views::transform(third_draw{});
  CHECK(test::misfit(counts(third), weights) < test::limit);
}

TEST_CASE("a table of a family has the family's probabilities") {
  using real = long double;
  for (const double mean : {0.001, 1.0, 10.0, 123456.7}) {
    check_family(thrand::poisson<int>{mean},
                 [&](real k) { return k * std::log(real{mean}) - mean - std::lgamma(k + 1); });
  }
  for (const double p : {0.3, 0.999}) {
    const real log_p = std::log(real{p});
    const real log_q = std::log(1 - real{p});
    check_family(thrand::binomial<int64>{1459, p},
                 [&](real k) { return log_choose(1459, k) + k * log_p + (1459 - k) * log_q; });
    check_family(thrand::geometric<int>{p}, [&](real k) { return log_p + k * log_q; });
    for (const double r : {0.2, 30.5}) {
      check_family(thrand::negative_binomial<int>{r, p},
                   [&](real k) { return log_choose(k + r - 1, k) + r * log_p + k * log_q; });
    }
  }
  for (const int taken : {3, 300, 995}) {
    check_family(thrand::hypergeometric<int>{400, 600, taken}, [&](real k) {
      return log_choose(400, k) + log_choose(600, taken - k) - log_choose(1000, taken);
    });
  }
}

TEST_CASE("a table of a family has its edges: one value, a far mean, a narrow type") {
  const auto only = [](const auto& family) {
    const alias_table table(exec(), family);
    CHECK(table.size() == 1);
    return test::by_packets(make_random_iterator(key, table.distribution()), 1)[0];
  };
  CHECK(only(thrand::poisson<int>{0}) == 0);
  CHECK(only(thrand::binomial<int>{9, 0}) == 0);
  CHECK(only(thrand::binomial<int>{9, 1}) == 9);
  CHECK(only(thrand::binomial<int64>{1LL << 53, 1}) == 1LL << 53);
  CHECK(only(thrand::geometric<int>{1}) == 0);
  CHECK(only(thrand::hypergeometric<int>{4, 6, 10}) == 4);

  const alias_table far(exec(), thrand::poisson<int64>{1e10});
  const auto m = thrand::moments(exec(), views::random(key, far.distribution(), 1'000'000)).get();
  CHECK(std::abs(m.mean() - 1e10) < test::limit * 100);
  CHECK(std::abs(m.variance() / 1e10 - 1) < test::limit * std::sqrt(2e-6));
  CHECK_REFUSED("2^22 values", alias_table(exec(), thrand::poisson<int64>{1e14}));

  const alias_table narrow(exec(), thrand::poisson<std::int8_t>{70});
  const alias_table wide(exec(), thrand::poisson<int>{70});
  const auto all = chances_in(wide);
  CHECK(narrow.first() + narrow.size() == 128);
  CHECK(std::abs(chances_in(narrow).back() -
                 std::accumulate(all.begin() + 127 - wide.first(), all.end(), 0.0L)) < 1e-14L);
}

TEST_CASE("bad weights for a table are refused with their index") {
  CHECK_REFUSED("weight 1 is NaN", table_of<float>({1, std::nanf(""), -1}));
  CHECK_REFUSED("weight 0 is infinite", table_of<double>({HUGE_VAL}));
  CHECK_REFUSED("weight 2 is negative", table_of<int>({1, 1, -1}));
  CHECK_REFUSED("all weights are zero", table_of<float>({0, 0}));
  CHECK_REFUSED("no weights", table_of<float>({}));
  const auto ones = test::endless_ones<int>();
  CHECK_REFUSED("over 2^31", alias_table(exec(), ones, ones + (int64{1} << 31) + 1));
  CHECK_REFUSED("must fit", alias_table<std::uint8_t>(exec(), ones, ones + 257));

  const thrand::uvector<float> w({1, 2, -3}, exec());
  thrand::scalar<thrand::input_status> status{exec()};
  const alias_table table(exec(), w.begin(), w.end(), status);
  CHECK(status.get().fault == thrand::input_fault::negative_weight);
  CHECK(status.get().index == 2);
  CHECK(chances_in(table)[0] == 1);
}

TEST_CASE("a table keeps one block of the policy's, moves, and has no view if temporary") {
  static_assert(has_view<alias_table<>&> && !has_view<alias_table<>>);
  test::recorded on;
  alias_table table(on.policy, thrand::poisson<int>{10});
  REQUIRE(on.resource.live.size() == 1);
  CHECK(on.resource.live.begin()->second.bytes == 512);
  table.set_stream(exec().stream());
  const auto z = make_random_iterator(key, table.distribution());
  const auto before = test::by_packets(z, 1000);
  auto moved = std::move(table);
  CHECK((test::by_packets(z, 1000) == before));
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  CHECK_REFUSED("moved from", table.distribution());
  moved.set_stream(on.stream);
}
