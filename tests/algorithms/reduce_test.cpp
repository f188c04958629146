// Reductions follow the tree of docs/bits.md.
#include "support/support.hpp"
#include "support/tree.hpp"

#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace {

using test::fingerprint, test::tree, test::wide;

auto words(int64 start = 0) {
  return make_random_iterator(thrand::key{6}, thrand::bits<std::uint32_t>{}) + start;
}

struct summary {
  double sum = 0;
  float low = INFINITY, high = -INFINITY;
  std::uint8_t parity = 0;

  bool operator==(const summary&) const = default;
};

struct summarize {
  THRAND_HOST_DEVICE summary operator()(float x) const { return {x, x, x, 1}; }
  THRAND_HOST_DEVICE summary operator()(const summary& a, const summary& b) const {
    return {a.sum + b.sum, fminf(a.low, b.low), fmaxf(a.high, b.high),
            static_cast<std::uint8_t>(a.parity ^ b.parity)};
  }
};

template <int Bins>
struct tally {
  using histogram = cuda::std::array<int, Bins>;

  THRAND_HOST_DEVICE histogram operator()(int x) const {
    histogram counts{};
    counts[x] = 1;
    return counts;
  }
  THRAND_HOST_DEVICE histogram operator()(histogram a, const histogram& b) const {
    for (int i = 0; i < Bins; ++i) a[i] += b[i];
    return a;
  }
};

struct bits_of_both {
  THRAND_HOST_DEVICE wide operator()(float a, float b) const {
    return test::bits_of(a) << 32 | test::bits_of(b);
  }
};

struct record_the_end {
  int64 first;
  std::uint8_t* out;

  template <class Pair>
  THRAND_HOST_DEVICE void operator()(Pair pair) const {
    if (cuda::std::get<1>(pair) >= first)
      out[cuda::std::get<1>(pair) - first] = cuda::std::get<0>(pair);
  }
};

}  // namespace

TEST_CASE("a reduction of any length and start follows the tree, with data and without") {
  std::mt19937_64 random{3};
  constexpr int64 most = 1 << 17;
  const auto data = test::tabulated<wide>(most + 2, test::square{});
  for (int trial = 0; trial < 200; ++trial) {
    const int64 scale = int64{2} << random() % 17;
    const int64 n =
        trial % 4 == 0 ? scale - trial / 4 % 2 : 1 + static_cast<int64>(random() % scale);
    const int64 start = (trial % 3 == 0 ? (int64{4} << 32) - n / 8 * 4 : 0) + trial % 5 / 4;
    const int64 shift = trial % 7 / 6;
    CAPTURE(n);
    CAPTURE(start);
    const auto z = words(start);
    const fingerprint op;

    const wide alone = op(5, tree<wide>([&](int64 i) { return z[i]; }, 0, n, op));
    REQUIRE(thrust::reduce(exec(), z, z + n, wide{5}, op) == alone);
    REQUIRE(thrust::reduce(thrust::host, z, z + n, wide{5}, op) == alone);

    const auto with_data = [&](int64 i) { return op(z[i], (i + shift) * (i + shift)); };
    REQUIRE(thrust::inner_product(exec(), z, z + n, data.begin() + shift, wide{5}, op, op) ==
            op(5, tree<wide>(with_data, 0, n, op)));
  }
}

TEST_CASE("a reduction long enough for the largest tiles follows the tree") {
  constexpr int64 n = (int64{1} << 25) + 98765;
  const auto data = test::tabulated<wide>(n, test::square{});
  const fingerprint op;
  for (const int64 start : {(int64{4} << 32) - 4000, int64{1}}) {
    const auto z = words(start);
    const auto values = test::by_packets(z, n);
    CHECK(thrust::reduce(exec(), z, z + n, wide{5}, op) ==
          op(5, tree<wide>([&](int64 i) { return values[i]; }, 0, n, op)));
    CHECK(thrust::inner_product(exec(), z, z + n, data.begin(), wide{5}, op, op) ==
          op(5, tree<wide>([&](int64 i) { return op(values[i], i * i); }, 0, n, op)));
  }
}

TEST_CASE(
    "past 2^32 elements, pieces reduced apart combine to the whole, and floats stay accurate") {
  constexpr int64 piece = int64{1} << 30;
  constexpr int64 n = 4 * piece + 12345;
  const auto z = make_random_iterator(thrand::key{7}, thrand::bits<std::uint8_t>{});
  const auto part = [&](int64 j) {
    return thrust::reduce(exec(), z + j * piece, z + std::min(n, (j + 1) * piece), 0.f);
  };
  const float whole = thrust::reduce(exec(), z, z + n, 0.f);
  CHECK(whole == tree<float>(part, 0, 5, std::plus<float>{}));
  // A byte's deviation is 73.9. Five standard errors fail a sound sum once in 1.7 million keys.
  CHECK(std::abs(whole / double{n} - 127.5) < 5 * 73.9 / std::sqrt(double{n}));
}

TEST_CASE("past 2^32 elements, each position still gets its own element") {
  constexpr int64 kept = 20000;
  constexpr int64 first = (int64{1} << 32) - kept / 2;
  const auto z = make_random_iterator(thrand::key{7}, thrand::bits<std::uint8_t>{});
  auto out = test::filled<std::uint8_t>(kept, 0);
  thrust::for_each_n(exec(), thrust::make_zip_iterator(z, thrust::counting_iterator<int64>{0}),
                     first + kept, record_the_end{first, out.data()});
  CHECK(out.to_host() == test::one_by_one(z + first, kept));
}

TEST_CASE("a struct accumulates, and no padding value enters it") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::normal<float>{100, 1});
  const summarize op;
  for (const int64 n : {1, 33, 2049, 70001}) {
    CHECK(thrust::transform_reduce(exec(), z, z + n, op, summary{}, op) ==
          tree<summary>([&](int64 i) { return op(z[i]); }, 0, n, op));
  }
}

TEST_CASE("a reduction of normals agrees with single draws, out to both ends of their table") {
  constexpr int64 n = 1 << 16;
  const auto z = make_random_iterator(thrand::key{6}, thrand::normal<float>{});
  const auto other = make_random_iterator(thrand::key{7}, thrand::normal<float>{3, 2});
  const fingerprint op;
  const bits_of_both both;
  const std::pair<int64, std::uint32_t> extremes[] = {
      {1'102'522'196, 0}, {840'393'986, 0xffffffff}, {8'016'203, 0x80000037}};
  for (const auto& [index, word] : extremes) {
    REQUIRE(words()[index] == word);
    const auto near = z + index / n * n;
    CHECK(thrust::inner_product(exec(), near, near + n, other, wide{5}, op, both) ==
          op(5, tree<wide>([&](int64 i) { return both(near[i], other[i]); }, 0, n, op)));
  }
}

TEST_CASE("the largest type that the tree takes reaches the host whole") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::uniform_index<int>{128});
  const tally<128> op;
  const auto total = thrust::transform_reduce(exec(), z, z + 5000, op, tally<128>::histogram{}, op);
  for (const int x : {0, 64, 127}) CHECK(total[x] == std::count(z, z + 5000, x));
}

TEST_CASE("a type too large for the tree is left to Thrust") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::uniform_index<int>{100});
  const tally<200> op;
  const auto total =
      thrust::transform_reduce(thrust::host, z, z + 5000, op, tally<200>::histogram{}, op);
  CHECK(total[42] == std::count(z, z + 5000, 42));
}
