// The packet path against it[i], for every shape of range.
#include "support/support.hpp"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <random>

namespace {

// Lengths of every scale, at starts near zero, near block 2^32, near the end and anywhere.
struct shape {
  int64 start, n, shift;

  shape(std::mt19937_64& random, int64 packet) {
    const auto below = [&](int64 limit) { return static_cast<int64>(random() % limit); };
    n = below(int64{2} << below(15));
    const int64 starts[] = {0, (packet << 32) - n / 2, -n / 2, static_cast<int64>(random() / 2)};
    start = starts[below(4)] / 16 * 16 + (below(2) == 0 ? 0 : below(16));
    shift = below(2) == 0 ? start & 15 : below(16);
  }
};

template <class Out, class Dist>
void check_shapes(Dist dist) {
  constexpr int64 margin = 40;
  const auto untouched = static_cast<Out>(1);
  std::mt19937_64 random{sizeof(Out)};
  for (int trial = 0; trial < 150; ++trial) {
    const shape s{random, 16 / sizeof(typename Dist::word_type)};
    CAPTURE(s.start);
    CAPTURE(s.n);
    CAPTURE(s.shift);
    const auto z = make_random_iterator(thrand::key{random(), random()}, dist) + s.start;
    std::vector<Out> expected(s.n + margin, untouched);
    for (int64 i = 0; i < s.n; ++i) expected[s.shift + i] = z[i];

    auto out = test::filled(s.n + margin, untouched);
    const auto first = out.begin() + s.shift;
    REQUIRE(thrust::copy(exec(), z, z + s.n, first) - first == s.n);
    REQUIRE(test::all_bits(out.to_host()) == test::all_bits(expected));

    test::at_each_simd_level([&] {
      std::vector<Out> on_host(s.n + margin, untouched);
      thrust::copy_n(thrust::host, z, s.n, on_host.begin() + s.shift);
      REQUIRE(test::all_bits(on_host) == test::all_bits(expected));
    });
  }
}

template <class It, class T>
struct differs {
  It z;
  const T* values;
  THRAND_HOST_DEVICE bool operator()(int64 i) const {
    return test::bits_of(values[i]) != test::bits_of<T>(z[i]);
  }
};

template <class It, class T>
int64 differences(It z, int64 n, const T* values) {
  const thrust::counting_iterator<int64> positions{0};
  return thrust::count_if(exec(), positions, positions + n, differs<It, T>{z, values});
}

// On a GPU, each thread then has several loads, and the last tile is cut short.
int64 long_enough() { return (test::goes_large() ? 1 << 23 : 1 << 13) + 5003; }

template <class Dist, class T = typename Dist::result_type>
void check_phases(Dist dist) {
  const int64 n = long_enough();
  thrand::uvector<T> out(n + 16, exec());
  for (int start = 0; start < 8; ++start) {
    for (const int shift : {0, 1, 4}) {
      CAPTURE(start);
      CAPTURE(shift);
      const auto z = make_random_iterator(thrand::key{shift}, dist) + start;
      thrust::copy_n(exec(), z, n, out.begin() + shift);
      CHECK(differences(z, n, out.data() + shift) == 0);
    }
  }
}

// Backwards, and to an array of a wider type.
template <class Wide, class Dist, class T = typename Dist::result_type>
void check_outputs(Dist dist) {
  const int64 n = long_enough();
  thrand::uvector<T> same(n, exec());
  thrand::uvector<Wide> wide(n, exec());
  for (const int start : {0, 1}) {
    CAPTURE(start);
    const auto z = make_random_iterator(thrand::key{start}, dist) + start;
    thrust::copy_n(exec(), z, n, thrust::make_reverse_iterator(same.end()));
    CHECK(differences(thrust::make_reverse_iterator(z + n), n, same.data()) == 0);
    thrust::copy_n(exec(), z, n, wide.begin());
    CHECK(differences(z, n, wide.data()) == 0);
  }
}

// A packet of these does not fill its last 32-bit word.
struct three_bytes : thrand::distribution_base<three_bytes> {
  using result_type = cuda::std::array<std::uint8_t, 3>;
  using word_type = std::uint64_t;

  THRAND_HOST_DEVICE static result_type from_word(word_type word) {
    return {static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 24),
            static_cast<std::uint8_t>(word >> 48)};
  }
};

struct kept {
  template <class Pair>
  THRAND_HOST_DEVICE float operator()(const Pair& pair) const {
    return cuda::std::get<1>(pair) ? cuda::std::get<0>(pair) : -1;
  }
};

}  // namespace

TEST_CASE("a copy of any length, start and alignment equals it[i], and writes nothing else") {
  check_shapes<float>(thrand::uniform<float>{-2, 5});
  check_shapes<double>(thrand::uniform<double>{-2, 5});
  check_shapes<float>(thrand::normal<float>{1, 2});
  check_shapes<double>(thrand::normal<double>{1, 2});
  check_shapes<thrand::half>(thrand::uniform<thrand::half>{});
  check_shapes<std::uint8_t>(thrand::bits<std::uint8_t>{});
  check_shapes<bool>(thrand::bernoulli{0.3});
}

TEST_CASE("so does a copy that rejects often, or converts") {
  check_shapes<std::uint32_t>(thrand::uniform_int<std::uint32_t>{0, 0x80000000});
  check_shapes<double>(thrand::normal<float>{});
  check_shapes<std::int16_t>(thrand::uniform_int<std::int64_t>{-300, 300});
  check_shapes<float>(thrand::bits<std::uint8_t>{});
}

TEST_CASE("so does a copy that is long enough for a GPU's threads to pass values on") {
  check_phases(thrand::normal<float>{1, 2});
  check_phases(thrand::normal<double>{1, 2});
  check_phases(thrand::normal<thrand::bfloat16>{1, 2});
  check_phases(thrand::bernoulli{0.3});
  check_phases(three_bytes{});
}

TEST_CASE("so does a copy whose output takes less than a packet at once") {
  check_outputs<double>(thrand::normal<float>{1, 2});
  check_outputs<double>(thrand::truncated_normal<float>{});
  check_outputs<float>(thrand::bernoulli{0.3});
  check_outputs<int64>(thrand::bits<std::uint16_t>{});
}

TEST_CASE("sequences that start at different places in their packets can be read together") {
  const int64 n = long_enough();
  const auto x = make_random_iterator(thrand::key{1}, thrand::uniform<float>{});
  const auto keep = make_random_iterator(thrand::key{2}, thrand::bernoulli{0.5});
  thrand::uvector<float> out(n, exec());
  for (int first = 0; first < 4; ++first) {
    for (const int second : {0, 1, 4, 7}) {
      CAPTURE(first);
      CAPTURE(second);
      const auto both = thrust::make_transform_iterator(
          thrust::make_zip_iterator(x + first, keep + second), kept{});
      thrust::copy_n(exec(), both, n, out.begin());
      CHECK(differences(both, n, out.data()) == 0);
    }
  }
}

TEST_CASE("a copy long enough for the largest tiles equals it[i]") {
  constexpr int64 n = (int64{1} << 26) + 12345;
  thrand::uvector<std::uint32_t> out(n, exec());
  for (const int64 start : {(int64{4} << 32) - 4000, int64{3}}) {
    const auto z = make_random_iterator(thrand::key{1}, thrand::bits<std::uint32_t>{}) + start;
    thrust::copy_n(exec(), z, n, out.begin());
    CHECK(differences(z, n, out.data()) == 0);
  }
}

TEST_CASE("fill_2d gives the sequence row by row, and leaves the padding alone") {
  std::mt19937_64 random{2};
  const thrand::normal<float> dist;
  for (int trial = 0; trial < 200; ++trial) {
    const auto columns = static_cast<int64>(random() % (2U << random() % 12));
    const auto rows = static_cast<int64>(random() % (20000 / (columns + 1)));
    const auto leading = columns + static_cast<int64>(random() % 9);
    CAPTURE(rows);
    CAPTURE(columns);
    CAPTURE(leading);
    const thrand::key key{trial};
    const auto z = make_random_iterator(key, dist);
    const int64 shift = trial % 4;
    std::vector<float> expected(rows * leading + shift, 99);
    std::vector<float> on_host = expected;
    for (int64 i = 0; i < rows * columns; ++i) {
      expected[shift + i / columns * leading + i % columns] = z[i];
    }

    auto out = test::filled(rows * leading + shift, 99.f);
    thrand::fill_2d(exec(), key, dist, out.data() + shift, rows, columns, leading);
    REQUIRE(out.to_host() == expected);
    thrand::fill_2d(thrust::host, key, dist, on_host.begin() + shift, rows, columns, leading);
    REQUIRE(on_host == expected);
  }
}

TEST_CASE("fill_2d refuses a shape that makes no sense") {
  const auto fill = [](int64 rows, int64 columns, int64 leading) {
    float* const nowhere = nullptr;
    thrand::fill_2d(exec(), thrand::key{}, thrand::normal<float>{}, nowhere, rows, columns,
                    leading);
  };
  using doctest::Contains;
  CHECK_THROWS_WITH_AS(fill(-1, 2, 2), Contains("negative"), std::invalid_argument);
  CHECK_THROWS_WITH_AS(fill(2, 3, 2), Contains("leading dimension"), std::invalid_argument);
  CHECK_THROWS_WITH_AS(fill(1LL << 40, 1, 1LL << 40), Contains("overflows"), std::invalid_argument);
}
