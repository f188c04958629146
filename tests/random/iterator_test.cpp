// The iterator as an ordinary one, in algorithms that know nothing of packets.
#include "support/support.hpp"

#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>

#include <algorithm>
#include <iterator>
#include <list>
#include <numeric>
#include <ranges>

namespace {

using dice = thrand::uniform_int<int>;
using iterator = thrand::random_iterator<dice>;

static_assert(std::random_access_iterator<iterator> && cuda::std::random_access_iterator<iterator>);
static_assert(std::is_trivially_copyable_v<iterator>);
static_assert(std::is_same_v<thrust::iterator_system<iterator>::type, thrust::any_system_tag>);

constexpr int n = 3000;

iterator rolls() { return make_random_iterator(thrand::key{5}, dice{1, 100000}); }

struct is_even {
  THRAND_HOST_DEVICE bool operator()(int x) const { return x % 2 == 0; }
};

struct read_far {
  iterator z;
  THRAND_HOST_DEVICE int operator()(int64 i) const { return z[i * 1'000'000'000'000]; }
};

}  // namespace

TEST_CASE("an iterator moves and compares by 64-bit positions") {
  constexpr int64 far = 1'000'000'000'000;
  const iterator z = rolls();
  iterator it = far + z;
  CHECK(it - z == far);
  CHECK(*it++ == z[far]);
  CHECK(*it-- == z[far + 1]);
  CHECK(it[-far] == *z);
  CHECK(*--it == z[far - 1]);
  CHECK((z < it && it > z && z <= z && it >= z && z != it && it - (far - 1) == z));
  CHECK(test::tabulated<int>(3, read_far{z}).to_host() == std::vector{*z, z[far], z[2 * far]});
}

TEST_CASE("standard algorithms and ranges read it") {
  const auto expected = test::by_packets(rolls(), n);
  CHECK(std::vector<int>(rolls(), rolls() + n) == expected);
  CHECK(std::ranges::equal(std::views::counted(rolls(), n) | std::views::reverse,
                           expected | std::views::reverse));
}

TEST_CASE("Thrust algorithms without a packet path read it") {
  const iterator z = rolls();
  auto expected = test::one_by_one(z, n);
  thrand::uvector<int> out(n, exec());

  CHECK(thrust::max_element(exec(), z, z + n) - z ==
        std::ranges::max_element(expected) - expected.begin());

  thrust::inclusive_scan(exec(), z, z + n, out.begin());
  std::vector<int> sums(n);
  std::partial_sum(expected.begin(), expected.end(), sums.begin());
  CHECK(out.to_host() == sums);

  const auto end = thrust::copy_if(exec(), z, z + n, out.begin(), is_even{});
  auto even = out.to_host();
  even.resize(end - out.begin());
  std::erase_if(expected, std::not_fn(is_even{}));
  CHECK(even == expected);
}

TEST_CASE("without a policy, the other iterators choose where the work runs") {
  const iterator z = rolls();
  const auto expected = test::one_by_one(z, n);

  const thrust::device_vector<int> on_device(z, z + n);
  CHECK(std::ranges::equal(thrust::host_vector<int>{on_device}, expected));

  thrand::uvector<int> v(n, thrand::exec_policy{});
  thrust::copy(z, z + n, v.begin());
  CHECK(v.to_host() == expected);

  std::vector<int> on_host(n);
  thrust::copy(z, z + n, on_host.begin());
  CHECK(on_host == expected);

  std::list<int> list;
  thrust::copy(z, z + n, std::back_inserter(list));
  CHECK(std::ranges::equal(list, expected));
}
