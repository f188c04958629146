// A call orders itself with the stream of each container that it is given.
#include "support/cuda/stall.hpp"
#include "support/support.hpp"

#include <thrust/device_vector.h>
#include <thrust/fill.h>

#include <chrono>
#include <memory>
#include <optional>
#include <thread>

namespace {

namespace views = thrand::views;
using namespace std::chrono_literals;
using test::stall;
using thrand::exec_policy;
using thrand::uvector;

constexpr int n = 100'000;

struct is_positive {
  __host__ __device__ bool operator()(int x) const { return x > 0; }
};

struct two_streams {
  thrand::stream first, second;
  thrand::pool_resource pool;
  exec_policy a{first, pool}, b{second, pool};

  // Runs it once to load its kernels, and again while the stream is held up for a while. The host
  // must not wait in `give`, and what it gives must come out as expected.
  template <class Give>
  void check_behind(const thrand::stream& held, const Give& give) {
    give([] {})();
    std::unique_ptr<stall> stalled;
    const auto check = give([&] { stalled = std::make_unique<stall>(held, 300ms); });
    CHECK((stalled && stalled->holds()));
    check();
  }

  uvector<int> on_a(int value) {
    uvector<int> v(n, a);
    thrust::fill(a, v.begin(), v.end(), value);
    first.synchronize();
    return v;
  }
};

// Whether the work that a stream has been given so far ends soon.
bool finishes(thrand::stream_ref stream) {
  const thrand::event done{stream};
  for (int i = 0; i < 200 && !done.ready(); ++i) std::this_thread::sleep_for(5ms);
  return done.ready();
}

}  // namespace

TEST_CASE_FIXTURE(two_streams, "consumers on another stream see a vector's pending writes") {
  auto v = on_a(0);
  const auto other = on_a(1);
  const auto each = [&](const auto& consume, int64 expected) {
    check_behind(first, [&](const auto& hold) {
      thrust::fill(a, v.begin(), v.end(), 0);
      first.synchronize();
      hold();
      thrust::fill(a, v.begin(), v.end(), 2);
      return [=, result = consume()] { CHECK(result.get() == expected); };
    });
  };
  const auto last_of = [&](const uvector<int64>& all) {
    return thrand::sum(b, all | views::slice(std::ssize(all) - 1, std::ssize(all)));
  };
  each([&] { return thrand::sum(b, v); }, 2L * n);
  each([&] { return thrand::count(b, v | views::slice(1, n) | views::filter(is_positive{})); },
       n - 1);
  each(
      [&] {
        return thrand::reduce(b, views::zip(other, v) | views::transform(cuda::std::plus<>{}),
                              int64{0});
      },
      3L * n);
  each([&] { return last_of(thrand::histogram(b, v, 3)); }, n);
  each([&] { return last_of(uvector<int64>(v | views::transform(test::square{}), b)); }, 4);
  each(
      [&] {
        uvector<int64> sums(n, b);
        thrand::inclusive_scan(b, v, sums);
        return last_of(sums);
      },
      2L * n);
}

TEST_CASE_FIXTURE(two_streams, "a vector that another stream fills is read after that") {
  auto v = on_a(0);
  int seed = 0;
  check_behind(second, [&](const auto& hold) {
    const auto z = views::random(thrand::key{++seed}, thrand::bits<int>{}, n);
    hold();
    thrand::copy(b, z, v);
    return [&, z] { CHECK((v.to_host() == test::one_by_one(z.begin(), n))); };
  });
}

TEST_CASE_FIXTURE(two_streams, "a vector is overwritten or freed after its readers") {
  for (const bool drops : {true, false}) {
    check_behind(second, [&](const auto& hold) {
      auto v = on_a(1);
      hold();
      auto total = thrand::sum(b, v);
      if (drops) v = uvector<int>{a};
      v.resize(n);
      thrust::fill(a, v.begin(), v.end(), 7);
      return [total = std::move(total)] { CHECK(total.get() == n); };
    });
  }
}

TEST_CASE_FIXTURE(two_streams, "so is a device_vector on thrand's allocator") {
  using vector = thrust::device_vector<int, thrand::allocator<int>>;
  check_behind(second, [&](const auto& hold) {
    std::optional<vector> v{std::in_place, n, 1, a};
    hold();
    auto total = thrand::sum(b, *v);
    v.emplace(n, 7, a);
    return [total = std::move(total)] { CHECK(total.get() == n); };
  });
}

TEST_CASE_FIXTURE(two_streams, "a table is freed after the calls that draw from it") {
  check_behind(second, [&](const auto& hold) {
    std::optional<thrand::alias_table<int>> table{std::in_place, a,
                                                  std::initializer_list<double>{0, 1}};
    uvector<int> draws(n, b);
    hold();
    thrust::copy_n(b, make_random_iterator(thrand::key{1}, table->distribution()), n,
                   draws.begin());
    table.reset();
    uvector<int> next(4, a);
    thrust::fill(a, next.begin(), next.end(), 0);
    return [draws = std::move(draws)] { CHECK((draws.to_host() == std::vector(n, 1))); };
  });
}

TEST_CASE_FIXTURE(two_streams, "so is a graph") {
  check_behind(second, [&](const auto& hold) {
    const auto loops = views::zip(views::iota(n), views::iota(n));
    std::optional<thrand::graph::csr<>> g{std::in_place, a, n, loops};
    uvector<int> walks(std::size_t{2} * n, b);
    thrand::scalar<thrand::input_status> status{b};
    hold();
    thrand::graph::random_walks_into(b, thrand::key{1}, *g, views::iota(n), {.steps = 1}, walks,
                                     status);
    g.reset();
    uvector<int> next(std::size_t{20} * n, a);
    thrust::fill(a, next.begin(), next.end(), 0);
    return
        [&, walks = std::move(walks)] { CHECK(thrand::sum(b, walks).get() == int64{n} * (n - 1)); };
  });
}

TEST_CASE_FIXTURE(two_streams, "a generator advances after the calls that read its key") {
  check_behind(second, [&](const auto& hold) {
    thrand::device_generator generator{42, a};
    hold();
    auto words = thrand::to_uvector(b, views::random(generator.key(), thrand::bits<int>{}, 8));
    generator.advance(a);
    return [words = std::move(words)] {
      const auto z = make_random_iterator(thrand::generator{42}.next(), thrand::bits<int>{});
      CHECK(words.to_host() == test::one_by_one(z, 8));
    };
  });
}

TEST_CASE_FIXTURE(two_streams, "streams that only read a vector overlap, with it and each other") {
  const thrand::stream third;
  for (const exec_policy& home : {a, exec_policy{}}) {
    auto v = uvector<int>(on_a(1), home);
    REQUIRE(thrand::sum(b, v).get() == n);
    const exec_policy c{third};
    thrand::scalar<int64> on_b{b}, on_c{c};
    const stall stalled{second};
    thrand::sum(b, v, on_b);
    thrand::sum(c, v, on_c);
    CHECK(finishes(third));
    if (home.stream() == first) CHECK(finishes(first));
  }
}

TEST_CASE_FIXTURE(two_streams, "work without a policy comes after a stream's") {
  auto v = on_a(0);
  int value = 0;
  check_behind(first, [&](const auto& hold) {
    hold();
    thrust::fill(a, v.begin(), v.end(), ++value);
    return [&] {
      CHECK(v.begin()[3] == value);
      CHECK(thrust::reduce(v.begin(), v.end()) == value * n);
    };
  });
}
