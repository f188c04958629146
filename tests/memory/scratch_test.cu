// Scratch memory of Thrust and CUB comes from the policy. The linker sends cudaMalloc here.
#include "support/cuda/stall.hpp"
#include "support/recorder.hpp"

#include <thrust/extrema.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
#include <cub/device/device_reduce.cuh>

#include <numeric>

namespace {

using test::recorded;

int mallocs = 0;
constexpr int n = 100'000;

auto dice() { return make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{1, 6}); }

}  // namespace

// NOLINTBEGIN(*-reserved-identifier, *-identifier-naming, *-internal-linkage)
extern "C" cudaError_t __real_cudaMalloc(void** address, std::size_t bytes);
extern "C" cudaError_t __wrap_cudaMalloc(void** address, std::size_t bytes) {
  ++mallocs;
  return __real_cudaMalloc(address, bytes);
}
// NOLINTEND(*-reserved-identifier, *-identifier-naming, *-internal-linkage)

TEST_CASE_FIXTURE(recorded, "Thrust takes its scratch from the policy's resource alone") {
  thrand::uvector<int> v(dice(), dice() + n, policy), out(std::size_t{2} * n, policy);
  const auto first = v.begin(), last = v.end();
  const auto uses_resource = [&](const auto& call) {
    const std::size_t requests = resource.requests.size();
    const int before = mallocs;
    call();
    return resource.requests.size() > requests && resource.live.size() == 2 && mallocs == before;
  };
  CHECK(uses_resource([&] { thrust::reduce(policy, first, last); }));
  CHECK(uses_resource([&] { thrust::max_element(policy, first, last); }));
  CHECK(uses_resource([&] { thrust::inclusive_scan(policy, first, last, out.begin()); }));
  CHECK(uses_resource([&] { thrust::sort(policy, first, last); }));
  CHECK(uses_resource([&] { thrust::merge(policy, first, last, first, last, out.begin()); }));
  CHECK(uses_resource([&] { CHECK(thrust::unique(policy, first, last) - first == 6); }));

  const int before = mallocs;
  thrust::reduce(thrust::cuda::par.on(stream), first, last);
  CHECK(mallocs > before);
}

TEST_CASE_FIXTURE(recorded, "a CUB call reads a random range on the policy's stream and resource") {
  thrand::scalar<int> sum{thrand::exec_policy{stream}};
  CHECK(test::returns_at_once(stream, [&] {
    sum.set(0);
    thrand::run_cub(policy, [&](void* scratch, std::size_t& bytes, cudaStream_t on) {
      return cub::DeviceReduce::Sum(scratch, bytes, dice(), sum.data(), n, on);
    });
  }));
  CHECK(sum.get() == std::accumulate(dice(), dice() + n, 0));
  CHECK((resource.requests.size() == 2 && resource.live.empty()));
}

TEST_CASE_FIXTURE(recorded, "a CUB call that needs no scratch still runs, and its failure throws") {
  const auto fails = [](void* scratch, std::size_t& /*bytes*/, cudaStream_t /*on*/) {
    return scratch == nullptr ? cudaSuccess : cudaErrorInvalidValue;
  };
  CHECK_THROWS_WITH_AS(thrand::run_cub(policy, fails), doctest::Contains("cudaErrorInvalidValue"),
                       thrand::cuda_error);
  CHECK(resource.live.empty());
}
