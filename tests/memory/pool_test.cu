// Pools against real streams. order_test.cpp tries many more orders.
#include "support/cuda/stall.hpp"
#include "support/foreign_stream.hpp"
#include "support/support.hpp"

#include <array>
#include <future>
#include <memory>
#include <thread>

namespace {

using test::foreign_stream;
using test::stall;
using thrand::exec_policy;
using thrand::stream_ref;
using words = thrand::uvector<unsigned>;

std::size_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
  return free;
}

// A pool that cannot grow, so that streams must take each other's blocks.
struct fixed_pool {
  explicit fixed_pool(std::size_t bytes)
      : upstream{thrand::default_resource(), bytes}, pool{upstream, bytes} {}

  words filled(stream_ref stream, std::size_t n, unsigned value) {
    words v(n, exec_policy{stream, pool});
    thrust::fill(exec_policy{stream}, v.begin(), v.end(), value);
    return v;
  }

  thrand::limited_resource upstream;
  thrand::pool_resource pool;
};

__global__ void check_and_write(cuda::std::span<const unsigned> old, unsigned old_pattern,
                                cuda::std::span<unsigned> fresh, unsigned pattern,
                                unsigned* wrong) {
  for (std::size_t i = threadIdx.x; i < fresh.size(); i += blockDim.x) fresh[i] = pattern;
  for (std::size_t i = threadIdx.x; i < old.size(); i += blockDim.x) {
    if (old[i] != old_pattern) atomicAdd(wrong, 1);
  }
}

// Replaces blocks at random, and returns how many words had changed while they were its own.
template <class Stream>
unsigned churn(thrand::resource_ref pool, unsigned thread, unsigned allocations) {
  const Stream stream;
  const exec_policy policy{stream, pool};
  thrand::scalar<unsigned> wrong{0, exec_policy{stream}};
  std::vector<std::pair<words, unsigned>> held;
  while (held.size() < 8) held.emplace_back(words{policy}, 0);
  auto random = thrand::draws(thrand::key{1}, thrand::bits<unsigned>{}, thread);

  for (unsigned made = 0; made < allocations;) {
    auto& [old, old_pattern] = held[random() % held.size()];
    words fresh{policy};
    try {
      fresh.resize(1 + random() % 4096);
      ++made;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it frees one all the same
    }
    const unsigned pattern = thread << 24 | made;
    check_and_write<<<1, 256, 0, policy.stream()>>>(old, old_pattern, fresh, pattern, wrong.data());
    old = std::move(fresh);
    old_pattern = pattern;
  }
  return wrong.get();
}

void churn_on_8_threads(thrand::resource_ref pool, unsigned allocations) {
  std::array<std::future<unsigned>, 8> threads;
  for (unsigned i = 0; i < 8; ++i) {
    const auto run = i % 2 == 0 ? churn<thrand::stream> : churn<foreign_stream>;
    threads[i] = std::async(std::launch::async, run, pool, i, allocations);
  }
  for (auto& thread : threads) CHECK(thread.get() == 0);
}

}  // namespace

TEST_CASE_TEMPLATE("a block freed on a stalled stream is not written early", Stream, thrand::stream,
                   foreign_stream) {
  fixed_pool fixed{2048};
  const Stream a, b, c;
  fixed.filled(a, 1, 0);  // loads the kernel
  std::vector<words> later;
  {
    const stall stalled{stream_ref{a}};
    fixed.filled(a, 512, 1);
    later.push_back(fixed.filled(b, 256, 2));
    later.push_back(fixed.filled(c, 256, 3));
    CHECK(stalled.holds());
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  CHECK(later[0].to_host() == std::vector(256, 2U));
  CHECK(later[1].to_host() == std::vector(256, 3U));
}

TEST_CASE_TEMPLATE("nor is one of a stream destroyed with work pending", Stream, thrand::stream,
                   foreign_stream) {
  fixed_pool fixed{1024};
  const thrand::stream gate;
  fixed.filled(gate, 1, 0);
  auto stalled = std::make_unique<stall>(gate);
  {
    const Stream first;
    thrand::fork(gate, first);
    fixed.filled(first, 256, 1);
  }
  const Stream second;
  const words later = fixed.filled(second, 256, 2);
  CHECK(stalled->holds());
  std::this_thread::sleep_for(std::chrono::milliseconds{20});
  stalled.reset();
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(later.to_host() == std::vector(256, 2U));
}

TEST_CASE("8 threads on 8 streams keep their patterns through a million allocations") {
  fixed_pool fixed{1 << 20};
  churn_on_8_threads(fixed.pool, test::goes_large() ? 125'000 : 500);
  CHECK(fixed.filled(exec().stream(), 1 << 18, 1).element(0) == 1);
}

TEST_CASE("they keep them on the default pool too") {
  churn_on_8_threads(thrand::default_pool(), test::goes_large() ? 20'000 : 500);
}

TEST_CASE("most of the GPU's memory passes from a stalled stream to another") {
  const std::size_t free = free_bytes();
  const thrand::stream first, second;
  const thrand::async_resource resource;
  {
    const stall stalled{first};
    static_cast<void>(thrand::uvector<char>(free / 5 * 3, exec_policy{first, resource}));
    CHECK_NOTHROW(thrand::uvector<char>(free / 5 * 3, exec_policy{second, resource}));
    CHECK(stalled.holds());
  }
  second.synchronize();
  resource.trim();
}

TEST_CASE("the default pool keeps freed memory until trim, and leaves the GPU's own pool alone") {
  constexpr std::size_t bytes = 1 << 30;
  static_cast<void>(thrand::uvector<char>(bytes, exec()));
  exec().stream().synchronize();
  const std::size_t before = free_bytes();
  thrand::default_pool().trim();
  CHECK(free_bytes() > before + bytes / 2);

  // This counts the whole process, so run the suite alone: tests of par_nosync use that pool.
  cudaMemPool_t pool = nullptr;
  REQUIRE(cudaDeviceGetDefaultMemPool(&pool, 0) == cudaSuccess);
  for (const auto attribute : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrReservedMemHigh}) {
    std::uint64_t value = 1;
    REQUIRE(cudaMemPoolGetAttribute(pool, attribute, &value) == cudaSuccess);
    CHECK(value == 0);
  }
}

TEST_CASE_TEMPLATE("the default pool gives a stalled stream's block to that stream alone", Stream,
                   thrand::stream, foreign_stream) {
  const Stream a, b;
  const auto address_on = [](stream_ref stream) { return words(1000, exec_policy{stream}).data(); };
  address_on(stream_ref{a});  // A size is cached from its second free on.
  const stall stalled{stream_ref{a}};
  const unsigned* const first = address_on(a);
  CHECK(address_on(b) != first);
  CHECK(address_on(a) == first);
  stream_ref{b}.synchronize();
  CHECK(stalled.holds());
}

TEST_CASE("each thread's default stream has its own blocks of the default pool") {
  const auto address = [] { return words(1000, exec_policy{cudaStreamPerThread}).data(); };
  address();
  const stall stalled{cudaStreamPerThread};
  const unsigned* const first = address();
  CHECK(std::async(std::launch::async, address).get() != first);
  CHECK(address() == first);
}

TEST_CASE_TEMPLATE("one trim after a wait empties the default pool's cache", Stream, thrand::stream,
                   foreign_stream) {
  constexpr std::size_t bytes = 16 << 20;
  const Stream stream;
  for (int round = 0; round < 20; ++round) {
    {
      std::vector<thrand::uvector<char>> vectors;
      while (vectors.size() < 4) {
        char* const data = vectors.emplace_back(bytes, exec_policy{stream}).data();
        REQUIRE(cudaMemsetAsync(data, 0, bytes, stream_ref{stream}) == cudaSuccess);
      }
    }
    stream_ref{stream}.synchronize();
    const std::size_t before = free_bytes();
    thrand::default_pool().trim();
    CHECK(free_bytes() >= before + 2 * bytes);
  }
}

TEST_CASE("the default pool's cache gives way when the GPU is full") {
  constexpr std::size_t bytes = 16 << 20;
  const thrand::stream first, second;
  static_cast<void>(thrand::uvector<char>(bytes, exec_policy{first}));
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  thrand::default_pool().trim();
  std::vector<thrand::uvector<char>> cached, ballast;
  while (cached.size() < 4) cached.emplace_back(bytes, exec_policy{first});
  for (std::size_t size = std::size_t{1} << 36; size >= 2 * bytes;) {
    try {
      ballast.emplace_back(size, exec_policy{second});
    } catch (const std::bad_alloc&) {
      size /= 2;
    }
  }
  {
    const stall stalled{first};
    cached.clear();
    CHECK_NOTHROW(thrand::uvector<char>(2 * bytes, exec_policy{second}));
    CHECK(stalled.holds());
    CHECK(cudaStreamQuery(second) == cudaErrorNotReady);
  }
  ballast.clear();
  second.synchronize();
  thrand::default_pool().trim();
}

namespace {

int gpu_count() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

struct device_recorder {
  int freed_on = -1;

  void* allocate(thrand::stream_ref stream, std::size_t bytes, std::size_t alignment) {
    return upstream.allocate(stream, bytes, alignment);
  }
  void deallocate(thrand::stream_ref stream, void* data, std::size_t bytes, std::size_t alignment) {
    cudaGetDevice(&freed_on);
    upstream.deallocate(stream, data, bytes, alignment);
  }

  thrand::resource_ref upstream = thrand::default_resource();
};

}  // namespace

TEST_CASE("a vector is freed on its own GPU while another is current" *
          doctest::skip(gpu_count() < 2)) {
  device_recorder resource;
  {
    const thrand::uvector<int> v(10, thrand::exec_policy{{}, resource});
    REQUIRE(cudaSetDevice(1) == cudaSuccess);
  }
  CHECK(resource.freed_on == 0);
  CHECK(thrand::detail::current_device() == 1);
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
}
