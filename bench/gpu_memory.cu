// Short-lived vectors: in a pipeline on five streams, made and dropped on their own, and copied.
#include "support.hpp"

#ifdef THRAND_WITH_RMM
#include "../tests/support/cuda/rmm.hpp"

#include <rmm/version_config.hpp>
#endif

#include <thrust/device_vector.h>

#include <memory>
#include <optional>
#include <vector>

namespace {

using thrand::exec_policy;
using thrand::detail::check;

const thrand::stream_pool& streams() {
  static const thrand::stream_pool five{5};
  return five;
}

// A way to get memory is a function of a stream's number and a size, which returns an owner.

auto vectors_on(const auto& resource) {
  return [resource](int stream, std::size_t n) {
    return thrand::uvector<int>(n, exec_policy{streams()[stream], resource});
  };
}

auto device_vectors_on_pool() {
  return [pool = thrand::pool_resource{}](int stream, std::size_t n) {
    return thrust::device_vector<int, thrand::allocator<int>>(n,
                                                              exec_policy{streams()[stream], pool});
  };
}

// From the GPU's default pool, which is told to keep what is freed.
auto async_arrays() {
  cudaMemPool_t pool = nullptr;
  check(cudaDeviceGetDefaultMemPool(&pool, 0), "find the default pool");
  std::uint64_t keep = ~std::uint64_t{0};
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "set up a pool");
  return [](int stream, std::size_t n) {
    cudaStream_t on = streams()[stream];
    int* data = nullptr;
    check(cudaMallocAsync(&data, n * sizeof(int), on), "allocate");
    const auto free = [on](int* array) { cudaFreeAsync(array, on); };
    return std::unique_ptr<int, decltype(free)>{data, free};
  };
}

auto preallocated(std::size_t size) {
  return [all = thrust::device_vector<int>(5 * size)](int stream, std::size_t n) mutable {
    return cuda::std::span<int>{all.data().get() + stream * n, n};
  };
}

#ifdef THRAND_WITH_RMM
auto rmm_vectors() {
  const auto pool =
      std::make_shared<rmm_pool>(rmm::mr::get_current_device_resource_ref(), std::size_t{4} << 30);
  return [pool](int stream, std::size_t n) {
    return rmm::device_uvector<int>(n, cuda::stream_ref{streams()[stream]}, *pool);
  };
}
#endif

int* data_of(auto& owner) {
  if constexpr (requires { owner.data(); }) {
    return thrust::raw_pointer_cast(owner.data());
  } else {
    return owner.get();
  }
}

__global__ void square(const int* in, int* out, std::size_t n) {
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += std::size_t{blockDim.x} * gridDim.x) {
    out[i] = in[i] * in[i];
  }
}

// The shape of RMM's device_uvector benchmark: one input, and four outputs from kernels so narrow
// that they could all run at once.
auto workflow(std::size_t n, auto make) {
  return [n, make = std::move(make), ready = thrand::event{}]() mutable {
    auto in = make(4, n);
    check(cudaMemsetAsync(data_of(in), 1, n * sizeof(int), streams()[4]), "fill the input");
    ready.record(streams()[4]);
    for (int i = 0; i < 4; ++i) {
      streams()[i].wait(ready);
      auto out = make(i, n);
      square<<<16, 256, 0, streams()[i]>>>(data_of(in), data_of(out), n);
    }
    for (int i = 0; i < 4; ++i) streams()[i].synchronize();
  };
}

constexpr int drops = 1000;

// Among `live` blocks of mixed sizes, with half as many holes between them.
template <class Make>
auto make_and_drop(int live, Make make) {
  struct heap {
    Make make;
    std::vector<std::optional<decltype(make(0, 0))>> blocks;
  };
  const auto all = std::make_shared<heap>(heap{std::move(make), {}});
  const auto size = thrand::make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{1, 4096});
  const int blocks = live + live / 2;
  all->blocks.reserve(blocks);
  for (int i = 0; i < blocks; ++i) all->blocks.emplace_back(all->make(0, size[i]));
  for (int i = 1; i < blocks; i += 3) all->blocks[i].reset();
  return [all, sizes = std::vector<int>(size - drops, size)] {
    for (const int n : sizes) {
      auto owner = all->make(0, n);
      benchmark::DoNotOptimize(data_of(owner));
    }
    streams()[0].synchronize();
  };
}

const bool registered = [] {
  bench::describe("memory");
#ifdef THRAND_WITH_RMM
  benchmark::AddCustomContext(
      "RMM", bench::version(RMM_VERSION_MAJOR, RMM_VERSION_MINOR, RMM_VERSION_PATCH));
#endif

  for (std::size_t power = 5, n = 100'000; power <= 8; ++power, n *= 10) {
    const auto add = [&](const char* contender, auto set_up) {
      bench::add_latency("workflow, 1e" + std::to_string(power), contender, 1,
                         [=] { return workflow(n, set_up()); });
    };
    add("thrand", [] { return vectors_on(thrand::pool_resource{}); });
    add("preallocated", [n] { return preallocated(n); });
    add("uvector on the default pool", [] { return vectors_on(thrand::default_pool()); });
    add("cudaMallocAsync", async_arrays);
    add("device_vector on the pool", device_vectors_on_pool);
    add("device_vector", [] {
      return [](int /*stream*/, std::size_t size) { return thrust::device_vector<int>(size); };
    });
#ifdef THRAND_WITH_RMM
    add("RMM", rmm_vectors);
#endif
  }

  for (const int live : {0, 1000, 100'000}) {
    const auto add = [&](const char* contender, auto set_up) {
      bench::add_latency("make and drop, " + std::to_string(live) + " live", contender, drops,
                         [=] { return make_and_drop(live, set_up()); });
    };
    add("thrand", [] { return vectors_on(thrand::pool_resource{}); });
    add("thrand on a foreign stream", [] {
      return [pool = thrand::pool_resource{}](int /*stream*/, std::size_t n) {
        static cudaStream_t foreign = thrand::detail::create_stream();
        return thrand::uvector<int>(n, exec_policy{foreign, pool});
      };
    });
    add("cudaMallocAsync", async_arrays);
#ifdef THRAND_WITH_RMM
    // RMM walks a list of holes at each call, so making 50,000 of them takes it too long.
    if (live <= 1000) add("RMM", rmm_vectors);
#endif
  }

  static constexpr std::size_t copied = std::size_t{1} << 28;
  const auto add_copy = [](const char* contender, auto copy) {
    bench::add("copy a vector of int", contender, copied, [=] {
      const exec_policy exec{streams()[0]};
      return [=, from = thrand::uvector<int>(copied, exec)] {
        copy(from, exec);
        exec.stream().synchronize();
      };
    });
  };
  add_copy("thrand",
           [](const auto& from, const auto& exec) { const thrand::uvector<int> to(from, exec); });
  add_copy("cudaMemcpyAsync", [](const auto& from, const auto& exec) {
    thrand::uvector<int> to(copied, exec);
    check(cudaMemcpyAsync(to.data(), from.data(), copied * sizeof(int), cudaMemcpyDefault,
                          exec.stream().get()),
          "copy");
  });
  return true;
}();

}  // namespace
