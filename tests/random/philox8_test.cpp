#include "support/support.hpp"

namespace {

using thrand::block;
using thrand::philox4x32_8;
using thrand::philox8_generator;
using thrand::philox8_key;

static_assert(thrand::engine<philox4x32_8>);

constexpr std::uint64_t ones = ~std::uint64_t{0};

struct block_of_input {
  THRAND_HOST_DEVICE block operator()(int64 i) const {
    if (i == 0) return philox4x32_8{0, 0, 0}.words();
    if (i == 1) return philox4x32_8{ones, ones, ones}.words();
    return philox4x32_8{0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88}.words();
  }
};

}  // namespace

// Random123 (D. E. Shaw Research) publishes answers for 7 and 10 rounds. These are from
// philox4x32_R(8, ...) of its release 1.14.0, on the same three inputs.
TEST_CASE("eight rounds give Random123's answers") {
  const std::vector<block> answers{{0x618f177a, 0x9920c1d7, 0x1ec12dc0, 0xc43b6eeb},
                                   {0x28d97217, 0xb1f63987, 0xd0e341af, 0xdac963e6},
                                   {0x734d1a7d, 0x3162ff36, 0xbfd3c78a, 0x9e5c404e}};
  CHECK(test::tabulated<block>(3, block_of_input{}).to_host() == answers);
  for (int i = 0; i < 3; ++i) CHECK(block_of_input{}(i) == answers[i]);
}

TEST_CASE("a device generator of eight rounds follows the host's") {
  philox8_generator host{7};
  thrand::basic_device_generator<philox4x32_8> resident{7, exec()};
  const thrand::uniform<float> dist;
  for (int step = 0; step < 2; ++step) {
    CHECK(test::by_packets(make_random_iterator(resident.key(), dist), 3000) ==
          test::one_by_one(make_random_iterator(host.next(), dist), 3000));
    resident.advance(exec());
  }
  CHECK(resident.state() == host.state());
}

TEST_CASE("a key and a generator of eight rounds are saved under their own name") {
  const std::string saved_key = "thrand/2 key philox4x32-8 1 2 3878945999";
  CHECK(to_string(philox8_key{1, 2}) == saved_key);
  CHECK(thrand::from_string<philox8_key>(saved_key) == philox8_key{1, 2});
  const std::string saved = "thrand/2 generator philox4x32-8 9 4 1234 2076334675";
  const auto g = thrand::from_string<philox8_generator>(saved);
  CHECK(g.state() == philox8_generator::state_type{philox8_key{9, 4}, 1234});
  CHECK(to_string(g) == saved);

  CHECK_REFUSED("the engine is 'philox4x32-8', not 'philox4x32-10'",
                thrand::from_string<thrand::key>(saved_key));
  CHECK_REFUSED("the engine is 'philox4x32-10', not 'philox4x32-8'",
                thrand::from_string<philox8_generator>(to_string(thrand::generator{1})));
}
