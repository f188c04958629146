// Work goes to the policy's stream, and a call waits only if it must.
#include "support/cuda/blocking_stream.hpp"
#include "support/cuda/stall.hpp"
#include "support/support.hpp"

#include <thrust/device_vector.h>
#include <thrust/scan.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <numeric>
#include <optional>
#include <thread>

namespace {

using namespace std::chrono_literals;
using test::stall;
using thrust_vector = thrust::device_vector<int, thrand::allocator<int>>;

auto normals() { return make_random_iterator(thrand::key{1}, thrand::normal<float>{}); }

constexpr int n = 100'000;

// Counts itself in, and then waits a while for the rest. Only kernels that overlap all meet.
struct meet {
  int* arrived;
  int* met;
  long long patience;  // in cycles

  __device__ void operator()(int /*index*/) const {
    atomicAdd(arrived, 1);
    const long long start = clock64();
    while (atomicAdd(arrived, 0) < 4 && clock64() - start < patience) {
    }
    if (atomicAdd(arrived, 0) == 4) atomicAdd(met, 1);
  }
};

// How many of four such kernels meet, each between making and dropping a vector.
int meetings(const thrand::stream_pool& streams, thrand::resource_ref resource,
             long long patience) {
  auto counts = test::filled(2, 0);
  thrand::fork(exec().stream(), streams);
  for (int i = 0; i < 4; ++i) {
    const thrand::exec_policy policy{streams[i], resource};
    thrand::uvector<int> v(n, policy);
    thrust::for_each_n(policy, v.begin(), 1, meet{counts.data(), counts.data() + 1, patience});
  }
  thrand::join(exec().stream(), streams);
  return counts.element(1);
}

}  // namespace

TEST_CASE(
    "vectors, fills, scans and reductions into a scalar return while their stream is stalled") {
  const thrand::stream stream;
  const thrand::exec_policy policy{stream};
  CHECK(test::returns_at_once(stream, [&] {
    thrand::uvector<float> v(n, policy);
    thrust::copy_n(policy, normals(), n, v.begin());
    thrust::transform(thrust::cuda::par_nosync.on(stream), normals(), normals() + n, v.begin(),
                      test::square{});
    thrand::device_generator generator{1, policy};
    thrand::fill_2d(policy, generator.key(), thrand::normal<float>{}, v.data(), 10, 10, 11);
    generator.advance(policy);
    generator.reseed(policy, 2);
    thrust::inclusive_scan(policy, v.begin(), v.end(), v.begin());
    thrand::scalar<float> sum{0, policy};
    thrand::reduce_into(policy, normals(), normals() + n, sum);
  }));
}

TEST_CASE("containers are made, changed and dropped while their stream is stalled") {
  const thrand::stream stream, other;
  const thrand::pinned_resource pinned;
  const thrand::pool_resource pool, pinned_pool{pinned};
  const std::vector<int> host(4'000'000);
  const auto returns_at_once = [&](thrand::resource_ref resource) {
    const thrand::exec_policy policy{stream, resource};
    return test::returns_at_once(stream, [&] {
      thrand::uvector<int> v(host, policy);
      v.resize(5'000'000);
      v.resize(n);
      v.shrink_to_fit();
      v.set_element(0, 1);
      thrand::uvector<int> copy(v, thrand::exec_policy{other, resource});
      copy.set_stream(stream);
      thrust_vector theirs(n, 1, policy);
      theirs.clear();
      theirs.resize(n);
    });
  };
  CHECK(returns_at_once(thrand::default_resource()));
  CHECK(returns_at_once(pool));
  CHECK(returns_at_once(pinned_pool));
}

TEST_CASE("a host range has been read when the vector is made, even if it is pinned or large") {
  const thrand::pinned_resource pinned;
  thrand::uvector<int> source(n, thrand::exec_policy{{}, pinned});
  std::fill_n(source.data(), n, 1);
  std::optional<thrand::uvector<int>> v;
  {
    const stall stalled{exec().stream()};
    v.emplace(source.data(), source.data() + n, exec());
    std::fill_n(source.data(), n, 2);
    CHECK(stalled.holds());
  }
  CHECK((v->to_host() == std::vector(n, 1)));
  std::vector<int> ramp(n);
  std::iota(ramp.begin(), ramp.end(), 0);
  CHECK((thrand::uvector<int>(ramp, thrand::exec_policy{{}, pinned}).to_host() == ramp));

  // Past the 64 MiB that can be under way, it waits.
  std::vector<int> large(20'000'000);
  std::iota(large.begin(), large.end(), 0);
  const stall stalled{exec().stream(), 500ms};
  CHECK((thrand::uvector<int>(large, exec()).to_host() == large));
}

TEST_CASE("fork, join, a copy and a change of stream each order streams, and not the host") {
  const thrand::stream first, second;
  const auto orders = [&](const auto& work) {
    work();
    const stall stalled{first};
    work();
    const thrand::event after{second};
    std::this_thread::sleep_for(20ms);
    return !after.ready() && stalled.holds();
  };
  const auto on_first = [&] { return thrand::uvector<int>(1, thrand::exec_policy{first}); };
  CHECK_FALSE(orders([] {}));
  CHECK(orders([&] { thrand::fork(first, second); }));
  CHECK(orders([&] { thrand::join(second, exec().stream(), first); }));
  CHECK(orders([&] { on_first().set_stream(second); }));
  CHECK(orders([&] { thrand::uvector<int>(on_first(), thrand::exec_policy{second}); }));
}

TEST_CASE("a device_vector on a blocking stream holds up no other") {
  const test::blocking_stream first, second;
  const auto make = [&] { return thrust_vector(n, 1, thrand::exec_policy{first}); };
  make();
  const stall stalled{first.get()};
  make();
  thrand::event{second}.synchronize();
  CHECK(stalled.holds());
}

TEST_CASE("a device_vector that outgrows its memory waits for its stream, and keeps its elements") {
  const thrand::stream stream;
  const thrand::exec_policy policy{stream};
  thrust_vector v(n, 1, policy);
  thrust::fill(policy, v.begin(), v.end(), 2);
  const stall stalled{stream, 100ms};
  thrust::fill(policy, v.begin(), v.end(), 3);
  v.resize(std::size_t{2} * n);
  CHECK_FALSE(stalled.holds());
  CHECK(thrust::reduce(policy, v.begin(), v.end()) == 3 * n);
}

TEST_CASE("kernels on four streams overlap, though each has a short-lived vector") {
  const thrand::pool_resource pool;
  CHECK(meetings(thrand::stream_pool{1}, pool, 1'000'000) == 1);
  CHECK(meetings(thrand::stream_pool{4}, pool, 5'000'000'000) == 4);
  CHECK(meetings(thrand::stream_pool{4}, thrand::default_resource(), 5'000'000'000) == 4);
}

TEST_CASE("a reduction waits for no other stream") {
  const auto sum = [] { return thrust::reduce(exec(), normals(), normals() + n); };
  const float expected = sum();
  const thrand::stream other;
  const stall on_other{other};
  CHECK(sum() == expected);
  CHECK(on_other.holds());
}

TEST_CASE("a non-blocking stream does not wait for the default stream, nor when it is destroyed") {
  std::optional<thrand::stream> stream{std::in_place, thrand::non_blocking};
  {
    const stall on_default{cudaStreamLegacy};
    stream->synchronize();
    CHECK(on_default.holds());
  }
  const thrand::stream first;
  const stall on_first{first};
  thrand::fork(first, *stream);
  stream.reset();
  CHECK(on_first.holds());
}

TEST_CASE("a fill under Thrust's blocking policy does wait") {
  thrand::uvector<float> v(n, exec());
  const auto fill = [&] {
    thrust::copy_n(thrust::cuda::par.on(exec().stream()), normals(), n, v.begin());
  };
  fill();
  const stall stalled{exec().stream(), 100ms};
  fill();
  CHECK_FALSE(stalled.holds());
}

TEST_CASE("a reduction returns scratch to a policy's allocator only when the kernels are done") {
  struct allocator {
    using value_type = char;
    thrand::uvector<char> memory{1 << 20, exec()};
    cudaError_t stream_at_return = cudaErrorUnknown;

    char* allocate(std::size_t /*bytes*/) { return memory.data(); }
    void deallocate(char* /*data*/, std::size_t /*bytes*/) {
      stream_at_return = cudaStreamQuery(exec().stream());
    }
  } scratch;
  thrust::reduce(thrust::cuda::par(scratch).on(exec().stream()), normals(), normals() + (1 << 28));
  CHECK(scratch.stream_at_return == cudaSuccess);
}

TEST_CASE("threads reduce on their own streams at once") {
  const auto sums = [](int seed, const auto& policy) {
    std::vector<float> results;
    const auto z = make_random_iterator(thrand::key{seed}, thrand::normal<float>{});
    for (int size = 1; size < n; size += size / 16 + 1) {
      results.push_back(thrust::reduce(policy, z, z + size));
    }
    return results;
  };
  std::vector<std::future<std::vector<float>>> threads;
  threads.reserve(8);
  for (int seed = 0; seed < 8; ++seed) {
    threads.push_back(std::async(std::launch::async, [=] {
      const thrand::stream stream;
      return sums(seed, thrand::exec_policy{stream});
    }));
  }
  for (int seed = 0; seed < 8; ++seed) CHECK(threads[seed].get() == sums(seed, thrust::host));
}
