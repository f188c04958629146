// uvector, scalar, and thrust::device_vector on a thrand allocator.
#include "support/recorder.hpp"

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <ranges>
#include <span>
#include <type_traits>

namespace {

using doctest::Contains;
using test::recorded;
using test::recorder;
using thrand::exec_policy;
using vector = thrand::uvector<int>;

static_assert(!std::is_copy_constructible_v<vector> &&
              std::is_nothrow_move_constructible_v<vector>);
static_assert(!std::is_constructible_v<vector, int>, "a vector needs a policy");
static_assert(
    std::is_same_v<thrust::iterator_system<vector::iterator>::type, thrust::device_system_tag>);

// What would dangle does not compile.
static_assert(!std::is_convertible_v<vector, std::span<const int>> &&
              !std::is_convertible_v<vector, cuda::std::span<int>> &&
              !std::is_convertible_v<const vector&, std::span<int>>);

struct alignas(512) page {
  char bytes[512];
};

std::vector<int> count_to(int n) {
  std::vector<int> values(n);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

using thrust_vector = thrust::device_vector<int, thrand::allocator<int>>;
static_assert(!std::is_default_constructible_v<thrand::allocator<int>>);

}  // namespace

TEST_CASE_FIXTURE(recorded, "a vector allocates once and frees, on its policy's stream") {
  {
    const vector v(100, policy);
    CHECK(v.cend() - v.cbegin() == 100);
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
  constexpr std::size_t most = ~std::size_t{0};
  CHECK_THROWS_WITH_AS(vector(most / 4, exec()), Contains("overflows"), std::bad_alloc);
  CHECK_THROWS_WITH_AS(vector(1ULL << 48, exec()), Contains("out of memory"), std::bad_alloc);
  CHECK(test::filled(3, 7).to_host() == std::vector{7, 7, 7});
}

TEST_CASE_FIXTURE(recorded, "growing and shrinking keep the elements, stream and resource") {
  vector v(count_to(1001), policy);
  const auto has = [&](std::size_t size, std::size_t capacity) {
    return v.size() == size && v.capacity() == capacity && v.stream() == stream &&
           resource.live.size() == 1 && resource.live.at(v.data()).bytes == 4 * capacity;
  };
  v.reserve(2000);
  CHECK(has(1001, 2000));
  const int* const data = v.data();
  v.reserve(5);
  v.resize(2000);
  v.resize(777);
  CHECK((has(777, 2000) && v.data() == data));
  v.resize(3000);
  CHECK(has(3000, 3000));
  v.resize(777);
  v.shrink_to_fit();
  CHECK(has(777, 777));
  CHECK(v.to_host() == count_to(777));

  v.clear();
  v.shrink_to_fit();
  CHECK(resource.live.empty());
  v.resize(3);
  CHECK(has(3, 3));
}

TEST_CASE("after a failed allocation a container is as it was") {
  const thrand::limited_resource resource{thrand::default_resource(), 500};
  const exec_policy policy{exec().stream(), resource};
  {
    vector v(count_to(100), policy);
    v.resize(90);
    const int* const data = v.data();
    CHECK_THROWS_AS(v.resize(101), std::bad_alloc);
    CHECK_THROWS_AS(v.reserve(~std::size_t{0}), std::bad_alloc);
    CHECK_THROWS_AS(v.shrink_to_fit(), std::bad_alloc);
    CHECK_THROWS_AS(vector(v, policy), std::bad_alloc);
    CHECK((v.data() == data && v.capacity() == 100 && v.to_host() == count_to(90)));
  }
  thrust_vector v(100, 7, policy);
  CHECK_THROWS_AS(v.resize(101), std::bad_alloc);
  CHECK(vector(v, exec()).to_host() == std::vector(100, 7));
  CHECK(resource.used() == 400);
}

TEST_CASE("a vector is made from a range, wherever that lives") {
  const std::vector<int> values = count_to(300'001);
  CHECK(vector(values, exec()).to_host() == values);
  CHECK(vector(values.data(), values.data() + 5, exec()).to_host() == count_to(5));
  CHECK(vector(std::list{0, 1, 2}, exec()).to_host() == count_to(3));
  CHECK(vector(std::vector{0.5, 1.5}, exec()).to_host() == count_to(2));
  CHECK(vector(std::views::iota(std::size_t{0}, std::size_t{3}), exec()).to_host() == count_to(3));
  CHECK(vector({5}, exec()).to_host() == std::vector{5});
  CHECK(vector(std::vector<int>{}, exec()).empty());
  CHECK(thrand::uvector<bool>(std::vector{true, false}, exec()).to_host() ==
        std::vector{true, false});

  const vector on_device(values, exec());
  const std::vector<int> tail(values.begin() + 3, values.end());
  CHECK(vector(on_device.begin() + 3, on_device.end(), exec()).to_host() == tail);
  CHECK(vector(std::span<const int>{on_device}, exec()).to_host() == values);
  CHECK(thrand::uvector<double>(on_device, exec()).element(300'000) == 300'000);

  const auto z = make_random_iterator(thrand::key{1}, thrand::bits<int>{}) + 3;
  CHECK(vector(z, z + 1000, exec()).to_host() == test::one_by_one(z, 1000));
  CHECK_THROWS_WITH_AS(vector(z + 1, z, exec()), Contains("ends before"), std::invalid_argument);
}

TEST_CASE_FIXTURE(recorded, "a copy has its own memory, stream and resource") {
  vector original(count_to(100), exec());
  const vector copy(original, policy);
  original.set_element(0, -1);
  CHECK((copy.stream() == stream && resource.live.size() == 1));
  CHECK(copy.to_host() == count_to(100));
}

TEST_CASE("a vector is freed on the stream that it was moved to") {
  const thrand::stream next;
  recorder resource;
  {
    vector v(count_to(100), exec_policy{exec().stream(), resource});
    v.set_stream(next);
    resource.live.at(v.data()).stream = next;
    CHECK((v.stream() == next && v.to_host() == count_to(100)));
  }
  CHECK(resource.live.empty());
}

TEST_CASE("elements are read and written one at a time, within bounds") {
  vector v(count_to(3), exec());
  v.set_element(1, 42);
  CHECK((v.element(1) == 42 && v.element(2) == 2));
  CHECK_THROWS_WITH_AS(static_cast<void>(v.element(3)), Contains("no element 3 among 3"),
                       std::out_of_range);
  CHECK_THROWS_AS(v.set_element(3, 0), std::out_of_range);
  CHECK(v.to_host() == std::vector{0, 42, 2});
}

TEST_CASE_FIXTURE(recorded, "a scalar holds one value on the device") {
  thrand::scalar<double> first{1.5, exec()};
  const thrand::scalar<double> copy{first, policy};
  first.set(2.5);
  CHECK((first.get() == 2.5 && copy.get() == 1.5));
  CHECK((copy.stream() == stream && resource.live.size() == 1));
}

TEST_CASE_FIXTURE(recorded, "a device_vector lives on its allocator's stream and resource") {
  {
    thrust_vector v(100, policy);
    CHECK((resource.live.at(v.data().get()) == recorder::request{400, 256, stream}));
    CHECK(v[99] == 0);
    v.resize(1000, 7);
    v.push_back(8);
    v.erase(v.begin());
    CHECK(thrust::reduce(policy, v.begin(), v.end()) == 900 * 7 + 8);

    v = count_to(5000);
    const thrust_vector copy = v;
    thrust_vector moved(0, exec());
    moved = std::move(v);
    moved.resize(10);
    moved.shrink_to_fit();
    CHECK(moved.get_allocator() == thrand::allocator<int>{policy});
    CHECK(resource.live.size() == 2);
    CHECK(std::ranges::equal(thrust::host_vector<int>{copy}, count_to(5000)));
    CHECK(std::ranges::equal(thrust::host_vector<int>{moved}, count_to(10)));
  }
  CHECK(resource.live.empty());
}
