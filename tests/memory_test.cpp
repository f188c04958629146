// Streams, resources and uvector, as far as they are alike on every back end.
#include "support.hpp"

#include <thrust/partition.h>

#include <algorithm>
#include <map>
#include <span>
#include <type_traits>

namespace {

using thrand::exec_policy;
using thrand::stream_ref;
using vector = thrand::uvector<int>;

static_assert(!std::is_copy_constructible_v<vector> &&
              std::is_nothrow_move_constructible_v<vector>);
static_assert(!std::is_constructible_v<vector, int>, "a vector needs a policy");
static_assert(
    std::is_same_v<thrust::iterator_system<vector::iterator>::type, thrust::device_system_tag>);

// What would dangle does not compile.
static_assert(std::is_constructible_v<exec_policy, thrand::stream&> &&
              !std::is_constructible_v<exec_policy, thrand::stream>);
static_assert(std::is_constructible_v<exec_policy, stream_ref, thrand::async_resource&> &&
              !std::is_constructible_v<exec_policy, stream_ref, thrand::async_resource>);
static_assert(!std::is_convertible_v<vector, std::span<const int>> &&
              !std::is_convertible_v<vector, cuda::std::span<int>> &&
              !std::is_convertible_v<const vector&, std::span<int>>);

// A resource in the older spelling, which checks that each block comes back as it went out.
struct recorder {
  struct request {
    std::size_t bytes, alignment;
    stream_ref stream;
    bool operator==(const request&) const = default;
  };

  std::map<void*, request> live;
  std::vector<request> requests;

  void* allocate_async(std::size_t bytes, std::size_t alignment, stream_ref stream) {
    void* const address = thrand::default_resource().allocate(stream, bytes, alignment);
    requests.push_back(live[address] = {bytes, alignment, stream});
    return address;
  }

  void deallocate_async(void* address, std::size_t bytes, std::size_t alignment,
                        stream_ref stream) {
    CHECK((live.extract(address).mapped() == request{bytes, alignment, stream}));
    thrand::default_resource().deallocate(stream, address, bytes, alignment);
  }
};

struct recorded {
  thrand::stream stream;
  recorder resource;
  exec_policy policy{stream, resource};
};

struct is_negative {
  THRAND_HOST_DEVICE bool operator()(int x) const { return x < 0; }
};

struct alignas(512) page {
  char bytes[512];
};

}  // namespace

TEST_CASE_FIXTURE(recorded, "a vector allocates once and frees, on its policy's stream") {
  {
    const vector v(100, policy);
    CHECK(v.end() - v.begin() == 100);
    CHECK((resource.live.at(const_cast<int*>(v.data())) == recorder::request{400, 256, stream}));
  }
  CHECK(resource.live.empty());
}

TEST_CASE_FIXTURE(recorded, "an empty vector allocates nothing") {
  const vector v(0, policy);
  CHECK((v.empty() && v.begin() == v.end() && v.to_host().empty()));
  CHECK(resource.requests.empty());
}

TEST_CASE_FIXTURE(recorded, "a move keeps the memory, the stream and the resource") {
  vector first(10, policy);
  const int* const data = first.data();
  vector second{std::move(first)};
  {
    vector third(5, exec());
    third = std::move(second);
    CHECK((third.data() == data && third.size() == 10));
    CHECK((third.stream() == stream.get() && third.resource() == policy.resource()));
    CHECK(second.empty());  // NOLINT(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  }
  CHECK(resource.live.empty());
}

TEST_CASE("a vector converts to spans") {
  vector v(7, exec());
  const std::span<int> standard = v;
  const cuda::std::span<const int> constant = std::as_const(v);
  const cuda::std::span<int> direct{v};
  CHECK((standard.data() == v.data() && constant.data() == v.data() && direct.data() == v.data()));
  CHECK((standard.size() == 7 && constant.size() == 7 && direct.size() == 7));
}

TEST_CASE("elements aligned to 512 bytes are") {
  std::vector<thrand::uvector<page>> pages;
  std::vector<thrand::uvector<char>> spacers;
  for (int i = 1; i < 20; ++i) {
    spacers.emplace_back(i, exec());
    CHECK(reinterpret_cast<std::uintptr_t>(pages.emplace_back(i, exec()).data()) % 512 == 0);
  }
}

TEST_CASE("a size that overflows or does not fit throws bad_alloc, and the pool goes on") {
  using doctest::Contains;
  constexpr std::size_t most = ~std::size_t{0};
  CHECK_THROWS_WITH_AS(vector(most / 4, exec()), Contains("overflows"), std::bad_alloc);
  CHECK_THROWS_WITH_AS(static_cast<void>(thrand::default_resource().allocate({}, most - 3)),
                       Contains("18446744073709551612 bytes"), std::bad_alloc);
  CHECK_THROWS_WITH_AS(vector(1ULL << 48, exec()), Contains("out of memory"), std::bad_alloc);
  CHECK_THROWS_WITH_AS(static_cast<void>(thrand::default_resource().allocate({}, 8, 24)),
                       Contains("power of two"), std::invalid_argument);
  CHECK(test::filled(3, 7).to_host() == std::vector{7, 7, 7});
}

TEST_CASE("memory from allocate_sync serves any stream") {
  thrand::async_resource pool;
  auto* const data = static_cast<int*>(pool.allocate_sync(400));
  thrust::fill_n(exec(), data, 100, 2);
  CHECK(thrust::reduce(exec(), data, data + 100) == 200);
  pool.deallocate_sync(data, 400);
}

TEST_CASE("references are equal if their resources are") {
  thrand::async_resource pool;
  CHECK(thrand::default_resource() == exec_policy{}.resource());
  CHECK(thrand::resource_ref{pool} == thrand::resource_ref{pool});
  CHECK(thrand::resource_ref{pool} != thrand::default_resource());
}

TEST_CASE_FIXTURE(recorded, "a fused call takes under 1 MiB, all from the policy's resource") {
  const auto z = make_random_iterator(thrand::key{}, thrand::bits<std::uint8_t>{});
  vector out(100'000, policy);
  resource.requests.clear();
  thrust::copy_n(policy, z, out.size(), out.begin());
  CHECK(resource.requests.empty());

  CHECK(thrust::reduce(policy, z, z + (1 << 30), 0.0) > 1e11);
  // One thread needs none.
  CHECK(resource.requests.size() ==
        (thrand::backend_name().find("one thread") == std::string::npos ? 1 : 0));
  for (const auto& request : resource.requests) CHECK(request.bytes < 1 << 20);
  CHECK(resource.live.size() == 1);
}

TEST_CASE_FIXTURE(recorded, "Thrust's own algorithms take scratch memory from the resource too") {
  const auto z = make_random_iterator(thrand::key{}, thrand::bits<int>{});
  vector v(300'000, policy);
  thrust::copy_n(policy, z, v.size(), v.begin());
  thrust::stable_partition(policy, v.begin(), v.end(), is_negative{});
  CHECK(std::ranges::is_partitioned(v.to_host(), is_negative{}));
  CHECK(resource.requests.size() > 1);
  CHECK(resource.live.size() == 1);
}
