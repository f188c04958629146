#include "support/support.hpp"

#include <cstdint>
#include <set>
#include <vector>

namespace {

using thrand::key;
using words = thrand::bits<std::uint32_t>;

constexpr int most = 20;

// Draws some values and skips some, as i says. Then it takes the next in three ways.
template <class Draws>
struct after_skipping {
  Draws start;

  THRAND_HOST_DEVICE auto operator()(int64 i) const {
    const int64 drawn = i / 3 % most;
    const int64 skipped = i / 3 / most;
    Draws d = start;
    for (int64 j = 0; j < drawn; ++j) d();
    auto value = d[drawn + skipped];
    d.discard(skipped);
    if (i % 3 == 1) value = d();
    if (i % 3 == 2) d.for_each(1, [&](auto next) { value = next; });
    return value;
  }
};

template <class Key, class Dist>
void check_skipping(const Key& k, const Dist& dist) {
  using T = typename Dist::result_type;
  auto d = thrand::draws(k, dist, 7);
  const auto values = test::tabulated<T>(3 * most * most, after_skipping<decltype(d)>{d}).to_host();
  std::vector<T> in_turn;
  while (in_turn.size() < std::size_t{2} * most) in_turn.push_back(d());
  for (int i = 0; i < 3 * most * most; ++i)
    REQUIRE(values[i] == in_turn[i / 3 % most + i / 3 / most]);

  // Across 2^32 blocks, for each size of packet.
  for (const int bits : {32, 33, 34, 35}) {
    auto far = thrand::draws(k, dist, 7);
    const int64 first = (int64{1} << bits) - 9;
    far.discard(first);
    for (int64 i = first; i < first + most; ++i) REQUIRE(far() == d[i]);
  }
}

}  // namespace

TEST_CASE("an item's draws do not depend on what other items take") {
  auto alone = thrand::draws(key{3}, words{}, 5);
  auto mixed = thrand::draws(key{3}, words{}, 5);
  auto neighbour = thrand::draws(key{3}, words{}, 6);
  std::set<std::uint32_t> seen;
  for (int i = 0; i < 100; ++i) {
    seen.insert({neighbour(), neighbour()});
    REQUIRE(alone() == *seen.insert(mixed()).first);
  }
  CHECK(seen.size() == 300);
}

TEST_CASE("an index, or skipping, gives the value that drawing in turn reaches") {
  check_skipping(key{3}, thrand::normal<float>{});
  check_skipping(key{3}, thrand::normal<double>{});
  check_skipping(key{3}, thrand::bernoulli{0.5});
  check_skipping(key{3}, thrand::gamma<float>{0.5f});
  check_skipping(thrand::pcg_key{3}, thrand::uniform_int<std::uint32_t>{0, 3'000'000'000});
}

TEST_CASE("draws refuse a negative index or count, and stay where they were") {
  auto d = thrand::draws(key{3}, words{}, 5);
  d();
  CHECK_REFUSED("index must be from 0", d[-1]);
  CHECK_REFUSED("count must be from 0", d.discard(-1));
  CHECK_REFUSED("count must be from 0", d.discard(std::size_t{0} - 1));
  CHECK(d() == d[1]);
}
