// Shuffles, samples and picks against tools/model. Like golden_test.cpp, this file is also
// built with other compiler flags.
#include "support/golden.hpp"
#include "support/top_k.hpp"

#include <string>

namespace {

constexpr thrand::key key{0x0123456789abcdef, 0xfedcba9876543210};

template <class T>
void check(const std::string& name, const std::vector<T>& values,
           const char* path = "random/golden.txt") {
  test::golden_file{path, 4}.check(name, test::all_bits(values));
}

std::vector<int> drawn_from(const thrand::alias_table<>& table) {
  return test::by_packets(make_random_iterator(key.fold_in(0), table.distribution()), 100'000);
}

}  // namespace

TEST_CASE("permutations match the golden file") {
  for (const std::uint64_t n :
       {2ULL, 7ULL, 100ULL, 4097ULL, 1ULL << 28, 1'000'000'000'000ULL, 1ULL << 63}) {
    const auto p = thrand::make_shuffle_iterator(key, n);
    const auto length = static_cast<int64>(std::min<std::uint64_t>(n, 500));
    check("shuffle " + std::to_string(n), test::one_by_one(p, length));
    check("shuffle " + std::to_string(n), test::by_packets(p, length));
  }
}

TEST_CASE("weighted draws match the golden file, also from subnormal weights") {
  const auto words = make_random_iterator(key, thrand::bits<std::uint32_t>{});
  std::vector<std::uint32_t> whole;
  std::vector<float> tiny;
  for (const std::uint32_t w : test::one_by_one(words, 20'000)) {
    whole.push_back(w % 7 == 0 ? 0 : w >> 8 >> w % 16);
    tiny.push_back(std::bit_cast<float>(whole.back()));  // that many times 2^-149
  }
  check("race times", test::exponential_keys_of(key, whole.data(), 20'000));

  const thrand::uvector<float> weights(tiny, exec());
  for (const auto& [n, k] : {std::pair{300, 100}, std::pair{20'000, 5000}}) {
    thrand::uvector<int> out(k, exec());
    thrand::weighted_sample(exec(), key, weights.begin(), weights.begin() + n, out.begin(), k);
    check("weighted sample " + std::to_string(n), out.to_host());
    check("alias table " + std::to_string(n),
          drawn_from({exec(), weights.begin(), weights.begin() + n}));
  }
}

TEST_CASE("the weights for tables of families match their golden file") {
  const auto check_family = [](const char* name, const auto& family) {
    check(name, thrand::detail::weights_of(family).weights, "distributions/tables.txt");
  };
  check_family("poisson", thrand::poisson<int>{10.3});
  check_family("binomial", thrand::binomial<int>{1000, 0.3});
  check_family("hypergeometric", thrand::hypergeometric<int>{400, 600, 300});
  check_family("negative_binomial", thrand::negative_binomial<int>{2.7, 0.3});
  check_family("geometric", thrand::geometric<int>{0.3});
}

TEST_CASE("picks, resampling and stochastic rounding match the golden file") {
  namespace views = thrand::views;
  const auto floats = [](float a, float b, int n) {
    return thrand::to_uvector(exec(), views::random(key, thrand::uniform<float>{a, b}, n));
  };
  const auto logits = floats(-4, 4, 3000);
  for (const int columns : {3, 100}) {
    thrand::uvector<int> picks(3000 / columns, exec());
    thrand::categorical(exec(), key, logits | views::rows(columns), picks, {.temperature = 0.7});
    check("categorical " + std::to_string(columns), picks.to_host());
  }
  const auto weights = floats(0, 1, 300);
  thrand::uvector<int> parents(1001, exec());
  thrand::systematic_resample(exec(), key, weights, parents);
  check("systematic resample", parents.to_host());

  std::vector<float> both = logits.to_host();
  for (const float x : floats(0x1p-20f, 0x1p-13f, 5000).to_host()) both.push_back(x);
  const thrand::uvector<float> x(both, exec());
  const auto check_rounded = [&]<class T>(const char* name, T /*type*/) {
    check(name,
          thrand::to_uvector(exec(), x | views::stochastic_round<T>(key.fold_in(1))).to_host());
  };
  check_rounded("stochastic round half", thrand::half{});
  check_rounded("stochastic round bfloat16", thrand::bfloat16{});
}

TEST_CASE("what is defined by its code matches its stored values") {
  namespace views = thrand::views;
  const auto check_stored = [](const char* name, const auto& values) {
    check(name, values.to_host(), "distributions/tables.txt");
  };
  thrand::uvector<float> x(int64{37} * 50, exec());
  thrand::fill_orthogonal(exec(), key, x | views::rows(37));
  check_stored("orthogonal", x);
  const thrand::piecewise_constant<float> steps{exec(), {-1, 0.3, 2, 7}, {1, 0, 2.5}};
  thrand::fill(exec(), key, steps.distribution(), x);
  check_stored("piecewise_constant", x);
  const thrand::piecewise_linear<float> slopes{exec(), {-1, 0.3, 2, 7}, {1, 0, 2.5, 2}};
  thrand::fill(exec(), key, slopes.distribution(), x);
  check_stored("piecewise_linear", x);
  check_stored("covariance", thrand::covariance(exec(), x | views::rows(5)));
  check_stored("quantiles", thrand::quantiles(exec(), x, {0.01, 0.3, 0.5, 0.999}));
}
