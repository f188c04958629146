// Each overloaded algorithm gives what its definition says, and takes the packet path to it.
#include "support/counted_engine.hpp"
#include "support/support.hpp"

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/zip_function.h>

#include <numeric>

namespace {

using word = std::uint32_t;

auto counted_words(int64* calls) {
  return make_random_iterator(test::key_counting_in(calls), thrand::bits<word>{});
}

constexpr int64 n = 10'000;

struct scramble {
  THRAND_HOST_DEVICE word operator()(word x) const { return x * 3 + 1; }
  THRAND_HOST_DEVICE word operator()(word x, word y) const { return x * 3 + y; }
};

// True is any number but zero.
struct low_bits {
  THRAND_HOST_DEVICE word operator()(word x) const { return x & 6; }
};

struct add_to_second {
  template <class Pair>
  THRAND_HOST_DEVICE void operator()(Pair pair) const {
    cuda::std::get<1>(pair) += cuda::std::get<0>(pair);
  }
};

struct add_to {
  word* total;
  THRAND_HOST_DEVICE void operator()(word x) const { test::add_atomically(*total, x); }
};

struct fixture {
  thrand::uvector<int64> calls = test::filled(1, int64{0});
  decltype(counted_words(nullptr)) z = counted_words(calls.data());
  // Position i holds 3 i + 1.
  thrand::uvector<word> data = test::tabulated<word>(n, scramble{});
  thrand::uvector<word> out = test::filled(n, 0U);

  fixture() { exec().stream().synchronize(); }

  // f(random word, stored word) at each position.
  template <class F>
  static std::vector<word> expect(F f) {
    const auto plain = make_random_iterator(thrand::key{}, thrand::bits<word>{});
    std::vector<word> values(n);
    for (word i = 0; i < n; ++i) values[i] = f(plain[i], scramble{}(i));
    return values;
  }

  template <class F>
  static word expect_sum(F f) {
    const auto values = expect(f);
    return std::accumulate(values.begin(), values.end(), 0U);
  }

  // Reading through it[i] would take a block for each element, four times as many.
  void check_one_block_a_packet() {
    CHECK(calls.to_host()[0] == n / 4);
    thrust::fill(exec(), calls.begin(), calls.end(), 0);
    exec().stream().synchronize();
  }

  template <class F>
  void check_out(F f) {
    CHECK(out.to_host() == expect(f));
    thrust::fill(exec(), out.begin(), out.end(), 0);
    check_one_block_a_packet();
  }

  template <class F>
  void check_sum(word sum, F f) {
    CHECK(sum == expect_sum(f));
    check_one_block_a_packet();
  }
};

constexpr auto random_word = [](word x, word /*stored*/) { return x; };
constexpr auto scrambled = [](word x, word /*stored*/) { return scramble{}(x); };
constexpr auto swapped = [](word x, word stored) { return scramble{}(stored, x); };

// Its reference points into it, as that of cuda::transform_output_iterator does.
struct stashing_iterator
    : thrust::iterator_adaptor<stashing_iterator, word*, word, thrust::device_system_tag,
                               thrust::use_default, const stashing_iterator&> {
  THRAND_HOST_DEVICE explicit stashing_iterator(word* at) : iterator_adaptor{at} {}
  stashing_iterator(const stashing_iterator&) = default;
  THRAND_HOST_DEVICE ~stashing_iterator() {
    *static_cast<word* volatile*>(&base_reference()) = nullptr;
  }

  [[nodiscard]] THRAND_HOST_DEVICE const stashing_iterator& dereference() const { return *this; }
  THRAND_HOST_DEVICE operator word() const { return *base(); }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  THRAND_HOST_DEVICE void operator=(word x) const { *base() = x; }
};

struct sum_in_a_kernel {
  THRAND_HOST_DEVICE float operator()(int64 i) const {
    const auto z = make_random_iterator(thrand::key{i}, thrand::normal<float>{}) + i;
    float first[5];
    thrust::copy_n(thrust::seq, z, 5, first);
    return thrust::reduce(thrust::seq, z, z + i, first[4]);
  }
};

}  // namespace

TEST_CASE_FIXTURE(fixture,
                  "the control: a sequence that is read by indices takes a block an element") {
  const auto picked = thrust::make_permutation_iterator(z, thrust::counting_iterator<int64>{0});
  thrust::copy_n(exec(), picked, n, out.begin());
  CHECK(calls.to_host()[0] >= n);
}

TEST_CASE_FIXTURE(fixture, "copy and copy_n work by packets") {
  thrust::copy(exec(), z, z + n, out.begin());
  check_out(random_word);
  thrust::copy_n(exec(), z, n, out.data());
  check_out(random_word);
}

TEST_CASE_FIXTURE(fixture, "transform works by packets, with data on either side") {
  CHECK(thrust::transform(exec(), z, z + n, out.begin(), scramble{}) == out.end());
  check_out(scrambled);
  thrust::transform(exec(), z, z + n, data.begin(), out.begin(), scramble{});
  check_out(scramble{});
  thrust::copy(exec(), data.begin(), data.end(), out.begin());
  thrust::transform(exec(), out.begin(), out.end(), z, out.begin(), scramble{});
  check_out(swapped);
}

TEST_CASE_FIXTURE(fixture, "for_each works by packets, and can write through a zip iterator") {
  CHECK(thrust::for_each(exec(), z, z + n, add_to{out.data()}) - z == n);
  check_sum(out.to_host()[0], random_word);
  thrust::copy(exec(), data.begin(), data.end(), out.begin());
  thrust::for_each_n(exec(), thrust::make_zip_iterator(z, out.begin()), n, add_to_second{});
  check_out(std::plus<word>{});
}

TEST_CASE_FIXTURE(fixture, "every form of reduce works by packets") {
  check_sum(thrust::reduce(exec(), z, z + n), random_word);
  check_sum(thrust::reduce(exec(), z, z + n, 7U) - 7, random_word);
  check_sum(thrust::reduce(exec(), z, z + n, 7U, cuda::std::plus<>{}) - 7, random_word);
  check_sum(thrust::transform_reduce(exec(), z, z + n, scramble{}, 0U, cuda::std::plus<>{}),
            scrambled);
}

TEST_CASE_FIXTURE(fixture, "inner_product works by packets, with data on either side") {
  check_sum(thrust::inner_product(exec(), z, z + n, data.begin(), 0U), std::multiplies<word>{});
  check_sum(thrust::inner_product(exec(), data.begin(), data.end(), z, 0U, cuda::std::plus<>{},
                                  scramble{}),
            swapped);
}

TEST_CASE_FIXTURE(fixture, "count_if and count work by packets") {
  check_sum(thrust::count_if(exec(), z, z + n, low_bits{}),
            [](word x, word /*stored*/) { return (x & 6) != 0; });
  const auto low = thrust::make_transform_iterator(z, low_bits{});
  check_sum(thrust::count(exec(), low, low + n, 4U),
            [](word x, word /*stored*/) { return (x & 6) == 4; });
}

TEST_CASE_FIXTURE(fixture, "packets pass through nested transform and zip iterators") {
  const auto stored =
      thrust::make_transform_iterator(thrust::counting_iterator<word>{0}, scramble{});
  const auto nested = thrust::make_transform_iterator(thrust::make_zip_iterator(stored, z),
                                                      thrust::make_zip_function(scramble{}));
  thrust::copy(exec(), nested, nested + n, out.begin());
  check_out(swapped);

  const auto pairs = thrust::make_zip_iterator(z, data.begin());
  auto copied = test::filled(n, 0U);
  thrust::copy(exec(), pairs, pairs + n, thrust::make_zip_iterator(out.begin(), copied.begin()));
  check_out(random_word);
  CHECK(copied.to_host() == data.to_host());
}

TEST_CASE_FIXTURE(fixture, "Thrust's device policy, and no policy, work by packets") {
  thrust::copy(thrust::device, z, z + n, out.begin());
  check_out(random_word);
  thrust::transform(z, z + n, out.begin(), scramble{});
  check_out(scrambled);
  check_sum(thrust::reduce(thrust::device, z, z + n), random_word);
  check_sum(thrust::reduce(z, z + n), random_word);
}

TEST_CASE_FIXTURE(fixture, "an iterator outlives the use of its reference") {
  thrust::transform(exec(), z, z + n, stashing_iterator{data.data()}, stashing_iterator{out.data()},
                    scramble{});
  check_out(scramble{});
}

TEST_CASE("Thrust's host policies work by packets") {
  int64 calls = 0;
  const auto z = counted_words(&calls);
  std::vector<word> out(n);
  thrust::copy(thrust::host, z, z + n, out.begin());
  CHECK(out == fixture::expect(random_word));
  CHECK(thrust::reduce(thrust::seq, z, z + n) == fixture::expect_sum(random_word));
  CHECK(calls == 2 * (n / 4));
}

TEST_CASE("a sequential policy keeps one functor, and its order") {
  const auto z = make_random_iterator(thrand::key{}, thrand::bits<word>{});
  std::vector<word> sums;
  thrust::for_each(thrust::seq, z, z + n,
                   [&, sum = 0U](word x) mutable { sums.push_back(sum += x); });
  auto expected = fixture::expect(random_word);
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  CHECK(sums == expected);
}

TEST_CASE("a functor may itself call Thrust on a random range") {
  const auto sums = test::tabulated<float>(100, sum_in_a_kernel{}).to_host();
  for (int i = 0; i < 100; ++i) REQUIRE(sums[i] == sum_in_a_kernel{}(i));
}

TEST_CASE("ranges with different packets and starts combine") {
  const auto [k1, k2] = thrand::key{8}.split();
  const auto data = test::tabulated<word>(n + 3, scramble{});
  for (const int start : {0, 1, 6}) {
    const auto bytes = make_random_iterator(k1, thrand::bits<std::uint8_t>{}) + start;
    const auto wide = make_random_iterator(k2, thrand::bits<std::uint64_t>{}) + start / 2;
    const auto stored = data.begin() + start / 2;
    const auto both = thrust::make_transform_iterator(thrust::make_zip_iterator(bytes, wide),
                                                      thrust::make_zip_function(scramble{}));
    thrand::uvector<word> out(n, exec());
    thrust::transform(exec(), both, both + n, stored, out.begin(), scramble{});
    const auto values = out.to_host();
    for (word i = 0; i < n; ++i) {
      REQUIRE(values[i] == scramble{}(scramble{}(bytes[i], wide[i]), scramble{}(i + start / 2)));
    }
  }
}

TEST_CASE_FIXTURE(fixture, "an empty range reads nothing and returns its start or init") {
  CHECK(thrust::copy(exec(), z, z, out.begin()) == out.begin());
  CHECK(thrust::copy_n(exec(), z, -3, out.begin()) == out.begin());
  CHECK(thrust::for_each_n(exec(), z, -3, add_to{nullptr}) == z);
  CHECK(thrust::reduce(exec(), z, z, 7U) == 7);
  CHECK(thrust::count_if(exec(), z, z, low_bits{}) == 0);
  CHECK(calls.to_host()[0] == 0);
}
