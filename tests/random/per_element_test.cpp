// Parameters from iterators, and users' samplers. family_test.cpp tries each family's parameters.
#include "support/support.hpp"

#include <cmath>
#include <numeric>

namespace {

constexpr thrand::key key{8};

struct probability_at {
  THRAND_HOST_DEVICE float operator()(int64 pixel) const {
    return static_cast<float>(pixel % 641) * (1.f / 1024) + static_cast<float>(pixel % 2) / 4;
  }
};

// The uniforms that it takes to pass `total`. For 1, their mean number is e.
THRAND_HOST_DEVICE int steps_to(float total, thrand::element_engine<>& engine) {
  int steps = 0;
  for (float sum = 0; sum <= total; ++steps) sum += thrand::uniform<float>{}(engine);
  return steps;
}

// Builds its distributions where nothing can be thrown, if that is a GPU.
struct unchecked {
  float bad;

  THRAND_HOST_DEVICE bool operator()(thrand::element_engine<>& engine) const {
    const int below_zero = static_cast<int>(bad);
    return std::isnan(thrand::gamma<float>{bad}(engine)) &&
           std::isnan(thrand::normal<float>{0, bad}(engine)) &&
           std::isnan(thrand::uniform<float>{0, bad}(engine)) &&
           std::isnan(thrand::weibull<float>{bad}(engine)) &&
           std::isnan(thrand::dirichlet<float, 2>{{1, bad}}(engine)[0]) &&
           thrand::poisson<int>{bad}(engine) == -1 && thrand::geometric<int>{bad}(engine) == -1 &&
           thrand::uniform_index<unsigned>{below_zero}(engine) == ~0U &&
           !thrand::bernoulli{-bad}(engine);
  }
};

// From docs/custom.md.
class half_normal : public thrand::sampler_base<half_normal, float> {
 public:
  half_normal() = default;
  THRAND_HOST_DEVICE explicit half_normal(float scale)
      : sampler_base{problem(scale)}, scale_{scale} {}

  THRAND_HOST_DEVICE static const char* problem(float scale) {
    return scale >= 0 ? nullptr : "half_normal: scale must not be negative";
  }

  template <class Generator>
  THRAND_HOST_DEVICE float sample(Generator& generator) const {
    return thrand::math::mul(scale_, std::fabs(thrand::normal<float>{}(generator)));
  }

 private:
  float scale_ = 1;
};

}  // namespace

TEST_CASE("a binomial over an image of probabilities is right at every pixel") {
  constexpr int64 pixels = 640L * 480;
  const auto p = test::tabulated<float>(pixels, probability_at{});
  const auto x = make_random_iterator<thrand::binomial<int>>(key, 200, p.begin());
  const auto counts = test::by_packets(x, pixels);
  for (int64 i = 0; i < pixels; ++i) {
    const thrand::binomial<int> dist{200, probability_at{}(i)};
    REQUIRE(counts[i] == make_random_iterator(key, dist)[i]);
  }
  CHECK(test::by_packets(x + 1001, 3) == std::vector(&counts[1001], &counts[1004]));
  CHECK(thrust::reduce(exec(), x, x + pixels) == std::accumulate(counts.begin(), counts.end(), 0));
}

TEST_CASE_TEMPLATE("each column has its mean, and each row its deviation", T, float, double) {
  const std::vector<T> means{-5, 0, 70};
  const std::vector<T> deviations{0, 1, 2, 3, 4};
  const thrand::uvector<T> m(means.begin(), means.end(), exec());
  const thrand::uvector<T> s(deviations.begin(), deviations.end(), exec());
  const auto x =
      test::by_packets(make_random_iterator<thrand::normal<T>>(key, thrand::by_column(m.begin(), 3),
                                                               thrand::by_row(s.begin(), 3)),
                       15);
  const auto z = make_random_iterator(key, thrand::normal<T>{});
  for (int i = 0; i < 15; ++i) CHECK(x[i] == std::fma(deviations[i / 3], z[i], means[i % 3]));
  CHECK_REFUSED("columns", thrand::by_column(m.begin(), 0));
}

TEST_CASE("parameters can be random themselves, or vectors") {
  const auto [a, b] = key.split<2>();
  const auto rates = make_random_iterator(a, thrand::gamma<float>{3, 20});
  const auto counts = test::by_packets(make_random_iterator<thrand::poisson<int>>(b, rates), 3000);
  using shares = thrand::dirichlet<double, 3>;
  using split = thrand::multinomial<int, 3>;
  const auto p = make_random_iterator(a, shares{});
  const auto splits = test::by_packets(make_random_iterator<split>(b, 500, p), 3000);
  for (int i = 0; i < 3000; ++i) {
    REQUIRE(counts[i] == make_random_iterator(b, thrand::poisson<int>{rates[i]})[i]);
    REQUIRE(splits[i] == make_random_iterator(b, split{500, p[i]})[i]);
  }
}

TEST_CASE("one value for all is read at once, from a device vector too") {
  auto scale = test::filled(1, 2.f);
  exec().stream().synchronize();
  const auto x = make_random_iterator<thrand::normal<float>>(key, 0, scale.begin()[0]);
  thrust::fill(exec(), scale.begin(), scale.end(), 5.f);
  CHECK(test::by_packets(x, 9) ==
        test::one_by_one(make_random_iterator(key, thrand::normal{0, 2}), 9));
}

TEST_CASE("the host throws for an element with bad parameters, and for no other") {
  const double p[] = {1, 2, NAN, -1};
  const auto coins = make_random_iterator<thrand::bernoulli>(key, p);
  CHECK(coins[0]);
  for (int i = 1; i < 4; ++i) CHECK_REFUSED("p must be from 0 to 1", coins[i]);
  const int n[] = {1, 0, 257};
  const auto places = make_random_iterator<thrand::uniform_index<std::uint8_t>>(key, n);
  CHECK(places[0] == 0);
  CHECK_REFUSED("at element 1", places[1]);
  CHECK_REFUSED("at element 2", places[2]);
}

TEST_CASE("bad parameters in a sampler are thrown, and on a GPU give the invalid value") {
  const auto invalid = make_random_iterator(key, unchecked{-2});
  auto found = test::filled(100, false);
  const auto fill = [&] {
    thrust::copy_n(exec(), invalid, 100, found.begin());
    exec().stream().synchronize();
  };
  CHECK_REFUSED("shape", fill());
  CHECK(found.to_host() == std::vector(100, test::on_gpu()));
}

TEST_CASE("a user's sampler gets each element's engine") {
  constexpr int64 n = 200'000;
  float total = 1;  // NOLINT(misc-const-correctness): a constant would not be captured
  const auto sampler = [total]
      THRAND_HOST_DEVICE(thrand::element_engine<> & engine) { return steps_to(total, engine); };
  const auto x = make_random_iterator(key, sampler);
  const auto steps = test::by_packets(x, n);
  for (int64 i = 0; i < n; i += 7) {
    thrand::element_engine engine{key, i};
    REQUIRE((steps[i] == sampler(engine) && steps[i] == x[i]));
  }
  // The variance is 3 e - e^2. This is five deviations.
  CHECK(std::abs(thrust::reduce(exec(), x, x + n, 0.0) / n - std::exp(1)) < 0.0098);
  static_assert(thrand::detail::source_traits<std::remove_const_t<decltype(x)>>::is_random);
}

TEST_CASE("a device key serves both") {
  const thrand::device_generator resident{key, exec()};
  const thrand::key first = thrand::generator{key}.next();
  const auto sampler = []
      THRAND_HOST_DEVICE(thrand::element_engine<> & engine) { return steps_to(5, engine); };
  CHECK(test::by_packets(make_random_iterator(resident.key(), sampler), 999) ==
        test::one_by_one(make_random_iterator(first, sampler), 999));
  CHECK(test::by_packets(make_random_iterator<thrand::poisson<int>>(resident.key(), 500.), 999) ==
        test::one_by_one(make_random_iterator(first, thrand::poisson<int>{500}), 999));
}

TEST_CASE("a user's distribution works as the library's do") {
  const auto x = test::by_packets(make_random_iterator<half_normal>(key, 2), 999);
  const auto z = make_random_iterator(key, thrand::normal<float>{});
  for (int64 i = 0; i < 999; ++i) REQUIRE(x[i] == 2 * std::abs(z[4 * i]));
  CHECK_REFUSED("negative", *make_random_iterator<half_normal>(key, -1));
  CHECK_REFUSED("negative", half_normal{-1});
}
