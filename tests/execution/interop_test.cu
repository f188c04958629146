// With cuRAND, NVTX, CUDA's own types and kernels written by hand.
#include "support/cuda/profiler.hpp"
#include "support/support.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <thrust/iterator/counting_iterator.h>

#include <cuda/stream_ref>
#include <numeric>

namespace {

__global__ void draw_with_curand(thrand::key key, std::uint64_t start,
                                 cuda::std::span<std::uint32_t> out) {
  for (std::size_t i = threadIdx.x; i < out.size(); i += blockDim.x) {
    curandStatePhilox4_32_10_t state;
    curand_init(key.seed(), key.subsequence(), start + i, &state);
    out[i] = curand(&state);
  }
}

}  // namespace

TEST_CASE("raw bits equal those of cuRAND's device API") {
  thrand::uvector<std::uint32_t> out(5000, exec());
  for (const thrand::key key : {thrand::key{}, thrand::key{42, 7}, thrand::key{-3, -5}}) {
    for (const int64 start : {int64{0}, int64{5}, (int64{4} << 32) - 2500, int64{1} << 62}) {
      draw_with_curand<<<1, 256, 0, exec().stream()>>>(key, start, out);
      const auto z = make_random_iterator(key, thrand::bits<std::uint32_t>{}) + start;
      CHECK(test::by_packets(z, 5000) == out.to_host());
    }
  }
}

TEST_CASE("a profiler sees a range for each call") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{1, 6});
  CHECK(test::ranges_of([&] {
          thrand::uvector<int> v(z, z + 10, exec());
          thrust::reduce(exec(), z, z + 10);
          v.resize(20);
        }) == "[uvector: copy[copy]][reduce][uvector: reallocate]");
}

TEST_CASE("16-bit floats convert to and from CUDA's without a change of bits") {
  const auto check = []<class Theirs, class Ours>(Theirs, Ours) {
    const auto z = make_random_iterator(thrand::key{1}, thrand::uniform<Ours>{-1, 1});
    thrand::uvector<Theirs> out(10'000, exec());
    thrust::copy_n(exec(), z, out.size(), out.begin());
    CHECK(test::all_bits(out.to_host()) == test::all_bits(test::one_by_one(z, 10'000)));
    CHECK(Ours{Theirs{*z}}.bits() == (*z).bits());
  };
  check(__half{}, thrand::half{});
  check(__nv_bfloat16{}, thrand::bfloat16{});
}

TEST_CASE("streams convert to and from CUDA's") {
  const thrand::stream stream;
  cudaStream_t handle = stream;
  const cuda::stream_ref theirs{thrand::stream_ref{handle}};
  CHECK(theirs.get() == handle);
  CHECK(thrand::exec_policy{theirs}.stream().get() == handle);
  CHECK(thrand::exec_policy{handle}.stream().get() == handle);
}

TEST_CASE("device-only lambdas serve as functors") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{1, 6});
  const auto twice = [] __device__(int x) { return 2 * x; };
  const auto plus = [] __device__(int a, int b) { return a + b; };
  thrand::uvector<int> out(5000, exec());
  thrust::transform(exec(), z, z + 5000, out.begin(), twice);
  CHECK(out.to_host().back() == 2 * z[4999]);
  CHECK(thrust::transform_reduce(exec(), z, z + 5000, twice, 0, plus) ==
        2 * std::accumulate(z, z + 5000, 0));
}

TEST_CASE("a zip of random and device data copies to the host") {
  const auto z = make_random_iterator(thrand::key{1}, thrand::bits<int>{});
  const auto data = test::filled(100, 3);
  exec().stream().synchronize();
  std::vector<cuda::std::tuple<int, int>> host(100);
  thrust::copy_n(thrust::make_zip_iterator(z, data.begin()), 100, host.begin());
  CHECK((host[99] == cuda::std::make_tuple(z[99], 3)));
}

TEST_CASE("a fill of more than 2^32 elements writes each one") {
  constexpr int64 n = (int64{1} << 32) + 1001;
  const auto z = make_random_iterator(thrand::key{1}, thrand::uniform_int<std::uint8_t>{1, 255});
  auto out = test::filled<std::uint8_t>(n, 0);
  thrust::copy_n(exec(), z, n, out.begin());
  const thrust::counting_iterator<int64> first{0};
  CHECK(thrust::count_if(exec(), first, first + n, [z, values = out.data()] __device__(int64 i) {
          return values[i] != z[i];
        }) == 0);
}
