// shuffle, shuffle_rows and sample, against the iterator that defines them.
#include "support/recorder.hpp"
#include "support/scores.hpp"
#include "support/support.hpp"

#include <thrust/iterator/zip_iterator.h>

#include <bit>
#include <numeric>
#include <string>

namespace {

constexpr thrand::key key{6};

template <class T>
std::vector<T> numbers(int64 n) {
  std::vector<T> v(n);
  for (int64 i = 0; i < n; ++i) v[i] = static_cast<T>(i * 7 + 1);
  return v;
}

template <class T>
std::vector<T> shuffled(const std::vector<T>& v) {
  std::vector<T> result;
  result.reserve(v.size());
  const auto p = thrand::make_shuffle_iterator(key, v.size());
  for (std::size_t i = 0; i < v.size(); ++i) result.push_back(v[p[static_cast<int64>(i)]]);
  return result;
}

}  // namespace

TEST_CASE_TEMPLATE("shuffles and samples follow the shuffle iterator", T, std::uint8_t, float,
                   int64) {
  for (const int64 n : {0, 1, 2, 5, 1023, 4097, 100'003}) {
    CAPTURE(n);
    auto expected = shuffled(numbers<T>(n));
    thrand::uvector<T> v(numbers<T>(n), exec());
    // The output is off its alignment, between two guards.
    auto out = test::filled(n + 2, T{99});
    CHECK(thrand::shuffle_copy(exec(), key, v.cbegin(), v.cend(), out.begin() + 1) ==
          out.end() - 1);
    auto guarded = expected;
    guarded.insert(guarded.begin(), 99);
    guarded.push_back(99);
    CHECK((out.to_host() == guarded));

    out = test::filled(n + 2, T{99});
    const int64 k = n / 3;
    CHECK(thrand::sample(exec(), key, v.data(), v.data() + n, out.data() + 1, k) ==
          out.data() + 1 + k);
    std::fill(guarded.begin() + 1 + k, guarded.end(), 99);
    CHECK((out.to_host() == guarded));

    thrand::shuffle(exec(), key, v.begin(), v.end());
    CHECK((v.to_host() == expected));
  }
}

TEST_CASE("a shuffle takes zipped arrays, and host policies with elements of any kind") {
  thrand::uvector<int> a(numbers<int>(1000), exec());
  thrand::uvector<double> b(numbers<double>(1000), exec());
  const auto both = thrust::make_zip_iterator(a.begin(), b.begin());
  thrand::shuffle(exec(), key, both, both + 1000);
  CHECK((a.to_host() == shuffled(numbers<int>(1000))));
  CHECK((b.to_host() == shuffled(numbers<double>(1000))));

  auto on_host = numbers<int>(5000);
  thrand::shuffle(thrust::host, key, on_host.begin(), on_host.end());
  CHECK((on_host == shuffled(numbers<int>(5000))));
  const std::vector<std::string> words{"a", "bee", "sea", "dee", "e"};
  std::vector<std::string> mixed(5);
  thrand::shuffle_copy(thrust::host, key, words.begin(), words.end(), mixed.begin());
  CHECK((mixed == shuffled(words)));
}

TEST_CASE_TEMPLATE("rows move as the elements of a range do, and padding stays", T, std::uint8_t,
                   float) {
  struct shape {
    int64 rows, columns, pitch, start;
  };
  for (const shape s : {shape{300, 32, 32, 0},
                        {300, 32, 48, 0},
                        {300, 32, 32, 1},
                        {300, 32, 33, 0},
                        {5000, 1, 1, 0},
                        {777, 13, 16, 0},
                        {2, 5001, 5001, 0},
                        {0, 4, 4, 0},
                        {4, 0, 0, 0}}) {
    CAPTURE(s.columns);
    CAPTURE(s.pitch);
    const int64 size = s.start + s.rows * s.pitch + 3;
    const auto before =
        test::one_by_one(make_random_iterator(key, thrand::bits<std::uint8_t>{}), size);
    std::vector<T> copied(size, 99);
    std::vector<T> in_place(before.begin(), before.end());
    const auto p = thrand::make_shuffle_iterator(key, s.rows);
    for (int64 r = 0; r < s.rows; ++r) {
      for (int64 c = s.start; c < s.start + s.columns; ++c) {
        copied[r * s.pitch + c] = in_place[r * s.pitch + c] = before[p[r] * s.pitch + c];
      }
    }
    thrand::uvector<T> v(before, exec());
    auto out = test::filled(size, T{99});
    thrand::shuffle_rows_copy(exec(), key, v.cbegin() + s.start, out.begin() + s.start, s.rows,
                              s.columns, s.pitch);
    CHECK((out.to_host() == copied));
    if (s.pitch == s.columns) {
      thrand::shuffle_rows(exec(), key, v.data() + s.start, s.rows, s.columns);
    } else {
      thrand::shuffle_rows(exec(), key, v.data() + s.start, s.rows, s.columns, s.pitch);
    }
    CHECK((v.to_host() == in_place));
  }
}

TEST_CASE("shuffled rows can be copied to another leading dimension") {
  for (const int64 columns : {3, 4}) {
    const thrand::uvector<int> padded(numbers<int>(800), exec());
    thrand::uvector<int> dense(100 * columns, exec());
    thrand::shuffle_rows_copy(exec(), key, padded.begin(), dense.begin(), 100, columns, 8, columns);
    const auto p = thrand::make_shuffle_iterator(key, 100);
    std::vector<int> expected(100 * columns);
    for (int64 i = 0; i < 100 * columns; ++i)
      expected[i] = static_cast<int>((p[i / columns] * 8 + i % columns) * 7 + 1);
    CHECK((dense.to_host() == expected));
  }
}

TEST_CASE("every subset of 5 in 10 is equally likely") {
  const auto misfit = [](const auto& draw) {
    std::vector<int> counts(1024);
    std::vector<double> chances(1024);
    for (unsigned set = 0; set < 1024; ++set) chances[set] = std::popcount(set) == 5 ? 1 : 0;
    for (int trial = 0; trial < 50'000; ++trial) {
      int picks[5];
      draw(thrand::key{trial}, picks);
      unsigned set = 0;
      for (const int x : picks) set |= 1U << x;
      ++counts.at(set);
    }
    return test::misfit(counts, chances);
  };
  const thrust::counting_iterator<int> all{0};
  CHECK(misfit([&](thrand::key k, int* out) {
          thrand::sample(thrust::host, k, all, all + 10, out, 5);
        }) < test::limit);
  const auto faulty = [](thrand::key k, int* out) {
    const thrand::detail::permutation two_rounds{k, 10, 2};
    for (int i = 0; i < 5; ++i) out[i] = static_cast<int>(two_rounds.at(i));
  };
  CHECK(misfit(faulty) > test::limit);
}

TEST_CASE("a sample takes no memory, however large the range, and a shuffle takes the policy's") {
  test::recorded on;
  auto out = test::filled(10, int64{0});
  exec().stream().synchronize();
  const thrust::counting_iterator<int64> all{0};
  for (const int64 n : {int64{100'000'000}, int64{1} << 62}) {
    thrand::sample(on.policy, key, all, all + n, out.begin(), 10);
    on.stream.synchronize();
    CHECK((out.to_host() == test::one_by_one(thrand::make_shuffle_iterator(key, n), 10)));
  }
  thrand::shuffle(on.policy, key, out.begin(), out.begin());
  CHECK(on.resource.requests.empty());
  thrand::shuffle(on.policy, key, out.begin(), out.end());
  on.stream.synchronize();
  REQUIRE(on.resource.requests.size() == 1);
  CHECK(on.resource.requests[0].bytes == 80);
  CHECK(on.resource.live.empty());
}

TEST_CASE("bad sizes and overlapping arrays are refused, and nothing is written") {
  thrand::uvector<int> v(numbers<int>(20), exec());
  const auto a = v.begin();
  CHECK_REFUSED("ends before", thrand::shuffle(exec(), key, a + 1, a));
  CHECK_REFUSED("ends before", thrand::shuffle_copy(exec(), key, a + 1, a, a + 10));
  CHECK_REFUSED("overlaps", thrand::shuffle_copy(exec(), key, a, a + 10, a));
  CHECK_REFUSED("overlaps", thrand::shuffle_copy(exec(), key, a + 9, a + 19, v.data()));
  CHECK_REFUSED("above the number", thrand::sample(exec(), key, a, a + 5, a + 10, 6));
  CHECK_REFUSED("negative", thrand::sample(exec(), key, a, a + 5, a + 10, -1));
  CHECK_REFUSED("overlaps", thrand::sample(exec(), key, a, a + 10, a + 9, 1));
  CHECK_REFUSED("negative", thrand::shuffle_rows(exec(), key, a, -1, 2));
  CHECK_REFUSED("leading dimension", thrand::shuffle_rows(exec(), key, a, 2, 3, 2));
  CHECK_REFUSED("overflows", thrand::shuffle_rows(exec(), key, a, int64{1} << 62, 2));
  CHECK_REFUSED("overlaps", thrand::shuffle_rows_copy(exec(), key, a, a + 9, 2, 5));
  CHECK((v.to_host() == numbers<int>(20)));
  CHECK_NOTHROW(thrand::shuffle_copy(exec(), key, a, a + 10, a + 10));
}
