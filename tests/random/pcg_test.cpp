#include "support/support.hpp"

#include <algorithm>
#include <random>
#include <span>

namespace {

using thrand::pcg32;
using thrand::pcg_key;

static_assert(std::uniform_random_bit_generator<pcg32> && thrand::engine<pcg32>);

struct reference_word {
  THRAND_HOST_DEVICE std::uint32_t operator()(int64 i) const { return pcg32{42, 54, i}(); }
};

}  // namespace

TEST_CASE("pcg32 gives the published answers, and an offset skips outputs") {
  const auto words = test::tabulated<std::uint32_t>(70'000, reference_word{}).to_host();
  CHECK((words[0] == 0xa15c02b7 && words[1] == 0x7b47f409 && words[2] == 0xba1d3330));
  pcg32 g{42, 54, 0};
  for (const std::uint32_t word : words) REQUIRE(word == g());
}

TEST_CASE("skips add up, modulo the period") {
  std::mt19937_64 random{1};
  for (int trial = 0; trial < 1000; ++trial) {
    const std::uint64_t first = random() >> trial % 64;
    const std::uint64_t second = random();
    pcg32 g{trial, random(), 0};
    pcg32 at_once = g;
    g.discard(first);
    g.discard(second);
    at_once.discard(first + second);
    REQUIRE(g == at_once);
  }
  pcg32 before_start{42, 54, -1};
  before_start();
  CHECK(before_start == pcg32{42, 54});
}

TEST_CASE("a PCG key takes a new generator every 2^16 words") {
  const auto z = make_random_iterator(pcg_key{42, 54}, thrand::bits<std::uint32_t>{});
  const auto words = test::by_packets(z, 3'000'000);
  pcg32 g{0};
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i % 65536 == 0) {
      const auto k =
          thrand::detail::derive(thrand::key{42, 54}, thrand::detail::purpose::pcg, i / 65536);
      g = pcg32{k.seed(), k.subsequence(), i == 0 ? k.subsequence() : 0};
    }
    REQUIRE(words[i] == g());
  }
  // From these starts, runs and tiles lie across the changes.
  for (const int64 start : {4, 1001, 65532}) {
    CHECK(std::ranges::equal(test::by_packets(z + start, 200'000),
                             std::span{words}.subspan(start, 200'000)));
  }
  CHECK((z[65535] == words[65535] && z[65536] == words[65536]));
}

TEST_CASE("an item's draws cross from one generator to the next") {
  const pcg_key k{7};
  const auto z = make_random_iterator(
      thrand::detail::derive_item(k, thrand::detail::purpose::draws, 3), thrand::bits{});
  const auto expected = test::by_packets(z, 140'000);
  auto singly = thrand::draws(k, thrand::bits{}, 3);
  auto in_bulk = singly;
  std::vector<std::uint32_t> words;
  for (int i = 0; i < 7; ++i)
    in_bulk.for_each(20'000, [&](std::uint32_t x) { words.push_back(x); });
  CHECK(words == expected);
  for (const std::uint32_t word : expected) REQUIRE(singly() == word);
}

TEST_CASE("samplers, reductions and device keys work on PCG keys") {
  const auto x = make_random_iterator(pcg_key{1}, thrand::beta<double>{0.5, 3}) + 5;
  CHECK(test::by_packets(x, 3000) == test::one_by_one(x, 3000));
  CHECK(thrust::reduce(exec(), x, x + 70'000) == thrust::reduce(thrust::host, x, x + 70'000));

  const thrand::basic_device_generator<pcg32> resident{7, exec()};
  const thrand::uniform<float> dist;
  CHECK(test::by_packets(make_random_iterator(resident.key(), dist), 3000) ==
        test::one_by_one(make_random_iterator(thrand::pcg_generator{7}.next(), dist), 3000));
}

TEST_CASE("a PCG key is saved under its own name") {
  CHECK(to_string(pcg_key{1, 2}) == "thrand/2 key pcg32 1 2 3878945999");
  CHECK(thrand::from_string<pcg_key>("thrand/1 key pcg32 1 2") == pcg_key{1, 2});
  CHECK(thrand::from_string<thrand::pcg_generator>("thrand/1 generator pcg32 1 2 3").state() ==
        thrand::pcg_generator::state_type{pcg_key{1, 2}, 3});
  CHECK_REFUSED("engine", thrand::from_string<pcg_key>(to_string(thrand::key{1})));
}
