// Failures that spoil the process, so each case runs in one of its own.
#include "support/support.hpp"

#include <cstdlib>

namespace {

auto normals() { return make_random_iterator(thrand::key{}, thrand::normal<float>{}); }

struct read_at {
  const float* address;
  THRAND_HOST_DEVICE float operator()(float /*x*/) const { return *address; }
};

}  // namespace

TEST_CASE("no GPU") {
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  int driver = 0;
  cudaDriverGetVersion(&driver);
  const doctest::Contains cause{driver == 0 ? "no NVIDIA driver" : "no CUDA-capable device"};
  const auto z = normals();
  float* const nowhere = nullptr;
  CHECK_THROWS_WITH_AS(thrand::stream{}, cause, thrand::cuda_error);
  CHECK_THROWS_WITH_AS(thrand::exec_policy{}, cause, thrand::cuda_error);
  CHECK_THROWS_WITH_AS(thrust::copy_n(thrust::device, z, 5, nowhere), cause, thrand::cuda_error);
  CHECK_THROWS_WITH_AS(thrust::reduce(z, z + 5), cause, thrand::cuda_error);
  CHECK(thrust::reduce(thrust::host, z, z + 2) == z[0] + z[1]);
}

TEST_CASE("a kernel fails") {
  const doctest::Contains cause{"cudaErrorIllegalAddress"};
  const auto z = normals();
  const thrand::uvector<float> survivor(10, exec());
  CHECK_THROWS_WITH_AS(thrust::transform_reduce(thrust::device, z, z + 100'000, read_at{nullptr},
                                                0.f, cuda::std::plus<>{}),
                       cause, thrand::cuda_error);
  CHECK_THROWS_WITH_AS(static_cast<void>(survivor.to_host()), cause, thrand::cuda_error);
}
