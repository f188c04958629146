// What must hold for every word, at the limits of the parameters, and past them.
#include "support/catalogue.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

namespace {

using namespace thrand;
using test::parameters;

constexpr std::uint64_t ones = ~std::uint64_t{0};

bool is_whole(const std::string& name) { return name.ends_with("int64"); }

bool is_invalid(const std::string& name, double x) {
  return is_whole(name) ? x == -1 : std::isnan(x);
}

bool is_refused(const test::family& family, const parameters& given) {
  try {
    family.element(key{1}, given, 0);
    return false;
  } catch (const std::invalid_argument&) {
    return true;
  }
}

// Usual values, limits and values just past them, in any combination.
std::vector<parameters> wild_parameters(const std::string& name, int n) {
  const double most = name.ends_with("double") ? 1e280 : 1e27;
  std::vector<double> pool = {0, 1, 2, 3, 50, 1000, -1, 0x1p31, 1e14, 0x1p53, 0x1p54};
  if (!name.starts_with("hypergeometric") && !name.starts_with("uniform_int")) {
    pool.insert(pool.end(), {0.5, 0.3, 1e-3, 1e-9, 1e-14, 1 - 1e-7, 1 + 1e-7, -0.5, most, -most,
                             1 / most, most * 10, 0.1 / most, std::sqrt(most), INFINITY, NAN});
  }
  std::mt19937_64 random{1};
  std::vector<parameters> all(n);
  for (parameters& given : all) {
    for (double& x : given) x = pool[random() % pool.size()];
    if (name.starts_with("binomial")) given[0] = pool[random() % 11];
    if (name.starts_with("bounded_zipf")) given[1] = pool[random() % 11];
  }
  return all;
}

template <class Dist>
auto drawn(Dist dist, int64 n = 20'000) {
  return test::one_by_one(make_random_iterator(key{5}, dist), n);
}

template <class Dist>
std::set<typename Dist::result_type> values_of(Dist dist) {
  const auto values = drawn(dist);
  return {values.begin(), values.end()};
}

static_assert(std::is_same_v<decltype(thrand::gamma{2.5})::result_type, double>);
static_assert(std::is_same_v<decltype(thrand::gamma{2.5f, 1})::result_type, float>);
static_assert(std::is_same_v<decltype(triangular{0, 0.5, 1})::result_type, double>);
static_assert(std::is_same_v<decltype(normal{0, 1})::result_type, float>);
static_assert(std::is_same_v<decltype(normal{normal<double>{}})::result_type, double>);
static_assert(std::is_same_v<decltype(uniform{0, 10})::result_type, float>);
static_assert(std::is_same_v<decltype(uniform{0, 2.5})::result_type, double>);
static_assert(
    std::is_same_v<decltype(uniform{thrand::half{}, thrand::half{}})::result_type, thrand::half>);
static_assert(std::is_same_v<decltype(poisson{2.5})::result_type, int>);
static_assert(std::is_same_v<decltype(binomial{1LL << 40, 0.5})::result_type, long long>);

}  // namespace

TEST_CASE("extreme words give values inside the support") {
  const std::uint64_t extremes[] = {0, ones, ones >> 1, ~(ones >> 1), 0x7fffffff, 0x80000000};
  for (const test::reference& r : test::references()) {
    CAPTURE(r.label);
    for (const std::uint64_t first : extremes) {
      for (const std::uint64_t second : extremes) {
        const double x = test::family_named(r.name).from_words(
            r.given, {first, second, first, second, second, first, first, first});
        REQUIRE((x >= r.least && x <= r.greatest));
      }
    }
  }
}

TEST_CASE("any parameters for an element give that distribution's value, or a fault") {
  std::set<std::string> names;
  for (const test::reference& r : test::references()) names.insert(r.name);
  for (const std::string& name : names) {
    const test::family& family = test::family_named(name);
    if (family.per_element == nullptr) continue;
    CAPTURE(name);
    auto each = wild_parameters(name, 3000);
    std::vector<std::size_t> bad;
    parameters good{};
    for (std::size_t i = 0; i < each.size(); ++i) {
      if (is_refused(family, each[i])) {
        bad.push_back(i);
      } else {
        good = each[i];
      }
    }
    REQUIRE((bad.size() > 30 && bad.size() < 2970));

    std::string fault;
    auto values = family.per_element(exec(), key{7}, each, &fault);
    CHECK(fault.ends_with("at element " + std::to_string(bad.front())));
    for (const std::size_t i : bad) {
      INFO(each[i][0], ' ', each[i][1], ' ', each[i][2], ' ', each[i][3]);
      // The CPU stops at a fault, so there each is tried alone.
      if (test::on_gpu()) {
        REQUIRE(is_invalid(name, values[i]));
      } else {
        REQUIRE_THROWS_AS(family.per_element(exec(), key{7}, {each[i]}, nullptr),
                          std::invalid_argument);
      }
      each[i] = good;
    }

    values = family.per_element(exec(), key{7}, each, nullptr);
    for (std::size_t i = 0; i < each.size(); ++i) {
      INFO(each[i][0], ' ', each[i][1], ' ', each[i][2], ' ', each[i][3]);
      REQUIRE(std::isfinite(values[i]));
      REQUIRE(values[i] == family.element(key{7}, each[i], static_cast<int64>(i)));
    }
  }
}

TEST_CASE("an exponential is within 1e-6 or 3 ulp of the quantile of its word") {
  const auto exact = [](long double u, long double rest) {
    return u < 0.5L ? -std::log1p(-u) : -std::log(rest);
  };
  const auto check = [&]<class Word>(Word word, auto dist, double tolerance) {
    const long double unit = std::ldexp(1.0L, -8 * static_cast<int>(sizeof word));
    for (const Word w : {word, static_cast<Word>(~word)}) {
      const long double e = exact((w + 0.5L) * unit, (static_cast<Word>(~w) + 0.5L) * unit);
      REQUIRE(std::abs(dist.from_word(w) - e) < tolerance * e);
    }
  };
  for (std::uint32_t word = 0; word < 1U << 31; word += 1 + word / 5000) {
    check(word, exponential<float>{}, 1e-6);
  }
  for (std::uint64_t word = 0; word < 1ULL << 63; word += 1 + word / 2000) {
    check(word, exponential<double>{}, 3 * 0x1p-52);
  }
}

TEST_CASE("certain outcomes are certain") {
  CHECK(values_of(poisson{0}) == std::set{0});
  CHECK(values_of(binomial{0, 0.5}) == std::set{0});
  CHECK(values_of(binomial{1000, 0}) == std::set{0});
  CHECK(values_of(binomial{1000, 1}) == std::set{1000});
  CHECK(values_of(geometric{1}) == std::set{0});
  CHECK(values_of(negative_binomial{3, 1}) == std::set{0});
  CHECK(values_of(hypergeometric{0, 0, 0}) == std::set{0});
  CHECK(values_of(hypergeometric{0, 9, 4}) == std::set{0});
  CHECK(values_of(hypergeometric{9, 0, 4}) == std::set{4});
  CHECK(values_of(hypergeometric{500, 700, 1200}) == std::set{500});
  CHECK(values_of(log_series{0}) == std::set{1});
  CHECK(values_of(maxwell{0.f}) == std::set{0.f});
  CHECK(values_of(generalized_normal{0.01f, 3.f, 0.f}) == std::set{3.f});
  CHECK(values_of(zipf{1e9}) == std::set{1});
  CHECK(values_of(laplace{3.f, 0.f}) == std::set{3.f});
  CHECK(values_of(rademacher<std::int8_t>{}) == std::set<std::int8_t>{-1, 1});
  CHECK(values_of(rademacher<float>{}) == std::set{-1.f, 1.f});
}

TEST_CASE("a normal truncated to less than the least float of a deviation is uniform") {
  CHECK(values_of(truncated_normal<float>{0, 1e27, 0, 1e-20}).size() > 19'900);
}

TEST_CASE("huge counts have random last digits") {
  const auto even_digits = [](auto dist) {
    std::map<int64, int> digits;
    for (const int64 x : drawn(dist, 160'000)) ++digits[x % 16];
    // Five deviations.
    const auto near = [](const auto& entry) { return std::abs(entry.second - 10'000) < 485; };
    return digits.size() == 16 && std::ranges::all_of(digits, near);
  };
  CHECK(even_digits(poisson<int64>{1e14}));
  CHECK(even_digits(binomial<int64>{1LL << 53, 0.5}));
  CHECK(even_digits(zipf<int64>{0.5, 1LL << 62}));
  CHECK(even_digits(geometric<int64>{2e-14}));
  CHECK(even_digits(hypergeometric<int64>{1LL << 52, 1LL << 52, 1LL << 52}));
  CHECK_FALSE(even_digits(normal<float>{1e9, 1e5}));
}

TEST_CASE("related families share their values") {
  CHECK(drawn(chi_squared<float>{3}) == drawn(thrand::gamma<float>{1.5, 2}));
  const auto z = drawn(normal<float>{0.3f, 1.7f});
  const auto x = drawn(lognormal<float>{0.3f, 1.7f});
  const auto h = drawn(normal<thrand::half>{0.3f, 1.7f});
  for (std::size_t i = 0; i < z.size(); ++i) {
    REQUIRE((x[i] == math::exp(z[i]) && h[i].bits() == thrand::half{z[i]}.bits()));
  }
}

TEST_CASE("a sampler takes its own block, and then its element's engine") {
  // This one takes many words.
  const dirichlet<double, 4> dist{{0.5, 1, 2, 3}};
  struct block_then_engine {
    static constexpr std::uint32_t min() { return 0; }
    static constexpr std::uint32_t max() { return ~0U; }
    std::uint32_t operator()() { return used < 4 ? own[used++] : engine(); }

    block own;
    element_engine<> engine;
    int used = 0;
  };
  for (int i = 0; i < 100; ++i) {
    block_then_engine words{key{3}.seek(i).words(), {key{3}, i}};
    REQUIRE(make_random_iterator(key{3}, dist)[i] == dist(words));
  }
}

TEST_CASE("parameters past a limit are refused with the cause") {
  CHECK_REFUSED("lambda", exponential<float>{0});
  CHECK_REFUSED("lognormal: s", lognormal<float>{0, -1});
  CHECK_REFUSED("7 stddev", normal<thrand::half>{0, 1e4});
  CHECK_REFUSED("below upper", truncated_normal<float>{0, 1, 2, 2});
  CHECK_REFUSED("1e9 deviations", truncated_normal<double>{0, 1, 1e10, INFINITY});
  CHECK_REFUSED("shape", thrand::gamma<float>{-1});
  CHECK_REFUSED("scale", thrand::gamma<double>{1, INFINITY});
  CHECK_REFUSED("mean", thrand::gamma<float>{1e20, 1e20});
  CHECK_REFUSED("beta: a and b", thrand::beta<float>{1, NAN});
  CHECK_REFUSED("chi_squared: n", chi_squared<float>{-1});
  CHECK_REFUSED("student_t: n", student_t<float>{0});
  CHECK_REFUSED("m and n", fisher_f<float>{1, 0});
  CHECK_REFUSED("cauchy: scale", cauchy<float>{0, -1});
  CHECK_REFUSED("laplace: location", laplace<float>{INFINITY, 1});
  CHECK_REFUSED("logistic: scale", logistic<float>{0, 1e30});
  CHECK_REFUSED("gumbel: location", gumbel<double>{NAN});
  CHECK_REFUSED("rayleigh: scale", rayleigh<float>{-1});
  CHECK_REFUSED("scale b", weibull<float>{1, -1});
  CHECK_REFUSED("shape a", pareto<float>{0});
  CHECK_REFUSED("mode", triangular<float>{0, 2, 1});
  CHECK_REFUSED("kappa", von_mises<float>{0, -1});
  CHECK_REFUSED("mean / scale", wald<float>{1e20, 1e-20});
  CHECK_REFUSED("noncentral_chi_squared: df", noncentral_chi_squared<float>{0, 1});
  CHECK_REFUSED("noncentrality", noncentral_chi_squared<float>{1, -1});
  CHECK_REFUSED("at most 1e14", noncentral_f<double>{0.5, 1, 1e15});
  CHECK_REFUSED("noncentral_f: n", noncentral_f<float>{1, 0, 1});
  CHECK_REFUSED("power: a", power<float>{0});
  CHECK_REFUSED("log_gamma: the shape", log_gamma<float>{0});
  CHECK_REFUSED("maxwell: scale", maxwell<float>{-1});
  CHECK_REFUSED("generalized_normal: beta", generalized_normal<float>{0});
  CHECK_REFUSED("no 16-bit value", truncated_normal<bfloat16>{0, 1, 1.001f, 1.002f});
  CHECK_REFUSED("overflow 16 bits", truncated_normal<thrand::half>{0, 1e4, 0, INFINITY});
  CHECK_REFUSED("log_series: p", log_series<int>{1});
  CHECK_REFUSED("sum of the colors", multivariate_hypergeometric<int, 2>{{2, 3}, 6});
  CHECK_REFUSED("colors and their sum", multivariate_hypergeometric<int, 2>{{2, -1}, 0});
  CHECK_REFUSED("1e14", poisson<int64>{1e16});
  CHECK_REFUSED("fit", poisson<int>{1e10});
  CHECK_REFUSED("trials", binomial<int>{-1, 0.5});
  CHECK_REFUSED("fit", binomial<std::uint8_t>{256, 0.5});
  CHECK_REFUSED("0 to 1", binomial<int>{5, 1.5});
  CHECK_REFUSED("mean", geometric<int64>{1e-20});
  CHECK_REFUSED("above 0", geometric<int>{0});
  CHECK_REFUSED("mean", negative_binomial<int>{1e9, 0.01});
  CHECK_REFUSED("good + bad", hypergeometric<int>{2, 3, 6});
  CHECK_REFUSED("good + bad", hypergeometric<int>{2, 3, -1});
  CHECK_REFUSED("above 1", zipf<int>{1});
}
