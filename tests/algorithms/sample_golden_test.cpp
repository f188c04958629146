// Shuffles and samples against tools/model/sampling.py. Like golden_test.cpp, this file is also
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
