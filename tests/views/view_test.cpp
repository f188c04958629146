// What the elements of views are, read by packets and one by one.
#include "support/support.hpp"

#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/scan.h>
#include <thrust/unique.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace {

namespace views = thrand::views;
using cuda::std::get;
using cuda::std::tuple;

constexpr thrand::key key{77};
constexpr int64 n = 10'007;
const thrand::uniform_int<int> die{1, 6};  // NOLINT(bugprone-throwing-static-initialization)

template <class Range>
auto elements(const Range& range) {
  return thrand::to_uvector(exec(), range).to_host();
}

auto rolls() { return test::one_by_one(make_random_iterator(key, die), n); }

struct is_even {
  THRAND_HOST_DEVICE bool operator()(int64 x) const { return x % 2 == 0; }
};

struct as_digits {
  THRAND_HOST_DEVICE int64 operator()(int64 tens, int64 ones) const { return 10 * tens + ones; }
};

struct last_of_tuple {
  THRAND_HOST_DEVICE int operator()(const tuple<int64, int>& x) const { return get<1>(x); }
};

struct share_of_sixty {
  THRAND_HOST_DEVICE int operator()(int x) const { return 60 / x; }
};

struct less_one {
  THRAND_HOST_DEVICE int operator()(int x) const { return x - 1; }
};

struct is_positive {
  THRAND_HOST_DEVICE bool operator()(int x) const { return x > 0; }
};

// Depends on each of the values and on their order.
struct digest {
  int singly, in_bulk;

  template <class Draws>
  THRAND_HOST_DEVICE std::uint64_t operator()(Draws& next) const {
    std::uint64_t all = 0;
    const auto take = [&](auto x) { all = all * 1000003 + test::bits_of(x); };
    for (int i = 0; i < singly; ++i) take(next());
    next.for_each(in_bulk, take);
    take(next());
    return all;
  }
};

template <class Key, class Dist>
void check_draws(const Key& k, const Dist& dist) {
  for (const digest in_turn : {digest{0, 0}, {0, 252}, {1, 2}, {3, 9}, {5, 2100}}) {
    CAPTURE(in_turn.in_bulk);
    std::vector<std::uint64_t> expected;
    for (int id = 0; id < 300; ++id) {
      auto own = thrand::draws(k, dist, id);
      expected.push_back(digest{in_turn.singly + in_turn.in_bulk, 0}(own));
    }
    CHECK(elements(views::draws(k, dist, 300) | views::transform(in_turn)) == expected);
  }
}

struct two_a_step {
  int steps;

  THRAND_HOST_DEVICE unsigned operator()(thrand::draws<thrand::bits<unsigned>> words) const {
    unsigned total = words();
    words.for_each(steps, [&](unsigned word) { total += word * words(); });
    return total + words();
  }
};

}  // namespace

TEST_CASE("a random view has the elements of the random iterator") {
  const auto view = views::random(key, die, n);
  CHECK(view.size() == n);
  CHECK(view.end() - view.begin() == n);
  CHECK(view[n - 1] == rolls().back());
  CHECK(elements(view) == rolls());
  CHECK(views::random(key, die, std::size_t{0}).empty());
  CHECK(elements(views::random(key, die, 0)).empty());
  CHECK_REFUSED("negative", views::random(key, die, -1));
}

TEST_CASE("several distributions draw on the parts of a split key") {
  const thrand::normal<double> normal;
  const thrand::bernoulli coin{0.3};
  const auto tuples = elements(views::random(key, die, normal, coin, die, n));
  const auto keys = key.split<4>();
  int64 wrong = 0, doubles = 0;
  for (int64 i = 0; i < n; ++i) {
    wrong += tuples[i] !=
             tuple{make_random_iterator(keys[0], die)[i], make_random_iterator(keys[1], normal)[i],
                   make_random_iterator(keys[2], coin)[i], make_random_iterator(keys[3], die)[i]};
    doubles += get<0>(tuples[i]) == get<3>(tuples[i]);
  }
  CHECK(wrong == 0);
  CHECK(doubles < n / 5);
}

TEST_CASE("stages compose, by pipes or by calls") {
  std::vector<int> expected;
  for (const int x : rolls()) {
    if (x % 2 == 0) expected.push_back(x * x);
  }
  const auto dice = views::random(key, die, n);
  const auto both = views::filter(is_even{}) | views::transform(test::square{});
  CHECK(elements(dice | views::filter(is_even{}) | views::transform(test::square{})) == expected);
  CHECK(elements(dice | both) == expected);
  CHECK(elements(views::transform(views::filter(dice, is_even{}), test::square{})) == expected);
}

TEST_CASE("a functor after a filter never sees what was dropped") {
  std::vector<int> expected;
  for (const int x : rolls()) {
    if (x > 1 && 60 / (x - 1) % 2 == 0) expected.push_back(60 / (x - 1));
  }
  CHECK(elements(views::random(key, die, n) | views::transform(less_one{}) |
                 views::filter(is_positive{}) | views::transform(share_of_sixty{}) |
                 views::filter(is_even{})) == expected);
}

TEST_CASE("zip joins views, containers and spans") {
  const auto dice = views::random(key, die, n);
  std::vector<int> counting(n);
  std::iota(counting.begin(), counting.end(), 0);
  std::vector<int64> expected(n);
  std::transform(counting.begin(), counting.end(), rolls().begin(), expected.begin(), as_digits{});

  const auto joined = [&](const auto& data) {
    return elements(views::zip(data, dice) | views::transform(as_digits{}));
  };
  const thrand::uvector<int> stored(counting, exec());
  CHECK(joined(stored) == expected);
  CHECK(joined(thrust::device_vector<int>(counting.begin(), counting.end())) == expected);
  CHECK(joined(std::span{stored.data(), stored.size()}) == expected);
  CHECK(joined(views::counted(stored.data(), n)) == expected);
  CHECK(joined(views::iota(n)) == expected);
  CHECK(elements(dice | views::enumerate | views::transform(as_digits{})) == expected);
  CHECK(elements(dice | views::enumerate | views::transform(last_of_tuple{})) == rolls());
  CHECK(elements(views::zip(stored, dice))[9] == tuple{9, rolls()[9]});
  CHECK_REFUSED("sizes differ, 10007 and 3", views::zip(dice, views::iota(3)));
}

TEST_CASE("a slice has a stretch of the elements, from any start") {
  const auto all = rolls();
  const auto dice = views::random(key, die, n);
  for (const int64 first : {0, 1, 3, 4, 4099}) {
    CHECK(elements(dice | views::slice(first, n - 2)) ==
          std::vector(all.begin() + first, all.end() - 2));
  }
  CHECK((dice | views::enumerate | views::slice(5, 9))[0] == tuple{int64{5}, all[5]});
  CHECK((dice | views::slice(5, 9) | views::enumerate)[0] == tuple{int64{0}, all[5]});
  CHECK(views::slice(dice, n, n).empty());

  constexpr int64 far = (int64{1} << 34) - 1001;
  CHECK(elements(views::random(key, die, far + n) | views::slice(far, far + n)) ==
        test::one_by_one(make_random_iterator(key, die) + far, n));

  CHECK_REFUSED("[2, 10008) is no part of a range of 10007", dice | views::slice(2, n + 1));
  CHECK_REFUSED("no part", dice | views::slice(-1, 2));
  CHECK_REFUSED("no part", dice | views::slice(3, 2));
}

TEST_CASE("each element of a draws view has its own draws, singly or in bulk") {
  check_draws(key, thrand::normal<float>{1, 2});
  check_draws(key, thrand::bernoulli{0.4});
  check_draws(key, thrand::gamma<float>{2.5f});
  check_draws(thrand::philox8_key{5}, thrand::uniform<float>{});
  check_draws(thrand::basic_key<thrand::pcg32>{5}, thrand::uniform<double>{});
}

TEST_CASE("what a functor draws during for_each comes after the values that it is given") {
  for (const int steps : {1, 7, 252}) {
    auto own = thrand::draws(key, thrand::bits<unsigned>{}, 2);
    std::vector<unsigned> words(2 * steps + 2);
    for (auto& word : words) word = own();
    unsigned expected = words.front() + words.back();
    for (int i = 1; i <= steps; ++i) expected += words[i] * words[i + steps];
    const auto sums =
        views::draws(key, thrand::bits<unsigned>{}, 3) | views::transform(two_a_step{steps});
    CHECK(elements(views::slice(sums, thrand::shard{3, 2, 3})) == std::vector{expected});
  }
}

TEST_CASE("a view reads a device key when it is consumed") {
  const thrand::device_generator generator{3, exec()};
  thrand::generator on_host{3};
  const auto fresh = generator.key();
  const thrand::key same = on_host.next();
  const auto path = views::transform(digest{1, 8});
  CHECK(elements(views::random(fresh, die, die, n)) == elements(views::random(same, die, die, n)));
  CHECK(elements(views::draws(fresh, die, n) | path) ==
        elements(views::draws(same, die, n) | path));
}

TEST_CASE("Thrust's algorithms take the iterators of a view") {
  const auto view = views::random(key, die, die, n) | views::transform(as_digits{});
  const auto expected = elements(view);
  thrand::uvector<int64> out(n, exec());

  CHECK(thrust::reduce(exec(), view.begin(), view.end()) ==
        std::accumulate(expected.begin(), expected.end(), int64{0}));
  CHECK(thrust::max_element(exec(), view.begin(), view.end()) - view.begin() ==
        std::max_element(expected.begin(), expected.end()) - expected.begin());

  auto sums = expected;
  std::inclusive_scan(sums.begin(), sums.end(), sums.begin());
  thrust::inclusive_scan(exec(), view.begin(), view.end(), out.begin());
  CHECK(out.to_host() == sums);

  auto runs = expected;
  CHECK(thrust::unique_copy(exec(), view.begin(), view.end(), out.begin()) - out.begin() ==
        std::unique(runs.begin(), runs.end()) - runs.begin());
}

TEST_CASE("a pipeline reads its random leaves by packets") {
  const thrand::uvector<int> stored(n, exec());
  [[maybe_unused]] const auto view =
      views::zip(stored, views::random(key, thrand::bernoulli{0.5}, n)) |
      views::transform(as_digits{}) | views::filter(is_even{});
  CHECK(decltype(thrand::detail::make_source(view.candidates().begin()))::packet_size == 8);
}
