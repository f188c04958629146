// The bits of every case in distributions/quantiles.txt, by every path. This file is also built
// with other compiler flags, none of which may change a bit.
#include "support/catalogue.hpp"
#include "support/golden.hpp"
#include "support/support.hpp"

namespace {

constexpr thrand::key key{0x0123456789abcdef, 0xfedcba9876543210};
constexpr int64 length = 2100;

}  // namespace

TEST_CASE("every family matches the golden file") {
  const test::golden_file golden{"distributions/golden.txt", 1};
  for (const test::reference& r : test::references()) {
    const test::family& family = test::family_named(r.name);
    const auto check = [&](const std::vector<double>& values) {
      golden.check(r.label, test::all_bits(values));
    };

    thrand::uvector<double> packets(length, exec());
    family.fill(exec(), key, r.given, 0, packets);
    check(packets.to_host());
    test::at_each_simd_level([&] { check(family.on_host(key, r.given, 0, length)); });
    std::vector<double> singly(length);
    for (int64 i = 0; i < length; ++i) singly[i] = family.element(key, r.given, i);
    check(singly);
    if (family.per_element != nullptr) {
      check(
          family.per_element(exec(), key, std::vector<test::parameters>(length, r.given), nullptr));
    }
  }
}

TEST_CASE("a range that starts anywhere holds the same elements") {
  for (const test::reference& r : test::references()) {
    CAPTURE(r.label);
    const test::family& family = test::family_named(r.name);
    // Odd, and across block 2^32 for each size of packet.
    for (const int64 first : {(1LL << 32) - 51, (1LL << 33) - 51, (1LL << 34) - 51}) {
      thrand::uvector<double> packets(103, exec());
      family.fill(exec(), key, r.given, first, packets);
      std::vector<double> singly(packets.size());
      for (int i = 0; i < 103; ++i) singly[i] = family.element(key, r.given, first + i);
      REQUIRE(packets.to_host() == singly);
      REQUIRE(family.on_host(key, r.given, first, 103) == singly);
    }
  }
}
