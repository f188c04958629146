// What must hold for every word, and for bad parameters.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace {

// A generator that yields the given words, and then the last one for ever.
struct script {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }

  std::vector<result_type> words;
  std::size_t used = 0;

  result_type operator()() { return words[std::min(used++, words.size() - 1)]; }
};

constexpr std::uint64_t ones = script::max();

template <class Dist, class... Word>
auto from_words(const Dist& dist, Word... words) {
  script generator{{static_cast<std::uint64_t>(words)...}};
  return dist(generator);
}

static_assert(std::is_same_v<decltype(thrand::uniform_int{0, 1LL << 40})::result_type, long long>);
static_assert(std::is_same_v<decltype(thrand::uniform_index{5UL})::result_type, unsigned long>);

struct derived : thrand::uniform_int<int> {};
static_assert(!thrand::distribution<derived>);

double normal_tail(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

}  // namespace

TEST_CASE_TEMPLATE("uniform includes a and excludes b, for any bounds", T, float, double,
                   thrand::half, thrand::bfloat16) {
  using real = std::conditional_t<sizeof(T) == 8, double, float>;
  std::mt19937_64 random{1};
  const auto any_size = [&] {
    return std::ldexp(std::uniform_real_distribution<real>{-1, 1}(random),
                      static_cast<int>(random() % 34) - 20);
  };
  for (int trial = 0; trial < 100'000; ++trial) {
    const T a = trial % 7 == 0 ? 0 : any_size();
    const T b = trial % 11 == 0
                    ? 0
                    : (trial % 5 == 0 ? std::nextafter(real{a}, real{1e9}) : a + any_size());
    if (!(a < b)) continue;
    const thrand::uniform<T> dist{a, b};
    const real top = from_words(dist, ones);
    REQUIRE((from_words(dist, 0) == a && top >= a && top < b));
  }
}

TEST_CASE_TEMPLATE("no 16-bit uniform reaches 1, and the value below it occurs", T, thrand::half,
                   thrand::bfloat16) {
  const auto values =
      test::by_packets(make_random_iterator(thrand::key{1}, thrand::uniform<T>{}), 100'000);
  CHECK(std::max_element(values.begin(), values.end())->bits() == T{1}.bits() - 1);
}

TEST_CASE_TEMPLATE("a range near underflow scales the same draws", T, float, double) {
  const auto unit = make_random_iterator(thrand::key{1}, thrand::uniform<T>{});
  for (const int above : {1, 31, 32, 63, 64}) {
    const T width = std::ldexp(std::numeric_limits<T>::min() * T(2.7), above - 1);
    const auto values =
        test::by_packets(make_random_iterator(thrand::key{1}, thrand::uniform<T>{0, width}), 5000);
    for (int i = 0; i < 5000; ++i) REQUIRE(values[i] == unit[i] * width);
  }
}

TEST_CASE("the extreme words give finite normals, past 6 and 8 deviations") {
  const thrand::normal<float> single;
  CHECK(from_words(single, 0) < -6.3);
  CHECK(from_words(single, ones) == -from_words(single, 0));
  const thrand::normal<double> twice;
  CHECK(from_words(twice, 0, 0) > 9.4);
  for (const std::uint64_t first : {std::uint64_t{0}, ones}) {
    CHECK(std::abs(from_words(single, first)) < 6.4);
    CHECK(std::abs(from_words(twice, first, 0)) < 9.5);
    CHECK(std::abs(from_words(twice, first, ones)) < 9.5);
  }
}

TEST_CASE("2^26 float normals are all finite") {
  const auto z = make_random_iterator(thrand::key{2}, thrand::normal<float>{});
  CHECK(std::isfinite(thrust::reduce(exec(), z, z + (1 << 26))));
}

TEST_CASE("a float normal is within 1e-6 of the quantile of its word") {
  // Every word of the far tails, then ever sparser.
  for (std::uint64_t word = 0; word < 1ULL << 31; word += 1 + word / 20000) {
    const double p = (static_cast<double>(word) + 0.5) / 0x1p32;
    const double low = from_words(thrand::normal<float>{}, word);
    const double high = from_words(thrand::normal<float>{}, ~word);
    for (const double z : {low, -high}) {
      REQUIRE((normal_tail(z - 1e-6) < p && p < normal_tail(z + 1e-6)));
    }
  }
}

TEST_CASE_TEMPLATE("a normal is fma(stddev, standard normal, mean), also for stddev 0", T, float,
                   double) {
  const auto z = make_random_iterator(thrand::key{3}, thrand::normal<T>{});
  for (const T stddev : {T{0}, T(1.7)}) {
    const auto x = make_random_iterator(thrand::key{3}, thrand::normal<T>{T(0.3), stddev});
    for (int i = 0; i < 1000; ++i) REQUIRE(x[i] == std::fma(stddev, z[i], T(0.3)));
  }
}

TEST_CASE("uniform_int accepts equally many words for each value") {
  // Of the 2^32 words, n values get floor(2^32 / n) each. Count them for a spread of values.
  for (const std::uint64_t n : {1'000'003ULL, 0x80000001ULL, 3'000'000'000ULL, 0xffffffffULL}) {
    const thrand::uniform_index<std::uint32_t> dist{n};
    for (std::uint64_t value = 0; value < n; value += n / 997) {
      std::uint64_t accepted = 0;
      for (std::uint64_t word = (value << 32) / n; word * n >> 32 <= value; ++word) {
        accepted += dist.suffices(word) && dist.from_word(word) == value ? 1 : 0;
      }
      REQUIRE(accepted == (1ULL << 32) / n);
    }
  }
}

TEST_CASE_TEMPLATE("uniform_int reaches both ends of any range", T, std::int8_t, std::uint8_t,
                   std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, std::int64_t,
                   std::uint64_t) {
  constexpr T least = std::numeric_limits<T>::min();
  constexpr T most = std::numeric_limits<T>::max();
  for (const auto& [a, b] :
       {std::pair<T, T>{least, most}, {least + 1, most}, {most, most}, {3, 9}}) {
    const thrand::uniform_int<T> dist{a, b};
    CHECK((dist.a() == a && dist.b() == b));
    CHECK(from_words(dist, 0, 1) == a);
    CHECK(from_words(dist, ones) == b);
  }
}

TEST_CASE("bernoulli compares as many digits as p has") {
  CHECK_FALSE(from_words(thrand::bernoulli{0}, 0));
  CHECK(from_words(thrand::bernoulli{1}, ones));
  CHECK(from_words(thrand::bernoulli{0x1p-1074}, 0));
  // 2^-60 is 16 and 32 zero digits, then 2^20 as a 32-bit word.
  CHECK(from_words(thrand::bernoulli{0x1p-60}, 0, 0, (1 << 20) - 1));
  CHECK_FALSE(from_words(thrand::bernoulli{0x1p-60}, 0, 0, 1 << 20));
  CHECK_FALSE(from_words(thrand::bernoulli{0x1p-60}, 0, 1, 0));
}

TEST_CASE("a 32-bit generator gives a 64-bit word in two calls, low half first") {
  std::mt19937 generator{1};
  std::mt19937 same{1};
  const std::uint64_t low = same();
  CHECK(thrand::bits<std::uint64_t>{}(generator) == (std::uint64_t{same()} << 32 | low));
}

TEST_CASE("bad parameters are refused with the cause") {
  constexpr float most = std::numeric_limits<float>::max();
  CHECK_REFUSED("above b", thrand::uniform<float>{1, 0});
  CHECK_REFUSED("above b", thrand::uniform<thrand::half>{1, 0.99f});
  CHECK_REFUSED("finite", thrand::uniform<float>{0, INFINITY});
  CHECK_REFUSED("finite", thrand::uniform<double>{NAN, 1});
  CHECK_REFUSED("overflows", thrand::uniform<float>{-most, most});
  CHECK_REFUSED("mean", thrand::normal<float>{NAN, 1});
  CHECK_REFUSED("stddev", thrand::normal<double>{0, -1});
  CHECK_REFUSED("overflows", thrand::normal<float>{0, most});
  CHECK_REFUSED("above b", thrand::uniform_int<int>{2, 1});
  CHECK_REFUSED("fit", thrand::uniform_int<std::uint8_t>{0, 256});
  CHECK_REFUSED("fit", thrand::uniform_int<std::uint64_t>{-1, 5});
  CHECK_REFUSED("positive", thrand::uniform_index<int>{0});
  CHECK_REFUSED("fit", thrand::uniform_index<int>{std::size_t{1} << 32});
  CHECK_REFUSED("from 0 to 1", thrand::bernoulli{1.5});
  CHECK_REFUSED("from 0 to 1", thrand::bernoulli{NAN});
}
