#include "support/support.hpp"

#include <thrust/execution_policy.h>
#include <thrust/generate.h>

#include <random>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace {

using thrand::key;
using words = thrand::bits<std::uint32_t>;

static_assert(std::is_trivially_copyable_v<key> && sizeof(key) == 16);
static_assert(!std::is_convertible_v<int, key> && !std::is_constructible_v<key, double>);
static_assert(std::is_move_constructible_v<thrand::generator> &&
              !std::is_copy_constructible_v<thrand::generator>);
static_assert(std::uniform_random_bit_generator<thrand::element_engine<>>);
static_assert(key{1}.fold_in(2) != key{1}, "keys derive at compile time");
static_assert(key{1}.fold_in("a") == key{1}.fold_in(std::string_view{"a"}));

// A kernel may read this constant, but not refer to it.
constexpr int layer = 3;

THRAND_HOST_DEVICE key derive_in_every_way(int64 i) {
  thrand::generator g{
      key{i}.fold_in(i, layer, i % 2 == 0 ? "even" : "odd, and long").split<3>()[2]};
  auto draw = thrand::draws(g.next(), thrand::normal<float>{}, i);
  thrand::element_engine engine{g.next(), i};
  for (int skipped = 0; skipped < 5; ++skipped) draw(), engine();
  return key{test::bits_of(draw()), thrand::uniform_index<>{1000 + i}(engine)};
}

struct derive {
  THRAND_HOST_DEVICE key operator()(int64 i) const { return derive_in_every_way(i); }
};

}  // namespace

// From the known-answer file of Random123.
TEST_CASE("Philox gives the published answers") {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  CHECK(thrand::philox4x32{0, 0, 0}.words() ==
        thrand::block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(thrand::philox4x32{ones, ones, ones}.words() ==
        thrand::block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
  CHECK(thrand::philox4x32{0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88}.words() ==
        thrand::block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

TEST_CASE("the 10000th word is the one that C++26 requires of std::philox4x32") {
  const auto z = make_random_iterator(key{20111115}, words{});
  CHECK(z[9999] == 1955073260);
  CHECK(test::by_packets(z, 10000).back() == 1955073260);
}

TEST_CASE("a key takes any integer type") {
  CHECK(key{std::uint8_t{7}, short{2}} == key{7LL, 2U});
  CHECK(key{-1}.seed() == ~std::uint64_t{0});
}

TEST_CASE("a part of a split does not depend on the number of parts") {
  CHECK(key{1}.split<2>()[1] == key{1}.split<5>()[1]);
}

TEST_CASE("the ways to derive a key meet neither each other nor the parent's words") {
  const key parent{1};
  thrand::generator g{parent};
  const auto parts = parent.split<100>();
  std::set<std::uint64_t> seen;
  for (int i = 0; i < 100; ++i) {
    const thrand::bits<std::uint64_t> wide;
    for (const key k : {parent.fold_in(i), parts[i], g.next()}) {
      seen.insert({k.seed(), k.subsequence(), *make_random_iterator(k, wide)});
    }
    thrand::element_engine engine{parent, i};
    seen.insert(
        {wide(engine), thrand::draws(parent, wide, i)(), make_random_iterator(parent, wide)[i]});
  }
  CHECK(seen.size() == 1200);
}

TEST_CASE("only the bytes of a string count") {
  const key parent{1};
  const key expected = parent.fold_in("layer");
  char buffer[] = "layer\0and what is left";
  CHECK(parent.fold_in(buffer) == expected);
  CHECK(parent.fold_in(u8"layer") == expected);
  CHECK(parent.fold_in(std::string{"layer"}) == expected);
  CHECK(parent.fold_in(std::string_view{"layers"}.substr(0, 5)) == expected);
  CHECK(parent.fold_in(std::string_view{}) == parent.fold_in(""));
  CHECK(parent.fold_in(buffer, 3, std::string{"bias"}) == expected.fold_in(3).fold_in("bias"));
  CHECK(thrand::pcg_key{1}.fold_in("layer").seed() == expected.seed());
  CHECK_REFUSED("null pointer", parent.fold_in(static_cast<const char*>(nullptr)));
}

TEST_CASE("strings meet neither each other, nor lists of strings, nor integers") {
  const key parent{1};
  std::vector<key> keys{parent, parent.fold_in("ab", "c"), parent.fold_in("a", "bc"),
                        parent.fold_in("abc"), parent.fold_in("abc", "")};
  for (int i = 0; i < 300; ++i) {
    std::string one_bit(38, '\0');
    one_bit[i / 8] = static_cast<char>(1 << i % 8);
    keys.insert(keys.end(), {parent.fold_in(i), parent.fold_in(std::to_string(i)),
                             parent.fold_in(std::string(i, '\0')), parent.fold_in(one_bit)});
  }
  std::set<std::uint64_t> seen;
  for (const key k : keys) seen.insert({k.seed(), k.subsequence()});
  CHECK(seen.size() == 2 * keys.size());
}

TEST_CASE("the back end derives keys and draws as the host does") {
  const auto keys = test::tabulated<key>(500, derive{}).to_host();
  for (int i = 0; i < 500; ++i) REQUIRE(keys[i] == derive_in_every_way(i));
}

TEST_CASE("a generator goes on from a saved state") {
  thrand::generator g{9, 4};
  g.next();
  thrand::generator restored{g.state()};
  auto read = thrand::from_string<thrand::generator>(to_string(g));
  const key next = g.next();
  CHECK(restored.next() == next);
  CHECK(read.next() == next);
  CHECK(g.next() != next);
}

TEST_CASE("a generator that was moved from throws, until it is assigned to") {
  thrand::generator a{9};
  thrand::generator b{std::move(a)};
  thrand::generator c{1};
  c = std::move(b);
  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  CHECK_REFUSED("moved from", a.next());
  CHECK_REFUSED("moved from", b.next());
  CHECK_REFUSED("moved from", to_string(a));
  CHECK_REFUSED("moved from", thrand::generator{std::move(b)}.next());
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  a = std::move(c);
  CHECK(a.next() == thrand::generator{9}.next());
}

TEST_CASE("format 1 is read") {
  CHECK(thrand::from_string<key>("thrand/1 key philox4x32-10 18446744073709551615 2") ==
        key{-1, 2});
  const auto g = thrand::from_string<thrand::generator>("thrand/1 generator philox4x32-10 9 4 3");
  CHECK(g.state() == thrand::generator::state_type{key{9, 4}, 3});
}

TEST_CASE("format 2 is written and read, and refused if cut or changed") {
  const std::string saved_key = "thrand/2 key philox4x32-10 18446744073709551615 2 3002066828";
  CHECK(to_string(key{-1, 2}) == saved_key);
  CHECK(thrand::from_string<key>(saved_key) == key{-1, 2});
  const std::string saved = "thrand/2 generator philox4x32-10 9 4 1234 2076334675";
  const auto g = thrand::from_string<thrand::generator>(saved);
  CHECK(g.state() == thrand::generator::state_type{key{9, 4}, 1234});
  CHECK(to_string(g) == saved);

  for (std::size_t i = 0; i < saved.size(); ++i) {
    CAPTURE(i);
    CHECK_REFUSED("cannot read", thrand::from_string<thrand::generator>(saved.substr(0, i)));
    std::string changed = saved;
    changed[i] = changed[i] == '1' ? '2' : '1';
    CHECK_REFUSED("cannot read", thrand::from_string<thrand::generator>(changed));
  }
  CHECK_REFUSED("cut", thrand::from_string<key>(saved_key.substr(0, saved_key.size() - 1)));
}

// misuse/cases.txt has the calls that would run in parallel.
TEST_CASE("on one thread, thrust::generate takes draws in order") {
  auto draw = thrand::draws(key{3}, words{}, 5);
  std::vector<std::uint32_t> values(99);
  thrust::generate(thrust::seq, values.begin(), values.end(), draw);
  for (const std::uint32_t x : values) REQUIRE(x == draw());
  thrust::generate_n(thrust::host, values.begin(), 99, draw);
  for (const std::uint32_t x : values) REQUIRE(x == draw());
}

TEST_CASE("a saved key survives an editor") {
  for (const char* text :
       {"thrand/1 key philox4x32-10 1 2\r\n", "\xEF\xBB\xBFthrand/1 key philox4x32-10 1 2",
        "\n  thrand/1\tkey  philox4x32-10\n1\n2 \n\n"}) {
    CHECK(thrand::from_string<key>(text) == key{1, 2});
  }
}

TEST_CASE("other text is refused with the cause") {
  using namespace std::string_literals;
  const std::pair<std::string, const char*> cases[] = {
      {"", "ends before the format"},
      {"thrand/3 key philox4x32-10 1 2", "the format is 'thrand/3'"},
      {"thrand/2 key philox4x32-10 1 2", "ends before the check"},
      {"thrand/1 generator philox4x32-10 1 2 3", "the kind is 'generator'"},
      {"thrand/1 key pcg32 1 2", "the engine is 'pcg32'"},
      {"thrand/1 key philox4x32-10 1", "ends before the subsequence"},
      {"thrand/1 key philox4x32-10 -1 2", "the seed '-1'"},
      {"thrand/1 key philox4x32-10 1.8E+19 2", "the seed '1.8E+19'"},
      {"thrand/1 key philox4x32-10 1 18446744073709551616", "from 0 to 2^64 - 1"},
      {"thrand/1 key philox4x32-10 1 2 3", "'3' follows"},
      {"\xFF\xFEt\0h\0"s, "UTF-16"},
  };
  for (const auto& bad : cases) {
    CHECK_THROWS_WITH_AS(thrand::from_string<key>(bad.first), doctest::Contains(bad.second),
                         std::invalid_argument);
  }
}
