// The samplers take ranges, and give what they give for iterators.
#include "support/support.hpp"

#include <array>
#include <span>

namespace {

using thrand::uvector;

constexpr int64 n = 600;
constexpr thrand::key key{11};

auto numbers() { return thrand::to_uvector(exec(), thrand::views::iota(n)); }
auto weights() {
  return thrand::views::random(key.fold_in(1), thrand::normal<float>{}, n) |
         thrand::views::transform(test::square{});
}

// Each of the two calls gets an output of its own.
template <class ByRange, class ByIterators>
void compare(ByRange by_range, ByIterators by_iterators) {
  auto got = numbers(), wanted = numbers();
  by_range(got);
  by_iterators(wanted.begin());
  CHECK(got.to_host() == wanted.to_host());
  CHECK(got.to_host() != numbers().to_host());
}

}  // namespace

TEST_CASE("shuffles and samples take ranges") {
  const auto in = numbers();
  const auto w = weights();
  compare([&](auto& out) { thrand::shuffle(exec(), key, out); },
          [&](auto out) { thrand::shuffle(exec(), key, out, out + n); });
  compare([&](auto& out) { thrand::shuffle_copy(exec(), key, in, out); },
          [&](auto out) { thrand::shuffle_copy(exec(), key, in.begin(), in.end(), out); });
  compare([&](auto& out) { thrand::sample(exec(), key, in, out.begin(), 9); },
          [&](auto out) { thrand::sample(exec(), key, in.begin(), in.end(), out, 9); });
  compare([&](auto& out) { thrand::shuffle_rows(exec(), key, out, 100, 6); },
          [&](auto out) { thrand::shuffle_rows_copy(exec(), key, in.begin(), out, 100, 6); });
  compare([&](auto& out) { thrand::weighted_sample(exec(), key, w, out, 9); },
          [&](auto out) { thrand::weighted_sample(exec(), key, w.begin(), w.end(), out, 9); });

  std::vector<int64> on_host = in.to_host();
  thrand::shuffle(thrust::host, key, on_host);
  CHECK(on_host == test::one_by_one(thrand::make_shuffle_iterator(key, n), n));
}

TEST_CASE("segmented samples take ranges") {
  const auto in = numbers();
  const auto w = weights();
  const uvector<int64> rows({0, 3, 3, n}, exec());
  uvector<int64> starts(4, exec());
  compare([&](auto& out) { thrand::segmented_sample(exec(), key, in, rows, out, starts, 5); },
          [&](auto out) {
            thrand::segmented_sample(exec(), key, in.begin(), in.end(), rows.begin(), rows.end(),
                                     out, starts.begin(), 5);
          });
  compare(
      [&](auto& out) { thrand::segmented_weighted_sample(exec(), key, w, rows, out, starts, 5); },
      [&](auto out) {
        thrand::segmented_weighted_sample(exec(), key, w.begin(), w.end(), rows.begin(), rows.end(),
                                          out, starts.begin(), 5);
      });
}

TEST_CASE("an alias table takes a range on the host or the device") {
  const auto draws = [](const thrand::alias_table<int>& table) {
    return test::by_packets(make_random_iterator(key, table.distribution()), 100);
  };
  const auto wanted = draws({exec(), {1, 0, 2.5}});
  const uvector<double> stored({1, 0, 2.5}, exec());
  CHECK(draws({exec(), stored}) == wanted);
  CHECK(draws({exec(), std::span{stored.data(), 3}}) == wanted);
  CHECK(draws({exec(), std::array{1., 0., 2.5}}) == wanted);
  CHECK(draws({exec(), std::vector{1., 0., 2.5}}) == wanted);
}

TEST_CASE("a sampler refuses a range that is too short, and leaves it alone") {
  const auto in = numbers();
  const uvector<int64> rows({0, 3, n}, exec());
  auto out = test::filled(8, int64{-1});
  uvector<int64> starts(3, exec()), few(2, exec());
  CHECK_REFUSED("room for 8 of 600", thrand::shuffle_copy(exec(), key, in, out));
  CHECK_REFUSED("room for 8 of 9", thrand::sample(exec(), key, in, out, 9));
  CHECK_REFUSED("k is negative", thrand::sample(exec(), key, in, out.begin(), -1));
  CHECK_REFUSED("room for 8 of 9", thrand::weighted_sample(exec(), key, weights(), out, 9));
  CHECK_REFUSED("too short for its rows", thrand::shuffle_rows(exec(), key, out, 3, 3));
  CHECK_REFUSED("room for 8 of 10",
                thrand::segmented_sample(exec(), key, in, rows, out, starts, 5));
  CHECK_REFUSED("room for 2 of 3", thrand::segmented_sample(exec(), key, in, rows, out, few, 1));
  CHECK(out.to_host() == std::vector<int64>(8, -1));
}
