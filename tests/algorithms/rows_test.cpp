#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace {

namespace views = thrand::views;
using thrand::uvector;

constexpr thrand::key key{11};
const thrand::normal<float> normal;

struct shape {
  int64 rows, columns;
};

// Many short rows, few long ones, and lengths on both sides of a load, a team and a part.
constexpr shape shapes[] = {{1, 1},      {5000, 1},    {3000, 3},   {700, 8},   {900, 32},
                            {300, 100},  {257, 129},   {40, 1024},  {33, 1031}, {7, 4100},
                            {3, 65'536}, {2, 200'003}, {1, 1 << 20}};

// Associative, but the order of the operands shows.
struct affine {
  std::uint32_t factor = 1, offset = 0;

  affine() = default;
  THRAND_HOST_DEVICE affine(std::uint32_t x) : factor{x | 1}, offset{x >> 3} {}
  bool operator==(const affine&) const = default;
};

struct compose {
  THRAND_HOST_DEVICE affine operator()(affine a, const affine& b) const {
    a.factor *= b.factor;
    a.offset = a.offset * b.factor + b.offset;
    return a;
  }
};

// `whole(row)` is what the host makes of a row alone.
template <class Results, class T, class Whole>
void check_rows(const Results& results, const std::vector<T>& all, int64 columns, Whole whole) {
  const auto got = results.to_host();
  REQUIRE(got.size() * columns == all.size());
  for (std::size_t r = 0; r < got.size(); ++r) {
    const bool is_same = got[r] == whole(std::span{all}.subspan(r * columns, columns));
    REQUIRE_MESSAGE(is_same, "row ", r);
  }
}

}  // namespace

TEST_CASE("a row's sum and moments have the bits of that row alone") {
  for (const auto [rows, length] : shapes) {
    const int64 columns = length;
    CAPTURE(columns);
    const auto z = views::random(key, normal, rows * columns);
    const auto stored = thrand::to_uvector(exec(), z);
    const auto all = stored.to_host();
    const auto sum = [](auto row) { return thrand::sum(thrust::host, row).get(); };
    check_rows(thrand::sum(exec(), z | views::rows(columns)), all, columns, sum);
    check_rows(thrand::sum(exec(), stored | views::rows(columns)), all, columns, sum);
    check_rows(thrand::moments(exec(), views::rows(stored, columns)), all, columns,
               [](auto row) { return thrand::moments(thrust::host, row).get(); });
  }
}

TEST_CASE("reduce keeps a row's operands in order, after init") {
  for (const auto [rows, length] : shapes) {
    const int64 columns = length;
    CAPTURE(columns);
    const auto words = views::random(key, thrand::bits<std::uint32_t>{}, rows * columns + 1) |
                       views::slice(1, rows * columns + 1);
    const auto stored = thrand::to_uvector(exec(), words);
    const auto fold = [](auto row) {
      affine total{99};
      for (const std::uint32_t x : row) total = compose{}(total, x);
      return total;
    };
    check_rows(thrand::reduce(exec(), words | views::rows(columns), affine{99}, compose{}),
               stored.to_host(), columns, fold);
    check_rows(thrand::reduce(exec(), stored | views::rows(columns), affine{99}, compose{}),
               stored.to_host(), columns, fold);
  }
}

TEST_CASE("the first of a row's equal extremes is found") {
  for (const auto [rows, length] : shapes) {
    const int64 columns = length;
    CAPTURE(columns);
    // So few digits make many ties.
    const auto stored = thrand::to_uvector(
        exec(), views::random(key, thrand::uniform<thrand::bfloat16>{1, 2}, rows * columns));
    const auto all = stored.to_host();
    const auto matrix = stored | views::rows(columns);
    const auto less = [](float a, float b) { return a < b; };
    check_rows(thrand::argmax(exec(), matrix), all, columns,
               [&](auto row) { return std::ranges::max_element(row, less) - row.begin(); });
    check_rows(thrand::min(exec(), matrix), all, columns,
               [&](auto row) { return std::ranges::min(row, less); });
  }
}

TEST_CASE("a NaN is both the least and the greatest, and integers keep all their digits") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const uvector<float> v(std::vector<float>{1, nan, 3, nan, -2, 7, -2, 0}, exec());
  CHECK(thrand::argmin(exec(), v | views::rows(4)).to_host() == std::vector<int64>{1, 0});
  CHECK(std::isnan(thrand::max(exec(), v).get()));
  CHECK(thrand::argmin(exec(), v | views::slice(2, 8)).get() == 1);

  const std::vector<int64> large{INT64_MAX - 1, INT64_MAX, INT64_MIN, INT64_MIN + 1};
  CHECK(thrand::max(thrust::host, large).get() == INT64_MAX);
  CHECK(thrand::argmin(thrust::host, large).get() == 2);
  CHECK_REFUSED("empty range", thrand::max(exec(), v | views::slice(0, 0)));

  // A program's own are still found beside these.
  using namespace thrand;
  using std::max;
  CHECK(max(1, 2) == 2);
}

TEST_CASE("results go to an array of the caller's, and bad rows are refused") {
  auto v = test::filled(12, 2.f);
  auto out = test::filled(4, 9.f);
  thrand::sum(exec(), v | views::rows(4), out);
  CHECK(out.to_host() == std::vector<float>{8, 8, 8, 9});
  thrand::sum(exec(), v | views::rows(6), out.data() + 2);
  CHECK(out.to_host() == std::vector<float>{8, 8, 12, 12});
  CHECK(thrand::sum(exec(), v | views::slice(0, 0) | views::rows(5)).empty());

  CHECK_REFUSED("12 elements do not make whole rows of 5", v | views::rows(5));
  CHECK_REFUSED("must be positive", v | views::rows(0));
  CHECK_REFUSED("room for 4 of 6", thrand::sum(exec(), v | views::rows(2), out));
  CHECK_REFUSED("overlap the input", thrand::sum(exec(), v | views::rows(2), v));

  const uvector<int64> large(std::vector<int64>{INT64_MAX, -5, INT64_MAX, 5}, exec());
  CHECK(thrand::sum(exec(), large | views::slice(0, 2) | views::rows(2)).element(0) ==
        INT64_MAX - 5);
  CHECK_THROWS_AS(static_cast<void>(thrand::sum(exec(), large | views::rows(2)).to_host()),
                  std::overflow_error);
}
