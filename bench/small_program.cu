// The small Thrust program that scripts/compile_time.sh compiles with thrand.hpp and without.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/transform_reduce.h>

#include <cstdio>

namespace {

struct square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it is never run
int main() {
  thrust::device_vector<float> v(1000);
  thrust::sequence(v.begin(), v.end());
  const float sum =
      thrust::transform_reduce(v.begin(), v.end(), square{}, 0.f, cuda::std::plus<>{});
  std::printf("%f\n", sum);
}
