// Bad input that only the device can see is thrown by the next wait, or on the CPU at once.
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace {

namespace views = thrand::views;
using doctest::Contains;
using thrand::exec_policy;
using thrand::uvector;

constexpr int n = 300'000;
constexpr int64 most = std::numeric_limits<int64>::max();
constexpr int64 timestamp = 1'700'000'000'000'000'000;

template <class Work>
void then_wait(const Work& work) {
  work();
  exec().stream().synchronize();
}

#define CHECK_FAULT(type, cause, ...)                                                              \
  CHECK_THROWS_WITH_AS(then_wait([&] { static_cast<void>(__VA_ARGS__); }), Contains(cause), type); \
  CHECK_NOTHROW(exec().stream().synchronize())

struct is_even {
  THRAND_HOST_DEVICE bool operator()(int64 x) const { return x % 2 == 0; }
};

struct twice {
  THRAND_HOST_DEVICE int64 operator()(int64 x) const { return 2 * x; }
};

struct negative_scale {
  THRAND_HOST_DEVICE float operator()(thrand::element_engine<>& engine) const {
    return thrand::gamma<float>{2, scale}(engine);
  }
  float scale;
};

template <class T>
uvector<T> all_but_one(T usual, int64 index, T odd) {
  auto v = test::filled(n, usual);
  v.set_element(index, odd);
  return v;
}

auto evens(int64 size) { return views::iota(size) | views::filter(is_even{}); }

}  // namespace

TEST_CASE("one bad parameter among many is thrown with its cause and its index") {
  const auto p = all_but_one(0.5, 123'456, std::nextafter(1., 2.));
  const thrand::key key{1};
  const auto coins = make_random_iterator<thrand::bernoulli>(key, p.begin());
  const auto hits = make_random_iterator<thrand::binomial<std::uint16_t>>(key, 100, p.begin());
  const char* const cause = "p must be from 0 to 1, at element 123456";
  uvector<int> out(n, exec());
  CHECK_FAULT(std::invalid_argument, cause, thrust::copy_n(exec(), coins, n, out.begin()));
  CHECK_FAULT(std::invalid_argument, cause,
              thrand::inclusive_scan(exec(), views::counted(hits, n), out));
  CHECK_FAULT(std::invalid_argument, cause,
              thrand::histogram(exec(), views::counted(hits, n), 101));
  CHECK_REFUSED(cause, thrust::count(exec(), coins, coins + n, true));
  CHECK_REFUSED(cause, thrust::count(thrust::device, coins, coins + n, true));
  CHECK_REFUSED(cause, thrust::copy_n(thrust::device, coins, n, out.begin()));
  CHECK_REFUSED(cause, thrand::sum(exec(), views::counted(hits, n)).get());
  CHECK_REFUSED(cause, uvector<bool>(coins, coins + n, exec()).to_host());
  CHECK(thrust::count(exec(), coins, coins + 123'456, true) > 60'000);
}

TEST_CASE("a bad parameter in a user's sampler is thrown") {
  CHECK_FAULT(std::invalid_argument, "thrand::gamma: the scale",
              thrand::sum(exec(), views::random(thrand::key{1}, negative_scale{-1}, n)));
}

TEST_CASE("a parameter drawn with the key of the draw itself is refused") {
  const thrand::key key{1};
  using normal = thrand::normal<float>;
  const auto z = make_random_iterator(key, normal{});
  const char* const cause = "split the key";
  CHECK_REFUSED(cause, make_random_iterator<normal>(key, z, 1.f));
  CHECK_REFUSED(cause, make_random_iterator<normal>(
                           key, 0.f, thrust::make_transform_iterator(z + 3, test::square{})));
  CHECK_REFUSED(cause, make_random_iterator<normal>(key, thrand::by_row(z, 4), 1.f));
  CHECK_REFUSED(
      cause, make_random_iterator<normal>(key, make_random_iterator(key, negative_scale{1}), 1.f));

  const auto inner = make_random_iterator<normal>(key.fold_in(1), z, 1.f);
  CHECK_REFUSED(cause, make_random_iterator<normal>(key, inner, 1.f));
  CHECK(thrand::moments(exec(), views::counted(inner, n)).get().variance() ==
        doctest::Approx(2).epsilon(0.02));

  const thrand::device_generator generator{1, exec()};
  const auto [first, second] = generator.key().split<2>();
  const auto means = make_random_iterator(first, normal{});
  CHECK_REFUSED(cause, make_random_iterator<normal>(first, means, 1.f));
  CHECK_NOTHROW(make_random_iterator<normal>(second, means, 1.f));
}

TEST_CASE("more elements pass a filter than the output holds") {
  uvector<int64> out(n / 2 - 1, exec());
  const char* const cause = "150000 elements pass the filter";
  CHECK_FAULT(std::invalid_argument, cause, thrand::copy(exec(), evens(n), out));
  CHECK_FAULT(std::invalid_argument, cause, thrand::inclusive_scan(exec(), evens(n), out));
  CHECK_FAULT(std::invalid_argument, cause, thrand::copy(exec(), evens(n) | views::take(n), out));
  uvector<int64> none{exec()};
  CHECK_FAULT(std::invalid_argument, cause, thrand::copy(exec(), evens(n), none));
  CHECK(thrand::copy(exec(), evens(n - 2), out).get() == n / 2 - 1);
}

TEST_CASE("take gives every consumer the first elements that pass a filter") {
  for (const int64 k : {0, 1, 1000, n / 2, n}) {
    CAPTURE(k);
    const int64 kept = std::min<int64>(k, n / 2);
    const auto first = evens(n) | views::take(k);
    std::vector<int64> expected(kept);
    for (int64 i = 0; i < kept; ++i) expected[i] = 2 * i;

    uvector<int64> out(kept, exec());
    CHECK(thrand::copy(exec(), first, out).get() == kept);
    CHECK((out.to_host() == expected));
    CHECK((thrand::to_uvector(exec(), first).to_host() == expected));
    CHECK(thrand::count(exec(), first).get() == kept);
    CHECK(thrand::sum(exec(), first | views::transform(twice{})).get() == 2 * kept * (kept - 1));
    CHECK(thrand::reduce(exec(), first, int64{-1}, cuda::maximum<>{}).get() ==
          std::max<int64>(2 * kept - 2, -1));
    CHECK(thrand::histogram(exec(), first, 1, 0, n).element(0) == kept);
    CHECK(thrand::exclusive_scan(exec(), first | views::take(n), out).get() == kept);
    CHECK((views::iota(n / 2) | views::take(k)).size() == kept);
  }
  CHECK_REFUSED("negative", evens(n) | views::take(-1));
}

TEST_CASE("a sum of integers that does not fit is thrown") {
  const auto times = test::filled(n, timestamp);
  const char* const cause = "overflows";
  CHECK_FAULT(std::overflow_error, cause, thrand::sum(exec(), times));
  CHECK_FAULT(std::overflow_error, cause, thrand::sum(exec(), times | views::filter(is_even{})));
  CHECK_FAULT(std::overflow_error, cause, thrand::sum(exec(), views::zip(views::iota(n), times)));
  CHECK_FAULT(std::overflow_error, cause, thrand::reduce(exec(), times, int64{0}));
  CHECK_FAULT(std::overflow_error, cause, thrand::reduce(exec(), views::iota(n), 0));
  CHECK_FAULT(std::overflow_error, cause, thrand::reduce(exec(), evens(n), 0));
  CHECK_FAULT(std::overflow_error, cause, thrand::reduce(exec(), times, 0, cuda::maximum<>{}));
  thrand::scalar<int64> total{exec()};
  CHECK_FAULT(std::overflow_error, cause,
              thrand::reduce_into(exec(), times.begin(), times.end(), total));
  const auto words = test::filled(2, std::uint64_t{1} << 63);
  CHECK_FAULT(std::overflow_error, cause, thrand::sum(exec(), words));

  std::vector<thrand::partial<int64>> shards;
  const auto six = times | views::take(6);
  shards.reserve(2);
  for (int i = 0; i < 2; ++i)
    shards.push_back(thrand::sum(exec(), six, thrand::shard{6, i, 2}).get());
  CHECK_THROWS_WITH_AS(thrand::combine(shards), Contains(cause), std::overflow_error);

  if (!test::goes_large()) return;
  const auto wide = views::random(thrand::key{1}, thrand::bits<std::uint32_t>{}, int64{1} << 34);
  CHECK_FAULT(std::overflow_error, cause, thrand::sum(exec(), wide));
  CHECK(thrand::sum(exec(), wide | views::take(int64{3} << 30)).get() ==
        doctest::Approx(0x3p61).epsilon(1e-3));
}

TEST_CASE("a sum of integers that fits is right, whatever its parts add up to") {
  const uvector<int64> both({most, most, -most, -most, most}, exec());
  CHECK(thrand::sum(exec(), both).get() == most);
  CHECK(thrand::reduce(exec(), both, -most - 1).get() == -1);
  const uvector<std::uint64_t> words({std::uint64_t{1} << 63, most}, exec());
  CHECK(thrand::sum(exec(), words).get() == ~std::uint64_t{0});
}

TEST_CASE("a status that nobody reads is thrown by the next wait") {
  const auto weights = all_but_one(1.f, 7, -1.f);
  uvector<int64> out(3, exec());
  thrand::scalar<thrand::input_status> status{exec()};
  const auto sample = [&](int64 size) {
    thrand::weighted_sample(exec(), thrand::key{1}, weights.begin(), weights.begin() + size,
                            out.begin(), 3, status);
  };
  sample(n);
  CHECK_REFUSED("weight 7 is negative", out.to_host());
  CHECK(status.get().index == 7);

  sample(n);
  CHECK(status.get().fault == thrand::input_fault::negative_weight);
  CHECK_NOTHROW(exec().stream().synchronize());

  // A later call's status does not hide it.
  sample(n);
  sample(5);
  CHECK_REFUSED("weight 7 is negative", status.get());
}

TEST_CASE("a fault goes to the waits that cover its work, and to no other") {
  const auto weights = all_but_one(1.f, 7, -1.f);
  uvector<int64> out(3, exec());
  exec().stream().synchronize();
  const thrand::stream first, second, third;
  thrand::scalar<thrand::input_status> status{exec_policy{first}};
  const auto fail = [&] {
    thrand::weighted_sample(exec_policy{first}, thrand::key{1}, weights.begin(), weights.end(),
                            out.begin(), 3, status);
  };
  const char* const cause = "weight 7 is negative";

  thrand::fork(first, second);
  const thrand::event before{first};
  fail();
  const thrand::event after{first};
  while (!after.ready()) {
  }
  CHECK_NOTHROW(second.synchronize());
  CHECK_NOTHROW(before.synchronize());
  CHECK_REFUSED(cause, after.synchronize());
  CHECK_NOTHROW(first.synchronize());

  fail();
  thrand::join(second, first);
  thrand::fork(second, third);
  CHECK_REFUSED(cause, third.synchronize());
  CHECK_NOTHROW(first.synchronize());
}

TEST_CASE("a new stream does not inherit the fault of one that is gone") {
  const auto weights = all_but_one(1.f, 7, -1.f);
  uvector<int64> out(3, exec());
  thrand::scalar<thrand::input_status> status{exec()};
  thrand::event failed;
  thrand::stream_ref handle;
  {
    const thrand::stream gone;
    handle = gone;
    thrand::fork(exec().stream(), gone);
    thrand::weighted_sample(exec_policy{gone}, thrand::key{1}, weights.begin(), weights.end(),
                            out.begin(), 3, status.data());
    failed.record(gone);
    while (!failed.ready()) {
    }
  }
  // It comes again soon, except under a sanitizer.
  for (int tries = 0; tries < 100; ++tries) {
    const thrand::stream next;
    CHECK_NOTHROW(next.synchronize());
    if (next == handle) break;
  }
  CHECK_REFUSED("weight 7 is negative", failed.synchronize());
}
