// The shuffle iterator: that it is a bijection, and that it is a fair one.
#include "support/scores.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <numeric>

namespace {

namespace views = thrand::views;
using std::uint64_t;
using test::limit;
using thrand::make_shuffle_iterator;

constexpr thrand::key key{6};

// Each trial has a key of its own, and those are as alike as keys can be.
int64 trials() { return test::goes_large() ? 1 << 27 : 1 << 17; }

// The library's permutation, or a faulty one with fewer rounds.
struct subject {
  uint64_t n;
  unsigned rounds = 0;

  THRAND_HOST_DEVICE uint64_t operator()(int64 trial, uint64_t i) const {
    const thrand::key own{6, trial};
    if (rounds != 0) return thrand::detail::permutation{own, n, rounds}.at(i);
    return make_shuffle_iterator(own, n)[static_cast<int64>(i)];
  }
};

template <class Cell>
double misfit(const Cell& cell, const std::vector<double>& chances) {
  const auto cells = views::iota(trials()) | views::transform(cell);
  return test::misfit(thrand::histogram(exec(), cells, chances.size()).to_host(), chances);
}

// The number of a whole permutation among all n!.
struct lehmer_code {
  subject p;

  THRAND_HOST_DEVICE int64 operator()(int64 trial) const {
    uint64_t x[7];
    int64 code = 0;
    for (int i = 0; i < static_cast<int>(p.n); ++i) {
      x[i] = p(trial, i);
      code *= i + 1;
      for (int j = 0; j < i; ++j) code += x[j] < x[i] ? 1 : 0;
    }
    return code;
  }
};

// Up to 32 classes of the numbers below n, by their high digits or their low ones.
struct classes {
  static constexpr uint64_t most = 32;
  uint64_t n;
  bool high;

  [[nodiscard]] THRAND_HOST_DEVICE uint64_t width() const { return (n + most - 1) / most; }
  THRAND_HOST_DEVICE uint64_t operator()(uint64_t x) const { return high ? x / width() : x % most; }

  [[nodiscard]] double size(uint64_t c) const {
    return static_cast<double>(high ? std::min(n, (c + 1) * width()) - std::min(n, c * width())
                                    : (n + most - 1 - c) / most);
  }
};

// The classes of a position and its value or, given a distance, of the values at two positions.
struct pair_of_classes {
  subject p;
  classes of;
  uint64_t distance;

  THRAND_HOST_DEVICE uint64_t operator()(int64 trial) const {
    const thrand::uniform_index<uint64_t> position{p.n - distance};
    const uint64_t i = make_random_iterator(thrand::key{7}, position)[trial];
    return of(p(trial, i)) * classes::most + of(distance == 0 ? i : p(trial, i + distance));
  }
};

double misfit_of_pairs(subject p, bool high, uint64_t distance) {
  const classes of{p.n, high};
  std::vector<double> chances;
  for (uint64_t a = 0; a < classes::most; ++a) {
    for (uint64_t b = 0; b < classes::most; ++b) {
      chances.push_back(of.size(a) * (of.size(b) - (a == b && distance != 0 ? 1 : 0)));
    }
  }
  return misfit(pair_of_classes{p, of, distance}, chances);
}

struct cycle_scores {
  double parity, fixed_points, cycles;
};

// Of whole permutations, after `spoil` has had its way with each.
template <class Spoil>
cycle_scores score_cycles(int n, const Spoil& spoil) {
  const int count = std::clamp((1 << 22) / n, 200, 20'000);
  double odd = 0;
  double fixed = 0;
  double cycles = 0;
  std::vector<int> p(n);
  for (int trial = 0; trial < count; ++trial) {
    thrust::copy_n(thrust::host, make_shuffle_iterator<int>(thrand::key{trial}, n), n, p.begin());
    spoil(p);
    int own = 0;
    for (int i = 0; i < n; ++i) {
      fixed += p[i] == i ? 1 : 0;
      own += p[i] >= 0 ? 1 : 0;
      for (int j = i; p[j] >= 0;) j = std::exchange(p[j], -1);
    }
    cycles += own;
    odd += (n - own) % 2;
  }
  double mean = 0;
  double variance = 0;
  for (int i = 1; i <= n; ++i) {
    mean += 1.0 / i;
    variance += (1 - 1.0 / i) / i;
  }
  return {test::binomial_score(odd, count, 0.5), std::abs(fixed - count) / std::sqrt(count),
          std::abs(cycles - count * mean) / std::sqrt(count * variance)};
}

struct squared_error {
  THRAND_HOST_DEVICE int64 operator()(int64 i, int64 x) const { return (x - i) * (x - i); }
};

}  // namespace

TEST_CASE("a shuffle iterator gives each index once, and its inverse finds it") {
  std::vector<int> sizes(70);
  std::iota(sizes.begin(), sizes.end(), 0);
  sizes.insert(sizes.end(), {255, 256, 257, 1023, 1025, 4096, 65537, 300'007});
  for (const int n : sizes) {
    CAPTURE(n);
    const auto p = make_shuffle_iterator(key, n);
    const auto values = test::by_packets(p, n);
    const auto positions = test::by_packets(p.inverse(), n);
    REQUIRE((values == test::one_by_one(p, n)));
    REQUIRE((positions == test::one_by_one(p.inverse(), n)));
    int found = 0;
    for (int i = 0; i < n; ++i) found += positions.at(values[i]) == i ? 1 : 0;
    REQUIRE(found == n);
  }
}

TEST_CASE("a shuffle iterator has constant time up to 2^63, and is the identity past its end") {
  for (const uint64_t n : {1ULL << 32, (1ULL << 32) + 1, 1'000'000'000'000'003ULL, (1ULL << 62) + 1,
                           (1ULL << 63) - 1, 1ULL << 63}) {
    CAPTURE(n);
    const auto p = make_shuffle_iterator<uint64_t>(key, n);
    CHECK(p.size() == n);
    const auto near_end = p + static_cast<int64>(n - 1001);
    const auto values = test::by_packets(near_end, 1100);
    test::at_each_simd_level([&] {
      std::vector<uint64_t> on_host(1100);
      thrust::copy_n(thrust::host, near_end, 1100, on_host.begin());
      CHECK((on_host == values));
    });
    for (uint64_t i = 0; i < 1001; ++i) {
      REQUIRE(values[i] < n);
      REQUIRE(p.inverse()[static_cast<int64>(values[i])] == n - 1001 + i);
    }
    CHECK(values[1001] == n);
    CHECK(values[1099] == n + 98);
    CHECK(*std::max_element(values.begin(), values.begin() + 1001) > n / 10 * 9);
  }
}

TEST_CASE("a shuffle iterator works in algorithms and views, with every kind of key") {
  static_assert(cuda::std::random_access_iterator<thrand::shuffle_iterator<>>);
  constexpr int64 n = 10'001;
  const auto p = make_shuffle_iterator(key, n);
  const auto values = test::one_by_one(p, n);
  CHECK(thrust::reduce(exec(), p, p + n) == n * (n - 1) / 2);
  int64 error = 0;
  for (int64 i = 0; i < n; ++i) error += squared_error{}(i, values[i]);
  const auto errors = views::counted(p, n) | views::enumerate | views::transform(squared_error{});
  CHECK(thrand::sum(exec(), errors).get() == error);
  CHECK((test::one_by_one(p.inverse().inverse(), n) == values));

  const thrand::scalar<thrand::key> stored{key, exec()};
  const auto late = make_shuffle_iterator(thrand::device_key{stored.data()}, n);
  CHECK((test::by_packets(late, n) == values));
  CHECK((test::by_packets(late.inverse(), n) == test::one_by_one(p.inverse(), n)));
  CHECK((test::by_packets(make_shuffle_iterator(thrand::pcg_key{6}, n), n) == values));
  CHECK((test::by_packets(make_shuffle_iterator(key.fold_in(1), n), n) != values));
}

TEST_CASE("a size that is negative, too large or too wide for the type is refused") {
  CHECK_REFUSED("from 0 to 2^63", make_shuffle_iterator(key, -1));
  CHECK_REFUSED("from 0 to 2^63", make_shuffle_iterator(key, (1ULL << 63) + 1));
  CHECK_REFUSED("must fit", make_shuffle_iterator<std::uint8_t>(key, 257));
  CHECK(make_shuffle_iterator<std::uint8_t>(key, 256).size() == 256);
}

TEST_CASE("all permutations of up to 7 are equally likely") {
  std::size_t factorial = 1;
  for (uint64_t n = 2; n <= 7; ++n) {
    CAPTURE(n);
    const std::vector<double> even(factorial *= n, 1);
    CHECK(misfit(lehmer_code{{n}}, even) < limit);
    if (n > 2) CHECK(misfit(lehmer_code{{n, 2}}, even) > limit);
  }
}

TEST_CASE("values are independent of their positions and their neighbours") {
  for (const uint64_t n : {8ULL, 9ULL, 16ULL, 17ULL, 31ULL, 100ULL, 256ULL, 257ULL, 1000ULL,
                           4096ULL, 65537ULL, 1ULL << 28, (1ULL << 32) + 1, 1ULL << 63}) {
    // Side by side in the network's grid, one above the other, and apart by the top bit.
    const uint64_t columns = 1ULL << (std::bit_width(n - 1) + 1) / 2;
    for (const uint64_t distance : {uint64_t{0}, uint64_t{1}, columns, std::bit_floor(n - 1)}) {
      for (const bool high : {false, true}) {
        CAPTURE(n);
        CAPTURE(distance);
        CHECK(misfit_of_pairs({n}, high, distance) < limit);
      }
    }
    CHECK(misfit_of_pairs({n, n < 1000 ? 2U : 1U}, true, columns) > limit);
  }
}

TEST_CASE("parity, fixed points and cycles are those of a uniform permutation") {
  for (const int n : {8, 11, 16, 17, 64, 100, 256, 257, 1024, 3000, 65536, 65537}) {
    CAPTURE(n);
    const auto fair = score_cycles(n, [](std::vector<int>& /*p*/) {});
    CHECK(fair.parity < limit);
    CHECK(fair.fixed_points < limit);
    CHECK(fair.cycles < limit);
  }
  // A square is always even, and has too many cycles of each odd length.
  const auto faulty = score_cycles(256, [](std::vector<int>& p) {
    const auto once = p;
    for (int& x : p) x = once[x];
  });
  CHECK(faulty.parity > limit);
  CHECK(faulty.fixed_points > limit);
  CHECK(faulty.cycles > limit);
}

TEST_CASE("the short cut for powers of two is the same permutation") {
  for (int bits = 0; bits <= 63; ++bits) {
    CAPTURE(bits);
    const std::uint64_t n = std::uint64_t{1} << bits;
    const thrand::detail::permutation order{thrand::key{bits}, n};
    for (std::uint64_t j = 0; j < 100; ++j) {
      const std::uint64_t i = j * 0x9e3779b97f4a7c15 % n;
      CHECK(order.at_in_full_grid(i) == order.at(i));
    }
  }
}
