// The threads of the CPU back ends: forks, exceptions, sorts and small stacks.
#include "support/support.hpp"
#include "support/tree.hpp"

#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <utility>

namespace {

namespace views = thrand::views;

constexpr thrand::key key{83};

// Whether work() is true in a forked child. One that hangs ends by its alarm.
template <class Work>
bool holds_in_child(const Work& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    _exit(work() ? 0 : 1);
  }
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

template <class Check>
void with_threads([[maybe_unused]] int count, const Check& check) {
#ifdef _OPENMP
  const int before = omp_get_max_threads();
  omp_set_num_threads(count);
  check();
  omp_set_num_threads(before);
#else
  check();
#endif
}

template <class Work>
void on_small_stack(Work work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 512 << 10);
  // So that no large frame steps over the guard.
  pthread_attr_setguardsize(&attributes, 16 << 20);
  const auto start = [](void* to_do) -> void* {
    (*static_cast<Work*>(to_do))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

auto small_numbers(int64 n) { return views::random(key, thrand::uniform_int<int>{0, 99}, n); }

int fail_at_77(int64 x) {
  if (x == 77) throw std::domain_error{"77"};
  return static_cast<int>(x);
}

using point = cuda::std::array<double, 64>;

struct add_points {
  point operator()(point a, const point& b) const {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
    return a;
  }
};

}  // namespace

TEST_CASE("a forked child computes as its parent did") {
  const auto compute = [] {
    const thrand::exec_policy own;
    auto v = thrand::to_uvector(own, small_numbers(50'000));
    thrust::sort(own, v.begin(), v.end());
    return std::tuple{v.to_host(), thrust::reduce(own, v.begin(), v.end()),
                      thrand::sum(own, v).get()};
  };
  with_threads(3, [&] {
    const auto expected = compute();
    const auto is_same = [&] { return compute() == expected; };
    CHECK(holds_in_child([&] { return is_same() && holds_in_child(is_same); }));
    CHECK(is_same());
  });
}

TEST_CASE("a forked child finds no lock held by another thread of its parent") {
  thrand::pool_resource pool;  // NOLINT(misc-const-correctness): the policy changes it
  const auto allocate = [&] {
    const thrand::stream stream;
    const thrand::uvector<int> pooled(100, thrand::exec_policy{stream, pool});
    return pooled.size() == thrand::uvector<int>(100, thrand::exec_policy{}).size();
  };
  allocate();
  const std::jthread busy{[&](const std::stop_token& token) {
    while (!token.stop_requested()) allocate();
  }};
  int children = 0;
  while (children < 40 && holds_in_child(allocate)) ++children;
  CHECK(children == 40);
}

TEST_CASE("an exception from a functor reaches the caller") {
  constexpr int n = 5000;
  const auto failing = views::iota(n) | views::transform([](int64 x) { return fail_at_77(x); });
  const auto add = [](int a, int b) { return a + fail_at_77(b); };
  const auto less = [](int a, int b) { return fail_at_77(a) < fail_at_77(b); };
  thrand::uvector<int> v(n, exec());
  thrand::uvector<int> out(n, exec());
  thrust::sequence(exec(), v.begin(), v.end());
  with_threads(3, [&] {
    CHECK_THROWS_AS(thrand::uvector<int>(failing, exec()), std::domain_error);
    CHECK_THROWS_AS(thrand::copy(exec(), failing, out), std::domain_error);
    CHECK_THROWS_AS(thrust::transform(exec(), v.begin(), v.end(), out.begin(), fail_at_77),
                    std::domain_error);
    CHECK_THROWS_AS(thrust::reduce(exec(), failing.begin(), failing.end()), std::domain_error);
    CHECK_THROWS_AS(thrust::inclusive_scan(exec(), v.begin(), v.end(), out.begin(), add),
                    std::domain_error);
    CHECK_THROWS_AS(thrust::exclusive_scan(exec(), failing.begin(), failing.end(), out.begin()),
                    std::domain_error);
    CHECK_THROWS_AS(thrust::sort(exec(), v.begin(), v.end(), less), std::domain_error);
  });
}

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_OMP
TEST_CASE("a sort at a resource's limit throws, and leaves its input whole") {
  auto keys = thrand::to_uvector(exec(), small_numbers(10'000));
  auto values = thrand::to_uvector(exec(), views::iota(10'000));
  const auto before = keys.to_host();
  // NOLINTNEXTLINE(misc-const-correctness): the policy changes it
  thrand::limited_resource limited{thrand::default_resource(), 30'000};
  const thrand::exec_policy tight{exec().stream(), limited};
  with_threads(4, [&] {
    CHECK_THROWS_AS(thrust::sort(tight, keys.begin(), keys.end()), std::bad_alloc);
    CHECK_THROWS_AS(thrust::sort_by_key(tight, keys.begin(), keys.end(), values.begin()),
                    std::bad_alloc);
  });
  CHECK(keys.to_host() == before);
}
#endif

TEST_CASE("sorts are stable on any number of threads") {
  int wrong = 0;
  for (const int64 n : {0, 1, 2, 5, 1000, 20'011}) {
    const auto given = test::one_by_one(small_numbers(n).begin(), n);
    std::vector<int64> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int64 i) { return std::pair{given[i], i}; });
    for (const int threads : {1, 2, 3, 4, 7}) {
      with_threads(threads, [&] {
        thrand::uvector<int> keys(given, exec());
        auto values = thrand::to_uvector(exec(), views::iota(n));
        thrand::detail::sort_pairs(exec(), keys, values, 99);
        wrong += values.to_host() != order;

        thrust::sequence(exec(), values.begin(), values.end());
        thrust::stable_sort(exec(), values.begin(), values.end(),
                            [&](int64 a, int64 b) { return given[a] < given[b]; });
        wrong += values.to_host() != order;
      });
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("elements of 512 bytes need no more than a small stack") {
  on_small_stack([] {
    constexpr int64 n = 2100;
    const thrand::uniform_on_sphere<double, 64> sphere;
    const auto points = views::random(key, sphere, n);
    const auto expected = test::one_by_one(points.begin(), n);
    CHECK(thrand::to_uvector(exec(), points).to_host() == expected);

    const auto total = test::tree<point>([&](int64 i) { return expected[i]; }, 0, n, add_points{});
    CHECK(thrand::reduce(exec(), points, point{}, add_points{}).get() == total);
    CHECK(thrust::reduce(thrust::seq, points.begin(), points.end(), point{}, add_points{}) ==
          total);

    thrand::uvector<point> out(n, exec());
    thrand::inclusive_scan(exec(), points, out, add_points{});
    CHECK(out.element(n - 1)[9] == doctest::Approx(total[9]));

    const auto upper = points | views::filter([](const point& p) { return p[0] >= 0; });
    const auto first = points | views::transform([](const point& p) { return p[0]; });
    CHECK(thrand::copy(exec(), upper, out).get() ==
          thrand::histogram(exec(), first, 2, -1, 1).element(1));

    thrand::draws in_bulk{key, sphere, 3};
    auto singly = in_bulk;
    int wrong = 0;
    in_bulk.for_each(n, [&](const point& p) { wrong += p != singly(); });
    CHECK(wrong == 0);
  });
}
