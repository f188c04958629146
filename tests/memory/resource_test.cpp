// What every resource must do, and then what is particular to each.
#include "support/support.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <memory>
#include <span>
#include <tuple>

namespace {

using doctest::Contains;
using thrand::exec_policy;
using thrand::resource_ref;
using thrand::stream_ref;

constexpr std::size_t kib = 1 << 10;
constexpr std::size_t mib = 1 << 20;

template <class Resource>
struct plain {
  Resource resource;
};

template <class Upstream>
struct pool_over {
  Upstream upstream;
  thrand::pool_resource resource{resource_ref{upstream}, 100'000};
};

struct arena {
  arena() { exec().stream().synchronize(); }
  thrand::uvector<char> buffer{64 * mib, exec()};
  thrand::arena_resource resource{buffer.data() + 1, buffer.size() - 1};
};

struct pool_over_arena {
  arena upstream;
  thrand::pool_resource resource{upstream.resource};
};

struct limited {
  thrand::limited_resource resource{thrand::default_resource(), 64 * mib};
};

// Blocks of many sizes and alignments are live at once. Returns how many keep their own pattern.
int intact_blocks(resource_ref resource, int blocks, unsigned char first_pattern) {
  const thrand::stream stream;
  const exec_policy policy{stream};
  const auto bytes = [](int i) { return 1 + std::size_t{37} * i * i; };
  const auto alignment = [](int i) { return std::size_t{1} << i % 14; };
  const auto pattern = [=](int i) { return static_cast<unsigned char>(first_pattern + i); };

  std::vector<unsigned char*> starts;
  for (int i = 0; i < blocks; ++i) {
    starts.push_back(
        static_cast<unsigned char*>(resource.allocate(stream, bytes(i), alignment(i))));
    CHECK(reinterpret_cast<std::uintptr_t>(starts[i]) % alignment(i) == 0);
    thrust::fill_n(policy, starts[i], bytes(i), pattern(i));
  }
  int intact = 0;
  for (int i = 0; i < blocks; ++i) {
    const thrand::uvector<unsigned char> copy(
        thrust::device_ptr<unsigned char>{starts[i]},
        thrust::device_ptr<unsigned char>{starts[i] + bytes(i)}, policy);
    resource.deallocate(stream, starts[i], bytes(i), alignment(i));
    intact += copy.to_host() == std::vector(bytes(i), pattern(i)) ? 1 : 0;
  }
  return intact;
}

void check_conformance(resource_ref resource) {
  const stream_ref stream = exec().stream();
  CHECK(intact_blocks(resource, 30, 0) == 30);

  CHECK(resource.allocate(stream, 0) == nullptr);
  resource.deallocate(stream, nullptr, 0);

  const auto ask = [&](std::size_t bytes, std::size_t alignment) {
    static_cast<void>(resource.allocate(stream, bytes, alignment));
  };
  CHECK_THROWS_WITH_AS(ask(~std::size_t{3}, 256), Contains("18446744073709551612 bytes"),
                       thrand::out_of_memory);
  CHECK_THROWS_WITH_AS(ask(8, 24), Contains("power of two"), std::invalid_argument);

  // For any stream.
  auto* const data = static_cast<int*>(resource.allocate_sync(400));
  CHECK(reinterpret_cast<std::uintptr_t>(data) % thrand::default_alignment == 0);
  thrust::fill_n(exec(), data, 100, 2);
  CHECK(thrust::reduce(exec(), data, data + 100) == 200);
  resource.deallocate_sync(data, 400);

  std::array<std::future<int>, 4> threads;
  for (int i = 0; i < 4; ++i) {
    threads[i] = std::async(std::launch::async, intact_blocks, resource, 20, 20 * i);
  }
  for (auto& thread : threads) CHECK(thread.get() == 20);
}

// A resource of some other library, which aligns to 8 whatever it is asked for.
struct careless {
  void* allocate(stream_ref stream, std::size_t bytes, std::size_t /*alignment*/) {
    return static_cast<char*>(upstream.allocate(stream, bytes + 8)) + 8;
  }
  void deallocate(stream_ref stream, void* address, std::size_t bytes, std::size_t /*alignment*/) {
    upstream.deallocate(stream, static_cast<char*>(address) - 8, bytes + 8);
  }
  thrand::statistics_resource upstream;
};

struct bounded_pool {
  thrand::statistics_resource counted;
  thrand::limited_resource upstream{counted, 8 * mib};
  thrand::pool_resource pool{upstream};
  exec_policy policy{exec().stream(), pool};
};

using bytes = thrand::uvector<char>;

}  // namespace

TEST_CASE_TEMPLATE("a resource conforms", Made, plain<thrand::device_resource>,
                   plain<thrand::pinned_resource>, plain<thrand::managed_resource>,
                   plain<thrand::async_resource>, plain<thrand::pool_resource>,
                   pool_over<thrand::device_resource>, pool_over<thrand::pinned_resource>,
                   pool_over<thrand::managed_resource>, pool_over<thrand::pool_resource>, arena,
                   pool_over_arena, plain<thrand::statistics_resource>, limited) {
  const Made made = Made();
  auto copy = made.resource;
  CHECK(copy == made.resource);
  CHECK(resource_ref{copy} == resource_ref{made.resource});
  CHECK(resource_ref{copy} != thrand::default_resource());
  copy.deallocate_async(made.resource.allocate_async(100, 512, {}), 100, 512, {});
  check_conformance(copy);
}

TEST_CASE("any copy of a resource keeps it alive, and one with no state needs none") {
  const auto make = [] {
    const thrand::pool_resource pool{thrand::pinned_resource{}};
    const thrand::limited_resource limited{pool, kib};
    return std::tuple{pool, limited, bytes(10, exec_policy{exec().stream(), limited})};
  };
  auto all = std::make_unique<decltype(make())>(make());
  auto& [pool, limited, v] = *all;
  CHECK(v.resource() == resource_ref{limited});
  v.resize(20);
  CHECK((limited.used() == 20 && limited.upstream() == resource_ref{pool}));
  v = bytes{exec()};
}

TEST_CASE_TEMPLATE("the host reads what a kernel wrote", Resource, thrand::pinned_resource,
                   thrand::managed_resource) {
  Resource resource;
  thrand::uvector<int> v(1000, exec_policy{exec().stream(), resource});
  thrust::fill(exec(), v.begin(), v.end(), 7);
  exec().stream().synchronize();
  CHECK(std::ranges::count(std::span<int>{v}, 7) == 1000);
}

TEST_CASE_FIXTURE(bounded_pool, "a pool merges freed blocks, in whatever order they come") {
  constexpr int blocks = 2048;
  std::vector<bytes> all;
  all.reserve(blocks);
  for (int i = 0; i < blocks; ++i) all.emplace_back(kib, policy);
  const char* const front = all.front().data();
  for (int i = 0; i < blocks; ++i) all[i * 731 % blocks] = bytes{policy};
  CHECK(bytes(blocks * kib, policy).data() == front);
  CHECK(counted.statistics().total_blocks == 1);
}

TEST_CASE_FIXTURE(bounded_pool,
                  "a pool can fill its upstream, and trades small chunks for a large") {
  {
    std::vector<bytes> all;
    all.reserve(8);
    for (int i = 0; i < 8; ++i) all.emplace_back(mib, policy);
    CHECK(counted.statistics().current_blocks > 1);
  }
  CHECK(bytes(8 * mib, policy).size() == 8 * mib);
}

TEST_CASE("a full pool finds its one hole that fits among many that nearly do") {
  const thrand::limited_resource upstream{thrand::default_resource(), 2 * mib};
  const thrand::pool_resource pool{upstream};
  const exec_policy policy{exec().stream(), pool};
  std::vector<bytes> all;
  all.reserve(2 * mib / (64 * kib));
  all.emplace_back(65 * kib, policy);
  while (all.size() < 31) all.emplace_back(64 * kib, policy);
  all.emplace_back(63 * kib, policy);
  const char* const hole = all.front().data();
  for (int i = 0; i < 30; i += 2) all[i] = bytes{policy};
  CHECK(bytes(65 * kib, policy).data() == hole);
}

TEST_CASE_FIXTURE(bounded_pool, "after a refusal a pool is as it was") {
  const bytes kept(3 * mib, policy);
  const char* const freed = bytes(kib, policy).data();
  const auto chunks = counted.leaks();
  CHECK_THROWS_WITH_AS(bytes(6 * mib, policy), Contains("a limit of 8388608"), std::bad_alloc);
  CHECK(counted.leaks() == chunks);
  CHECK(bytes(kib, policy).data() == freed);
}

TEST_CASE("a pool takes its first bytes at once, and gives all back") {
  const thrand::statistics_resource upstream;
  {
    const thrand::pool_resource pool{upstream, 5 * mib};
    CHECK((pool.capacity() == 5 * mib && upstream.statistics().current_bytes == 5 * mib));
    const exec_policy policy{exec().stream(), pool};
    const bytes kept(5 * mib, policy);
    CHECK(upstream.statistics().total_blocks == 1);
    static_cast<void>(bytes(kib, policy));
    exec().stream().synchronize();
    pool.trim();
    CHECK(pool.capacity() == 5 * mib);
  }
  CHECK(upstream.leaks().empty());
}

TEST_CASE("an arena goes from front to back until it is reset") {
  bytes buffer(1000, exec());
  const thrand::arena_resource resource{buffer.data(), buffer.size()};
  const auto take = [&](std::size_t n) { return resource.allocate(exec().stream(), n); };
  void* const first = take(10);
  resource.deallocate(exec().stream(), first, 10);
  CHECK(first == buffer.data());
  CHECK(take(300) == static_cast<void*>(buffer.data() + 256));
  CHECK_THROWS_WITH_AS(take(233), Contains("used 556 of its 1000"), thrand::out_of_memory);
  CHECK(take(232) == static_cast<void*>(buffer.data() + 768));
  resource.reset();
  CHECK(take(1000) == first);
  CHECK_THROWS_AS(thrand::arena_resource(nullptr, 1), std::invalid_argument);
}

TEST_CASE("statistics count what is live, the peak and the total, and no refusal") {
  const thrand::statistics_resource resource;
  const exec_policy policy{exec().stream(), resource};
  bytes kept(10, policy);
  static_cast<void>(bytes(100, policy));
  static_cast<void>(bytes(20, policy));
  CHECK_THROWS_AS(bytes(1ULL << 48, policy), std::bad_alloc);
  CHECK(resource.statistics() == thrand::memory_statistics{10, 110, 130, 1, 2, 3});
  CHECK((resource.leaks() == std::multimap<void*, std::size_t>{{kept.data(), 10}}));
}

TEST_CASE("a limit is exact, and counts no request that the upstream refuses") {
  const thrand::limited_resource inner{thrand::default_resource(), 100};
  const thrand::limited_resource outer{inner, 1000};
  const exec_policy policy{exec().stream(), outer};
  const bytes kept(60, policy);
  CHECK_THROWS_WITH_AS(bytes(41, policy), Contains("60 are in use, of a limit of 100"),
                       thrand::out_of_memory);
  CHECK(bytes(40, policy).size() == 40);
  CHECK((inner.used() == 60 && outer.used() == 60));
}

TEST_CASE("a new default resource serves new policies, and older ones keep theirs") {
  const thrand::statistics_resource counted;
  const exec_policy older;
  const resource_ref before = thrand::set_default_resource(counted);
  static_cast<void>(bytes(5, exec_policy{}));
  static_cast<void>(bytes(7, older));
  CHECK(thrand::set_default_resource(before) == resource_ref{counted});
  CHECK(before == resource_ref{thrand::default_pool()});
  CHECK(counted.statistics().total_bytes == 5);
}

TEST_CASE("memory that is not aligned as asked goes back, with an error") {
  careless resource;
  CHECK_THROWS_WITH_AS(bytes(5, exec_policy({}, resource)), Contains("does not align to 256"),
                       std::bad_alloc);
  CHECK(resource.upstream.leaks().empty());
}
