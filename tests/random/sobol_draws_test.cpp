#include <thrand/random/sobol.hpp>

#include "../../examples/asian_option.hpp"
#include "support/support.hpp"

#include <cmath>
#include <numbers>
#include <vector>

namespace {

namespace views = thrand::views;

constexpr thrand::key key{5};
constexpr thrand::normal<float> normal;

// Gives what it is given.
template <class T>
struct own_unit : thrand::distribution_base<own_unit<T>> {
  using result_type = T;
  using word_type = std::uint32_t;

  [[nodiscard]] THRAND_HOST_DEVICE T from_word(word_type word) const { return word * T{0x1p-32}; }
  [[nodiscard]] THRAND_HOST_DEVICE T from_unit(T u) const { return u; }
};

template <class Dist>
auto at_cell(const Dist& dist, std::uint32_t digits) {
  return dist.from_unit(thrand::detail::unit_cell{digits});
}

// The values rise, stay finite, and are within a tolerance of where `cdf` has them.
template <class Dist, class Cdf>
void check_inverts(const std::string& name, const Dist& dist, Cdf cdf, double tolerance) {
  CAPTURE(name);
  double last = -1e300, worst = 0;
  bool rises = true;
  for (std::uint32_t step = 0; step <= 255; ++step) {
    const std::uint32_t digits = step * 0x01010101U;
    const double x = at_cell(dist, digits);
    rises &= std::isfinite(x) && x >= last;
    worst = std::fmax(worst, std::abs(cdf(x) - (digits + 0.5) * 0x1p-32));
    last = x;
  }
  CHECK(rises);
  CHECK(worst < tolerance);
}

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

// How the threads of a warp may differ. Element i is a checksum of some values of some point.
struct walk {
  int64 first_point = 0, stride = 1;
  int keys = 1, first = 0, firsts = 1, count = 70, counts = 1, idlers = 0;
  bool is_bridged = false;

  template <class Values>
  THRAND_HOST_DEVICE std::uint64_t checksum(Values& values, int64 i) const {
    std::uint64_t sum = 0;
    values.for_each(count + i % counts, [&](float x) { sum = sum * 31 + test::bits_of(x); });
    return sum;
  }

  THRAND_HOST_DEVICE std::uint64_t operator()(int64 i) const {
    if (i % 32 < idlers) return 0;
    thrand::sobol_draws point{thrand::key{i % keys}, thrand::normal<float>{},
                              (first_point + i * stride) % thrand::sobol_points,
                              thrand::sobol_dimensions};
    if (!is_bridged) {
      point.discard(first + i % firsts);
      return checksum(point, i);
    }
    thrand::brownian_bridge path{point, first + firsts + count + counts};
    path.discard(first + i % firsts);
    return checksum(path, i);
  }
};

struct take {
  int count;

  template <class Point>
  THRAND_HOST_DEVICE float operator()(Point& point) const {
    float product = 1;
    point.for_each(count, [&](float u) { product = thrand::math::mul(product, u + 0.5f); });
    return product;
  }
};

struct is_odd {
  template <class Point>
  THRAND_HOST_DEVICE int operator()(Point& point) const {
    return static_cast<int>(point() % 2);
  }
};

struct from_wide_range {
  thrand::key scramble;
  bool by_iterator;

  THRAND_HOST_DEVICE int64 operator()(int64 i) const {
    const thrand::uniform_index<int64> wide{1LL << 33};
    return by_iterator ? int64{thrand::make_sobol_iterator(scramble, wide, 1)[i]}
                       : thrand::sobol_draws(scramble, wide, i, 1)();
  }
};

}  // namespace

TEST_CASE_TEMPLATE("a point's values are its coordinates under the linear scramble", T, float,
                   double) {
  const auto points = views::sobol(key, thrand::uniform<T>{}, thrand::sobol_points, 2000);
  for (const int64 i : {int64{0}, int64{77}, thrand::sobol_points - 1}) {
    const auto expected = [&](int d) {
      return thrand::sobol<T>(thrand::linear_scramble{key}, i, d);
    };
    auto point = points[i];
    CHECK(point() == expected(0));
    CHECK(point[1999] == expected(1999));
    point.discard(2);
    int d = 3;
    point.for_each(4, [&](T u) {
      CHECK(u == expected(d));
      CHECK(point() == expected(4 + d++));
    });
    CHECK(point.index() == 11);
    CHECK(thrand::sobol_draws(key, own_unit<T>{}, i, 9)[8] == expected(8));
  }
}

TEST_CASE_TEMPLATE("an inverse distribution function is never given 0 or 1", T, float, double) {
  CHECK(at_cell(own_unit<T>{}, 0) > 0);
  CHECK(at_cell(own_unit<T>{}, ~0U) < 1);
  CHECK(at_cell(thrand::uniform<T>{}, 0) > 0);
  CHECK(at_cell(thrand::uniform<T>{}, ~0U) < 1);
  CHECK(at_cell(thrand::normal<T>{}, 0) == -at_cell(thrand::normal<T>{}, ~0U));
}

TEST_CASE_TEMPLATE("each family inverts its distribution function", T, float, double) {
  using namespace thrand;
  using std::exp, std::pow;
  const auto check = [](const char* name, auto dist, auto cdf) {
    check_inverts(name, dist, cdf, sizeof(T) == 4 ? 1e-6 : 1e-13);
  };
  check("uniform", uniform<T>{1, 3}, [](double x) { return (x - 1) / 2; });
  check("normal", thrand::normal<T>{1, 2}, [](double x) { return normal_cdf((x - 1) / 2); });
  check("lognormal", lognormal<T>{1, 2},
        [](double x) { return normal_cdf((std::log(x) - 1) / 2); });
  check("exponential", exponential<T>{2}, [](double x) { return 1 - exp(-2 * x); });
  check("laplace", laplace<T>{1, 2},
        [](double x) { return x < 1 ? exp((x - 1) / 2) / 2 : 1 - exp((1 - x) / 2) / 2; });
  check("logistic", logistic<T>{1, 2}, [](double x) { return 1 / (1 + exp((1 - x) / 2)); });
  check("gumbel", gumbel<T>{1, 2}, [](double x) { return exp(-exp((1 - x) / 2)); });
  check("cauchy", cauchy<T>{1, 2},
        [](double x) { return 0.5 + std::atan((x - 1) / 2) / std::numbers::pi; });
  check("rayleigh", rayleigh<T>{2}, [](double x) { return 1 - exp(-x * x / 8); });
  check("weibull", weibull<T>{3, 2}, [](double x) { return 1 - exp(-pow(x / 2, 3)); });
  check("pareto", pareto<T>{3}, [](double x) { return 1 - pow(1 + x, -3); });
  check("power", power<T>{3}, [](double x) { return pow(x, 3); });
  check("triangular", triangular<T>{0, 1, 4},
        [](double x) { return x < 1 ? x * x / 4 : 1 - (4 - x) * (4 - x) / 12; });
}

TEST_CASE("16-bit floats and whole values invert theirs too") {
  using namespace thrand;
  check_inverts("half", uniform<thrand::half>{0, 1}, [](double x) { return x; }, 1e-3);
  check_inverts("bfloat16", thrand::normal<bfloat16>{}, normal_cdf, 2e-3);
  // Each value is reached by as many of 2^12 even steps as its probability says.
  const auto counts = [](auto dist, int least, int values) {
    std::vector<int> found(values);
    int last = least;
    for (std::uint32_t step = 0; step < 4096; ++step) {
      const auto x = static_cast<int>(at_cell(dist, step << 20 | 1U << 19));
      REQUIRE(x >= last);
      if (x - least < values) ++found[x - least];
      last = x;
    }
    return found;
  };
  CHECK(counts(uniform_int<int>{-1, 1}, -1, 4) == std::vector{1365, 1366, 1365, 0});
  CHECK(counts(uniform_index<int64>{4}, 0, 5) == std::vector{1024, 1024, 1024, 1024, 0});
  CHECK(counts(geometric<int>{0.75}, 0, 3) == std::vector{3072, 768, 192});
  CHECK(counts(bernoulli{0.25}, 0, 2) == std::vector{3072, 1024});
  CHECK(counts(rademacher<int>{}, -1, 3) == std::vector{2048, 0, 2048});
  CHECK(counts(bits<std::uint8_t>{}, 0, 256) == std::vector<int>(256, 16));
  CHECK_FALSE(at_cell(bernoulli{0}, ~0U));
  CHECK(at_cell(bernoulli{1}, 0));
}

TEST_CASE("for_each gives the host's values, whatever its neighbours do") {
  constexpr int64 n = 200;
  const walk cases[] = {{},
                        {.first_point = 12345},
                        {.first_point = thrand::sobol_points - 50},
                        {.first_point = 1 << 20, .stride = 64},
                        {.first_point = 777, .stride = 1024},
                        {.stride = 0},
                        {.stride = 1'000'003},
                        {.keys = 2},
                        {.first = 5, .count = 1},
                        {.first_point = 99'999, .first = 1100},
                        {.first_point = 3'000'000'001, .first = 21'100},
                        {.firsts = 3},
                        {.counts = 2},
                        {.idlers = 1}};
  for (walk each : cases) {
    for (const bool is_bridged : {false, true}) {
      each.is_bridged = is_bridged;
      const auto values = views::iota(n) | views::transform(each);
      CHECK((thrand::to_uvector(exec(), values).to_host() == test::one_by_one(values.begin(), n)));
    }
  }
}

TEST_CASE("a pipeline has the same bits on the host, whole and in shards") {
  const int64 n = test::goes_large() ? 100'003 : 1003;
  const auto values =
      views::sobol(key, thrand::uniform<float>{}, n, 40) | views::transform(take{40});
  const float whole = thrand::sum(exec(), values).get();
  CHECK(whole == thrand::sum(thrust::host, values).get());
  for (const int count : {2, 3, 7}) {
    std::vector<thrand::partial<float>> parts;
    parts.reserve(count);
    for (int i = 0; i < count; ++i) {
      parts.push_back(thrand::sum(exec(), values, thrand::shard{n, i, count}).get());
    }
    CHECK(thrand::combine(parts) == whole);
  }
}

TEST_CASE("an estimate is the summary of the means of its scrambles, under any kind of key") {
  const thrand::device_generator on_device{5, exec()};
  const thrand::key k = thrand::generator{5}.next();
  const thrand::uniform<float> unit;
  for (const int points : {1, 1000}) {
    const auto found = thrand::sobol_estimate(exec(), k, unit, points, 3, take{3}, 5).get();
    thrand::summary<double> expected;
    for (int r = 0; r < 5; ++r) {
      double total = 0;
      for (const float x :
           views::sobol(k.fold_in(r), unit, points, 3) | views::transform(take{3})) {
        total += x;
      }
      expected = expected + thrand::summary<double>{total / points};
    }
    CHECK(found.count() == 5);
    CHECK(std::abs(found.mean() - expected.mean()) < 1e-14);
    CHECK(std::abs(found.standard_error() - expected.standard_error()) < 1e-14);
    CHECK((found == thrand::sobol_estimate(thrust::host, k, unit, points, 3, take{3}, 5).get()));
    CHECK((found ==
           thrand::sobol_estimate(exec(), on_device.key(), unit, points, 3, take{3}, 5).get()));
  }
  const auto total = [&](auto any) {
    return thrand::sum(exec(), views::sobol(any, unit, 64, 3) | views::transform(take{3})).get();
  };
  CHECK(total(on_device.key()) == total(k));
}

// 95% intervals by Student's t. The bounds are four deviations.
TEST_CASE("an estimate's standard error is honest") {
  int covered = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const auto found =
        thrand::sobol_estimate(exec(), key.fold_in(trial), thrand::uniform<float>{}, 64, 6, take{6})
            .get();
    covered += std::abs(found.mean() - 1) < 2.131 * found.standard_error() ? 1 : 0;
  }
  CHECK((covered >= 363 && covered <= 397));
}

// Random points would gain a factor of 8, and have an error of 0.085.
TEST_CASE("with a bridge, the Asian option's error falls nearly as fast as the points grow") {
  const auto price = [](int points) {
    const auto found = thrand::sobol_estimate(
        exec(), key, normal, points, asian::steps,
        views::brownian_bridge(asian::steps) | views::transform(asian::antithetic_pair{}), 24);
    return cuda::std::get<0>(found.get());
  };
  const auto few = price(32), many = price(2048);
  CHECK(std::abs(many.mean() - asian::exact_price) < 5 * many.standard_error());
  CHECK(many.stddev() < 0.008);
  CHECK(few.stddev() > 24 * many.stddev());
}

TEST_CASE("points, dimensions and scrambles past their limits are refused") {
  const thrand::uniform<float> unit;
  CHECK_REFUSED("points must be from 0 to 2^32",
                views::sobol(key, unit, thrand::sobol_points + 1, 1));
  CHECK_REFUSED("points must be from 0 to 2^32", views::sobol(key, unit, -1, 1));
  CHECK_REFUSED("1 to 21201", views::sobol(key, unit, 8, 0));
  CHECK_REFUSED("1 to 21201", thrand::sobol_draws(key, unit, 8, 21202));
  CHECK_REFUSED("the point", thrand::sobol_draws(key, unit, -1, 1));
  CHECK_REFUSED("1 to 21201", thrand::sobol_estimate(exec(), key, unit, 8, 21202, take{1}));
  CHECK_REFUSED("points must be from 1", thrand::sobol_estimate(exec(), key, unit, 0, 1, take{1}));
  CHECK_REFUSED("scrambles", thrand::sobol_estimate(exec(), key, unit, 8, 1, take{1}, 1));

  const char* const too_many = "outside the point";
  thrand::sobol_draws point{key, normal, 0, 2};
  CHECK_REFUSED(too_many, point[2]);
  CHECK_REFUSED(too_many, point[-1]);
  CHECK_REFUSED(too_many, point.for_each(3, [](float) { FAIL("called"); }));
  CHECK_REFUSED(too_many, thrand::brownian_bridge{point, 3});
  CHECK_REFUSED("negative", point.discard(-1));
  point.discard(2);
  CHECK_REFUSED(too_many, point());
  CHECK_REFUSED(
      too_many,
      thrand::sum(exec(), views::sobol(key, unit, 4096, 5) | views::transform(take{6})).get());
}

TEST_CASE("whole values too many for a coordinate's digits are refused, by every call") {
  using thrand::bits, thrand::geometric, thrand::uniform_index, thrand::uniform_int;
  const auto check_refused = [](const char* cause, const auto& dist) {
    CHECK_REFUSED(cause, views::sobol(key, dist, 8, 1));
    CHECK_REFUSED(cause, thrand::sobol_draws(key, dist, 0, 1));
    CHECK_REFUSED(cause, thrand::make_sobol_iterator(key, dist, 1));
  };
  const char* const too_wide = "at most 2^24 integers";
  for (const int64 n : {(1LL << 24) + 1, 3LL << 30, 1LL << 33}) {
    check_refused(too_wide, uniform_index<int64>{n});
  }
  check_refused(too_wide, uniform_int<int>{-1, 1 << 24});
  check_refused(too_wide, uniform_int<std::uint64_t>{});
  check_refused("p must be at least 2^-24", geometric<int64>{0x1p-25});
  check_refused("cannot give 64 bits", bits<std::uint64_t>{});

  const auto odd_share = [](int64 n) {
    return thrand::sobol_estimate(exec(), key, uniform_index<int64>{n}, 4096, 1, is_odd{})
        .get()
        .mean();
  };
  CHECK_REFUSED(too_wide, odd_share(1LL << 33));
  for (const int64 n : {(1LL << 24) - 1, 1LL << 24, 1LL << 32}) {
    CHECK(std::abs(odd_share(n) - 0.5) < 0.02);
  }
  CHECK(thrand::sobol_draws(key, uniform_int<std::uint32_t>{}, 5, 1)() ==
        thrand::sobol_draws(key, bits<std::uint32_t>{}, 5, 1)());
  CHECK(thrand::sobol_draws(key, geometric<int64>{0x1p-24}, 5, 1)() >= 0);
}

TEST_CASE("such a range is refused in a kernel too, and gives no ordinary values there") {
  for (const bool by_iterator : {false, true}) {
    thrand::uvector<int64> values(std::vector<int64>(8), exec());
    const auto drawn = views::iota(8) | views::transform(from_wide_range{key, by_iterator});
    CHECK_REFUSED("at most 2^24 integers",
                  (thrand::copy(exec(), drawn, values), exec().stream().synchronize()));
    // The CPU throws before it writes.
    CHECK(values.to_host() == std::vector<int64>(8, thrand::detail::host_is_device ? 0 : -1));
  }
}
