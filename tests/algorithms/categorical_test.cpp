#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <cuda/std/mdspan>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

namespace {

namespace math = thrand::math;
namespace views = thrand::views;
using thrand::uvector;

constexpr thrand::key key{13};
constexpr float infinite = std::numeric_limits<float>::infinity();

thrand::key noise_key(thrand::key k) {
  return thrand::key{k.seed() ^ 0x47b5481dbefa4fa4, k.subsequence()};
}

// The score and the bits of a category, as docs/bits.md defines them.
std::pair<double, std::uint64_t> score(thrand::key k, float logit, int64 i, double temperature) {
  const std::uint64_t high = make_random_iterator(noise_key(k), thrand::bits<std::uint32_t>{})[i];
  const std::uint64_t word = high << 32 | thrand::element_engine{noise_key(k), i}();
  const double e = thrand::exponential<double>{}.from_word(word);
  return {math::fma(double{logit}, 1 / temperature, -math::log(e)), ~word};
}

template <class T>
std::vector<int> defined_picks(const std::vector<T>& logits, int64 columns, double temperature) {
  std::vector<int> picks(logits.size() / columns);
  for (std::size_t r = 0; r < picks.size(); ++r) {
    std::pair<double, std::uint64_t> best{-infinite, 0};
    for (int i = 0; i < columns; ++i) {
      const auto own = score(key.fold_in(r), logits[r * columns + i], i, temperature);
      if (own > best) std::tie(best, picks[r]) = std::pair{own, i};
    }
  }
  return picks;
}

template <class Keys, class T>
std::vector<int> picked(const Keys& keys, const std::vector<T>& logits, int64 columns,
                        double temperature = 1) {
  const uvector<T> stored(logits, exec());
  uvector<int> picks(logits.size() / columns, exec());
  thrand::categorical(exec(), keys, stored | views::rows(columns), picks,
                      {.temperature = temperature});
  return picks.to_host();
}

template <class T>
std::vector<T> some_logits(int64 n, float mean, float stddev) {
  auto logits = test::one_by_one(make_random_iterator(key, thrand::normal<T>{mean, stddev}), n);
  for (int64 i = 1; i < n; i += 3) logits[i] = -infinite;
  return logits;
}

}  // namespace

TEST_CASE_TEMPLATE("picks follow their definition", T, float, thrand::bfloat16) {
  for (const int64 columns : {2, 7, 32, 100, 1001, 4096, 50'257}) {
    CAPTURE(columns);
    const auto logits = some_logits<T>((2 + 100'000 / columns) * columns, 1, 3);
    CHECK(picked(key, logits, columns, 0.7) == defined_picks(logits, columns, 0.7));
  }
}

TEST_CASE("so they do for huge logits and extreme temperatures") {
  for (const auto& [mean, stddev, temperature] : {std::tuple{1e7f, 1.f, 1.},
                                                  {-3e38f, 0.f, 1e-27},
                                                  {0.f, 3e37f, 1e27},
                                                  {0.f, 1e27f, 1e27},
                                                  {0.f, 1e-27f, 1e-27},
                                                  {5.f, 1.f, 1e-20}}) {
    const auto logits = some_logits<float>(30'000, mean, stddev);
    CHECK(picked(key, logits, 300, temperature) == defined_picks(logits, 300, temperature));
  }
}

TEST_CASE("and where two scores differ only by rounding") {
  std::vector<float> logits;
  for (int r = 0; r < 20'000; ++r) {
    const double gap = score(key.fold_in(r), 0, 0, 1).first - score(key.fold_in(r), 0, 1, 1).first;
    logits.insert(logits.end(),
                  {0, static_cast<float>(gap + (r % 9 - 4) * std::pow(0.1, r % 5 + 3))});
  }
  CHECK(picked(key, logits, 2) == defined_picks(logits, 2, 1));
}

TEST_CASE("the picks have the probabilities of the softmax") {
  constexpr int rows = 400'000;
  const std::vector<float> row{1, -infinite, 0, 2.5, -9, 1};
  const uvector<float> stored(row, exec());
  // A stride of 0 repeats the row.
  using plane = cuda::std::extents<int, rows, 6>;
  const cuda::std::layout_stride::mapping<plane> repeats{plane{}, cuda::std::array<int, 2>{0, 1}};
  uvector<int> picks(rows, exec());
  const auto worst_score = [&](double drawn_at, double expected_at) {
    thrand::categorical(exec(), key, cuda::std::mdspan{stored.data(), repeats}, picks,
                        {.temperature = drawn_at});
    const auto counts = thrand::histogram(exec(), picks, 6).to_host();
    double total = 0;
    for (const float x : row) total += std::exp(x / expected_at);
    REQUIRE(counts[1] == 0);
    double worst = 0;
    for (const int i : {0, 2, 3, 4, 5}) {
      const double mean = rows * std::exp(row[i] / expected_at) / total;
      worst = std::max(worst, std::abs(static_cast<double>(counts[i]) - mean) / std::sqrt(mean));
    }
    return worst;
  };
  // Five deviations give a false alarm for under one key in 100,000.
  CHECK(worst_score(2, 2) < 5);
  CHECK(worst_score(2.1, 2) > 5);
}

TEST_CASE("a row's pick under its own key depends on neither the batch nor the layout") {
  constexpr int columns = 3001;
  const auto logits = some_logits<float>(int64{40} * columns, 0, 2);
  const std::vector<int> all = picked(key, logits, columns);

  const uvector<thrand::key> keys(std::vector{key.fold_in(7)}, exec());
  const std::vector<float> row(logits.begin() + int64{7} * columns,
                               logits.begin() + int64{8} * columns);
  CHECK(picked(keys, row, columns) == std::vector{all[7]});

  std::vector<float> transposed(logits.size());
  for (int64 i = 0; i < int64{40} * columns; ++i)
    transposed[i % columns * 40 + i / columns] = logits[i];
  std::vector<int> picks(40);
  using extents = cuda::std::extents<int, 40, columns>;
  thrand::categorical(thrust::host, key,
                      cuda::std::mdspan<float, extents, cuda::std::layout_left>{transposed.data()},
                      picks);
  CHECK(picks == all);

  const uvector<float> stored(logits, exec());
  uvector<int> alone(1, exec());
  for (const int64 row : {0, 7, 39}) {
    thrand::categorical(exec(), key.fold_in(row),
                        stored | views::slice(row * columns, (row + 1) * columns), alone);
    CHECK(alone.element(0) == all[row]);
  }
}

TEST_CASE("the last of 2^24 + 1 categories is drawn as often as it should be") {
  constexpr int64 n = (1 << 24) + 1;
  auto logits = test::filled(n, 0.f);
  logits.set_element(n - 1, std::log(0x1p24f));
  uvector<int64> pick(1, exec());
  int last = 0;
  constexpr int draws = 24;
  for (int i = 0; i < draws; ++i) {
    thrand::categorical(exec(), key.fold_in(i), logits, pick);
    last += pick.element(0) == n - 1 ? 1 : 0;
  }
  CHECK((last >= 4 && last <= draws - 4));
}

TEST_CASE("a row that has no pick is a fault that names it") {
  for (const int64 columns : {3, 20'000}) {
    std::vector<float> logits(9 * columns, 1);
    const auto pick = [&] { return picked(key, logits, columns); };
    std::fill_n(logits.begin() + 7 * columns, columns, -infinite);
    CHECK_REFUSED("all logits of row 7 are -infinity", pick());
    logits[5 * columns] = logits[5 * columns + 2] = infinite;
    CHECK_REFUSED("row 5 has a logit of +infinity", pick());
    logits[5 * columns + 1] = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED("row 5 has a logit that is NaN", pick());
    logits[columns - 1] = -logits[5 * columns + 1];
    CHECK_REFUSED("row 0 has a logit that is NaN", pick());
  }
}

TEST_CASE("a call that makes no sense is refused at once") {
  const std::vector<float> zeros(600);
  CHECK_REFUSED("call argmax", picked(key, zeros, 6, 0));
  CHECK_REFUSED("temperature", picked(key, zeros, 6, std::nan("")));
  const uvector<thrand::key> keys(3, exec());
  CHECK_REFUSED("3 keys for 100 rows", picked(keys, zeros, 6));

  const uvector<float> logits(zeros, exec());
  uvector<std::uint8_t> picks(2, exec());
  CHECK_REFUSED("must fit", thrand::categorical(exec(), key, logits | views::rows(300), picks));
  CHECK_REFUSED("room for 2 of 3",
                thrand::categorical(exec(), key, logits | views::rows(200), picks));
  CHECK_REFUSED("views::rows", thrand::categorical(exec(), key, logits, picks));
  CHECK_REFUSED("no categories",
                thrand::categorical(exec(), key, cuda::std::mdspan{logits.data(), 2, 0}, picks));
}
