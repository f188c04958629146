// Work goes to the policy's stream, and a call waits only if it must.
#include "../support.hpp"

#include <thrust/scan.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace {

using namespace std::chrono_literals;

// Holds up a stream until it is released, or gives up so that a failing test ends.
class stall {
 public:
  explicit stall(cudaStream_t stream, std::chrono::milliseconds patience = 20s)
      : stream_{stream}, patience_{patience} {
    const auto hold = [](void* self) {
      auto& that = *static_cast<stall*>(self);
      that.release_.get_future().wait_for(that.patience_);
      that.over_ = true;
    };
    REQUIRE(cudaLaunchHostFunc(stream, hold, this) == cudaSuccess);
  }

  ~stall() {
    release_.set_value();
    cudaStreamSynchronize(stream_);
  }

  [[nodiscard]] bool holds() const { return !over_; }

 private:
  cudaStream_t stream_;
  std::chrono::milliseconds patience_;
  std::promise<void> release_;
  std::atomic<bool> over_ = false;
};

auto normals() { return make_random_iterator(thrand::key{1}, thrand::normal<float>{}); }

constexpr int n = 100'000;

// The number of operations that `enqueue` gives to the stream.
template <class Enqueue>
std::size_t operations(Enqueue enqueue) {
  REQUIRE(cudaStreamBeginCapture(exec().stream(), cudaStreamCaptureModeGlobal) == cudaSuccess);
  enqueue();
  cudaGraph_t graph = nullptr;
  REQUIRE(cudaStreamEndCapture(exec().stream(), &graph) == cudaSuccess);
  std::size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphDestroy(graph);
  return nodes;
}

}  // namespace

TEST_CASE("vectors, fills and scans return while their stream is stalled") {
  const thrand::stream stream;
  const thrand::exec_policy policy{stream};
  const auto work = [&] {
    thrand::uvector<float> v(n, policy);
    thrust::copy_n(policy, normals(), n, v.begin());
    thrust::transform(thrust::cuda::par_nosync.on(stream), normals(), normals() + n, v.begin(),
                      test::square{});
    thrand::fill_2d(policy, thrand::key{}, thrand::normal<float>{}, v.data(), 10, 10, 11);
    thrust::inclusive_scan(policy, v.begin(), v.end(), v.begin());
  };
  work();  // CUDA may wait when it first loads a kernel.
  const stall stalled{stream};
  work();
  CHECK(stalled.holds());
}

TEST_CASE("a reduction waits for no other stream") {
  const auto sum = [] { return thrust::reduce(exec(), normals(), normals() + n); };
  const float expected = sum();
  const thrand::stream other;
  const stall on_other{other};
  CHECK(sum() == expected);
  CHECK(on_other.holds());
}

TEST_CASE("a stream does not wait for the default stream, nor when it is destroyed") {
  std::optional<thrand::stream> stream{std::in_place};
  {
    const stall on_default{cudaStreamLegacy};
    stream->synchronize();
    CHECK(on_default.holds());
  }
  const thrand::stream first;
  const stall on_first{first};
  cudaEvent_t event = nullptr;
  REQUIRE(cudaEventCreate(&event) == cudaSuccess);
  REQUIRE(cudaEventRecord(event, first) == cudaSuccess);
  REQUIRE(cudaStreamWaitEvent(*stream, event) == cudaSuccess);
  stream.reset();
  CHECK(on_first.holds());
  cudaEventDestroy(event);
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

TEST_CASE("a fused transform is one kernel on the policy's stream, and an empty one is none") {
  thrand::uvector<float> v(n, exec());
  const auto z = normals();
  CHECK(operations([&] { thrust::transform(exec(), z, z + n, v.begin(), test::square{}); }) == 1);
  CHECK(operations([&] {
          thrust::transform(exec(), z, z, v.begin(), test::square{});
          thrust::reduce(exec(), z, z);
          thrand::fill_2d(exec(), thrand::key{}, thrand::normal<float>{}, v.data(), 0, 5, 5);
          const thrand::uvector<float> none(0, exec());
        }) == 0);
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

TEST_CASE("the pool keeps freed memory until trim, and leaves the GPU's own pool alone") {
  const auto free_bytes = [] {
    std::size_t free = 0;
    std::size_t total = 0;
    REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
    return free;
  };
  constexpr std::size_t bytes = 1 << 30;
  static_cast<void>(thrand::uvector<char>(bytes, exec()));
  exec().stream().synchronize();
  const std::size_t before = free_bytes();
  thrand::default_pool().trim();
  CHECK(free_bytes() > before + bytes / 2);

  cudaMemPool_t pool = nullptr;
  REQUIRE(cudaDeviceGetDefaultMemPool(&pool, 0) == cudaSuccess);
  for (const auto attribute : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrReservedMemHigh}) {
    std::uint64_t value = 1;
    REQUIRE(cudaMemPoolGetAttribute(pool, attribute, &value) == cudaSuccess);
    CHECK(value == 0);
  }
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
