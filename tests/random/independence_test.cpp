// Whether related keys give independent words. At each lag up to 256, a list of 65,536 words gets a
// chi-square on the top 6 bits of its pairs, and a correlation of their numbers of set bits, which
// sees through a rotation. The worst normal score must be below 6. A sound generator fails that for
// about one list in 100,000. The controls are PCG as it is often misused.
#include "support/support.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>

namespace {

using thrand::pcg32;
using word = std::uint32_t;

constexpr double limit = 6;
constexpr std::size_t n = 65536;
constexpr std::uint64_t seed = 42;

double worst_lag(const std::function<word(std::uint64_t)>& word_at) {
  std::vector<std::uint8_t> top(n);
  std::vector<int> surplus(n);  // of set bits, with variance 8
  for (std::size_t i = 0; i < n; ++i) {
    const word w = word_at(i);
    top[i] = w >> 26;
    surplus[i] = std::popcount(w) - 16;
  }
  double worst = 0;
  for (std::size_t lag = 1; lag <= 256; ++lag) {
    int counts[4096]{};
    for (std::size_t i = lag; i < n; ++i) ++counts[top[i - lag] * 64 + top[i]];
    const double expected = static_cast<double>(n - lag) / 4096;
    double chi_square = 0;
    for (const int count : counts) chi_square += (count - expected) * (count - expected) / expected;
    const int products = std::inner_product(&surplus[lag], surplus.data() + n, surplus.data(), 0);
    worst = std::max({worst, std::abs(chi_square - 4095) / std::sqrt(2 * 4095),
                      std::abs(products) / (8 * std::sqrt(n - lag))});
  }
  return worst;
}

template <class Key>
word element(const Key& key, std::uint64_t i = 0) {
  return make_random_iterator(key, thrand::bits<word>{})[static_cast<int64>(i)];
}

}  // namespace

TEST_CASE_TEMPLATE("elements, and the private sequences of neighbours, are independent", Key,
                   thrand::key, thrand::philox8_key, thrand::pcg_key) {
  const Key key{seed};
  CHECK(worst_lag([&](auto i) { return element(key, i); }) < limit);
  CHECK(worst_lag([&](auto i) { return element(key, i << 12); }) < limit);
  CHECK(worst_lag([&](auto i) { return thrand::element_engine{key, i}(); }) < limit);
  CHECK(worst_lag([&](auto i) { return thrand::draws(key, thrand::bits<word>{}, i)(); }) < limit);
  CHECK(worst_lag([&](auto i) {
          return i % 2 == 0 ? element(key, i / 2) : thrand::element_engine{key, i / 2}();
        }) < limit);
}

TEST_CASE_TEMPLATE("adjacent subsequences, adjacent seeds and derived keys are independent", Key,
                   thrand::key, thrand::philox8_key, thrand::pcg_key) {
  const Key key{seed};
  const auto parts = std::make_unique<cuda::std::array<Key, n>>(key.template split<n>());
  for (const std::uint64_t place : {0, 1001}) {
    CAPTURE(place);
    CHECK(worst_lag([&](auto i) { return element(Key{seed, i}, place); }) < limit);
    CHECK(worst_lag([&](auto i) { return element(Key{i, 54}, place); }) < limit);
    CHECK(worst_lag([&](auto i) { return element(Key{i, i}, place); }) < limit);
    CHECK(worst_lag([&](auto i) { return element((*parts)[i], place); }) < limit);
    CHECK(worst_lag([&](auto i) { return element(key.fold_in(i), place); }) < limit);
    thrand::basic_generator<typename Key::engine_type> g{key};
    CHECK(worst_lag([&](auto) { return element(g.next(), place); }) < limit);
  }
}

TEST_CASE_TEMPLATE("keys that differ in one high bit are independent", Key, thrand::key,
                   thrand::philox8_key, thrand::pcg_key) {
  for (const int bit : {31, 32, 48, 62, 63}) {
    CAPTURE(bit);
    // The two sequences take turns.
    CHECK(worst_lag([&](auto i) { return element(Key{seed ^ i % 2 << bit}, i / 2); }) < limit);
    CHECK(worst_lag([&](auto i) { return element(Key{seed, i % 2 << bit}, i / 2); }) < limit);
  }
}

TEST_CASE("elements a large power of two apart are independent, unlike the reference PCG's") {
  for (const int power : {15, 16, 20, 24, 32, 40}) {
    CAPTURE(power);
    CHECK(worst_lag([&](auto i) { return element(thrand::key{seed}, i << power); }) < limit);
    CHECK(worst_lag([&](auto i) { return element(thrand::philox8_key{seed}, i << power); }) <
          limit);
    CHECK(worst_lag([&](auto i) { return element(thrand::pcg_key{seed}, i << power); }) < limit);
  }
  CHECK(worst_lag([](auto i) { return pcg32{seed, 54, i << 32}(); }) > limit);
}

TEST_CASE("eight and ten rounds on one seed pass in pairs, though one follows from the other") {
  const thrand::philox8_key eight{seed};
  const thrand::key ten{seed};
  CHECK(worst_lag([&](auto i) {
          return i % 2 == 0 ? element(eight, i / 2) : element(ten, i / 2);
        }) < limit);

  // Two more rounds turn words 0 and 3 of the one into word 1 of the other.
  const auto foretold = [&](std::uint64_t block) {
    const word high = std::uint64_t{element(eight, 4 * block)} * 0xD2511F53 >> 32;
    return (high ^ element(eight, 4 * block + 3) ^ 8 * 0xBB67AE85U) * 0xCD9E8D57;
  };
  CHECK(worst_lag([&](auto i) {
          return i % 2 == 0 ? foretold(i / 2) : element(ten, i / 2 * 4 + 1);
        }) > 100);
}

TEST_CASE("PCG in lock step is rejected, and an offset cures only that") {
  CHECK(worst_lag([](auto i) { return pcg32{seed, i, 0}(); }) > 100);
  CHECK(worst_lag([](auto i) { return pcg32{seed, i, i}(); }) < limit);
  CHECK(worst_lag([](auto i) { return pcg32{i, 54, 54}(); }) > 100);
  CHECK(worst_lag([](auto i) {
          const std::uint64_t subsequence = i % 2 << 63;
          return pcg32{seed, subsequence, subsequence + i / 2}();
        }) > 100);
}
