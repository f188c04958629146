// Streams, events and policies, as far as they are alike on every back end.
#include "support/recorder.hpp"

#include <thrust/partition.h>

#include <algorithm>
#include <set>
#include <type_traits>

namespace {

using test::recorded;
using thrand::exec_policy;
using thrand::stream_ref;
using vector = thrand::uvector<int>;

// What would dangle does not compile.
static_assert(std::is_constructible_v<exec_policy, thrand::stream&> &&
              !std::is_constructible_v<exec_policy, thrand::stream>);
static_assert(std::is_constructible_v<exec_policy, stream_ref, thrand::async_resource&> &&
              !std::is_constructible_v<exec_policy, stream_ref, thrand::async_resource>);
template <class Pool>
concept hands_out = requires(Pool&& pool) { std::forward<Pool>(pool)[0]; };
static_assert(hands_out<thrand::stream_pool&> && !hands_out<thrand::stream_pool>);

struct is_negative {
  THRAND_HOST_DEVICE bool operator()(int x) const { return x < 0; }
};

}  // namespace

TEST_CASE("a moved stream keeps its handle") {
  thrand::stream first;
  const stream_ref handle = first;
  thrand::stream second;
  second = std::move(first);
  CHECK((second == handle && second != stream_ref{}));
}

TEST_CASE("a stream pool hands out its streams in turn") {
  const thrand::stream_pool pool{3};
  CHECK(std::set{pool[0].get(), pool[1].get(), pool[2].get()}.size() == 3);
  for (std::size_t i = 0; i < 7; ++i) CHECK(pool.next() == pool[i % 3]);
  CHECK(pool[7] == pool[1]);
  CHECK_THROWS_WITH_AS(thrand::stream_pool{0}, doctest::Contains("1 to 4096"),
                       std::invalid_argument);
  CHECK_THROWS_AS(thrand::stream_pool(4097), std::invalid_argument);
}

TEST_CASE("work forks to a pool of streams and joins again") {
  const thrand::stream_pool pool{4};
  const auto z = make_random_iterator(thrand::key{1}, thrand::bits<int>{});
  constexpr int64 part = 250'000;
  vector v(4 * part, exec());
  thrand::fork(exec().stream(), pool);
  for (int i = 0; i < 4; ++i) {
    thrust::copy_n(exec_policy{pool[i]}, z + i * part, part, v.begin() + i * part);
  }
  thrand::join(exec().stream(), pool);
  const thrand::event done{exec().stream()};
  done.synchronize();
  // Pointers are not ordered with the vector's stream, so only the event stands before this copy.
  const thrand::stream other;
  const int* const first = v.data();
  CHECK(vector(first, first + 4 * part, exec_policy{other}).to_host() ==
        test::one_by_one(z, 4 * part));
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
  vector v(z, z + 300'000, policy);
  thrust::stable_partition(policy, v.begin(), v.end(), is_negative{});
  CHECK(std::ranges::is_partitioned(v.to_host(), is_negative{}));
  CHECK(resource.requests.size() > 1);
  CHECK(resource.live.size() == 1);
}

TEST_CASE("any device that is counted can be chosen, and no other") {
  for (int device = thrand::device_count() - 1; device >= 0; --device) {
    CHECK_NOTHROW(thrand::set_device(device));
  }
  CHECK_THROWS(thrand::set_device(thrand::device_count()));
  CHECK_THROWS(thrand::set_device(-1));
}
