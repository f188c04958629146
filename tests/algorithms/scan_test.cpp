// Scans follow the definition in docs/bits.md.
#include "support/support.hpp"
#include "support/tree.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace {

namespace views = thrand::views;
using test::wide;

constexpr thrand::key key{23};

auto words(int64 n) { return views::random(key, thrand::bits<wide>{}, n); }

struct is_rare {
  wide one_in;

  THRAND_HOST_DEVICE bool operator()(wide x) const { return x % one_in == 0; }
};

// The results for the elements that are there: exclusive with an `init`, and inclusive without.
template <class T, class Op>
std::vector<T> by_definition(const std::vector<std::optional<T>>& x, std::optional<T> init, Op op) {
  const auto join = test::skipping_gaps(op);
  std::vector<std::optional<T>> before(x.size(), init);
  std::vector<T> results;
  for (int64 i = 0; i < std::ssize(x); ++i) {
    if (const int64 width = i & -i; width != 0) {
      const auto leaf = [&](int64 j) { return x[j]; };
      before[i] =
          join(before[i - width], test::tree<std::optional<T>>(leaf, i - width, width, join));
    }
    if (x[i]) results.push_back((init ? before[i] : join(before[i], x[i])).value_or(T{}));
  }
  return results;
}

template <class View>
auto all_present(const View& view) {
  const auto values = test::one_by_one(view.begin(), view.size());
  return std::vector<std::optional<typename View::value_type>>(values.begin(), values.end());
}

using matrix = cuda::std::array<wide, 4>;

struct multiply {
  THRAND_HOST_DEVICE matrix operator()(const matrix& a, const matrix& b) const {
    return {a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2],
            a[2] * b[1] + a[3] * b[3]};
  }
  THRAND_HOST_DEVICE matrix operator()(wide x) const { return {x, 1, 1, 0}; }
};

struct differs_from_position {
  THRAND_HOST_DEVICE bool operator()(int64 i, int x) const { return x != i + 1; }
};

struct one {
  THRAND_HOST_DEVICE int operator()(int64 /*i*/) const { return 1; }
};

}  // namespace

TEST_CASE("a scan combines the largest subtrees before each position") {
  const test::fingerprint op;
  for (const int64 n : {1, 2, 33, 4096, 4097, 140'001}) {
    for (const int64 start : {0, 1}) {
      CAPTURE(n);
      const auto input = words(start + n) | views::slice(start, start + n);
      const auto x = all_present(input);
      thrand::uvector<wide> out(n, exec());
      thrand::inclusive_scan(exec(), input, out, op);
      CHECK(out.to_host() == by_definition<wide>(x, {}, op));

      // Stored data, in place.
      thrand::copy(exec(), input, out);
      thrand::exclusive_scan(exec(), out, out, 7, op);
      CHECK(out.to_host() == by_definition<wide>(x, 7, op));
    }
  }
}

TEST_CASE("a float scan has the same bits everywhere") {
  // Past 1,024 tiles of the GPU's kernel.
  const int64 n = test::goes_large() ? 9'000'001 : 200'001;
  const auto steps =
      views::random(key, thrand::normal<float>{}, n) | views::transform(test::square{});
  thrand::uvector<float> out(n, exec());
  thrand::inclusive_scan(exec(), steps, out);
  CHECK(out.to_host() == by_definition<float>(all_present(steps), {}, std::plus<>{}));
}

TEST_CASE("a scan after a filter has a result for each element that is kept") {
  const test::fingerprint op;
  constexpr int64 n = 140'001;
  for (const wide one_in : {1, 3, 5000, 1 << 30}) {
    CAPTURE(one_in);
    auto x = all_present(words(n));
    std::replace_if(
        x.begin(), x.end(), [=](auto w) { return w.value_or(0) % one_in != 0; }, std::nullopt);
    const auto kept = words(n) | views::filter(is_rare{one_in});
    thrand::uvector<wide> out(n, exec());
    const auto written = [&](const thrand::scalar<int64>& results) {
      auto all = out.to_host();
      all.resize(results.get());
      return all;
    };
    CHECK(written(thrand::inclusive_scan(exec(), kept, out, op)) == by_definition<wide>(x, {}, op));
    CHECK(written(thrand::exclusive_scan(exec(), kept, out, 7, op)) ==
          by_definition<wide>(x, 7, op));
  }
}

TEST_CASE("a scan takes an operator that does not commute") {
  constexpr int64 n = 20'001;
  const auto factors = words(n) | views::transform(multiply{});
  auto expected = test::one_by_one(factors.begin(), n);
  for (int64 i = 1; i < n; ++i) expected[i] = multiply{}(expected[i - 1], expected[i]);
  thrand::uvector<matrix> out(n, exec());
  thrand::inclusive_scan(exec(), factors, out, multiply{});
  CHECK(out.to_host() == expected);
}

TEST_CASE_TEMPLATE("a scan writes elements of any size, from any address", T, std::uint8_t,
                   std::uint16_t, unsigned) {
  constexpr int64 n = 30'001;
  const auto input = views::random(key, thrand::bits<T>{}, n);
  for (const int64 start : {0, 1}) {
    auto out = test::filled(n + 2, T{7});
    auto expected = out.to_host();
    const auto x = test::one_by_one(input.begin(), n);
    std::inclusive_scan(x.begin(), x.end(), expected.begin() + start, std::plus<T>{});
    thrand::inclusive_scan(exec(), input, out.begin() + start);
    CHECK(out.to_host() == expected);
  }
}

TEST_CASE("a scan of narrow numbers accumulates in the type of its output") {
  const auto heads = views::random(key, thrand::bernoulli{1}, 300);
  auto out = test::filled(301, -1);
  thrand::exclusive_scan(exec(), heads, out);
  CHECK(out.element(0) == 0);
  CHECK(out.element(299) == 299);
  CHECK(out.element(300) == -1);
  CHECK_REFUSED("room for 301 of 302", thrand::inclusive_scan(exec(), views::iota(302), out));
  CHECK(thrand::inclusive_scan(exec(), words(0) | views::filter(is_rare{1}), out).get() == 0);
}

TEST_CASE("a long scan carries on from launch to launch") {
  const int64 n = test::goes_large() ? 600'000'001 : 5'000'001;
  thrand::uvector<int> out(n, exec());
  thrand::inclusive_scan(exec(), views::iota(n) | views::transform(one{}), out);
  CHECK(thrand::count(exec(), out | views::enumerate | views::filter(differs_from_position{}))
            .get() == 0);
}
