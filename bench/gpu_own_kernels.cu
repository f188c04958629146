// Normals drawn in a user's own kernel, where each thread adds up a few or many of them.
#include "gpu_arrays.hpp"

#include <curand_kernel.h>

namespace {

using namespace bench;

constexpr int items = 1 << 25;
constexpr int block = 256;

template <int Count>
struct one_at_a_time {
  __device__ float operator()(thrand::key k, unsigned id) const {
    auto next = thrand::draws(k, thrand::normal<float>{}, id);
    float sum = 0;
    for (int i = 0; i < Count; ++i) sum += next();
    return sum;
  }
};

template <int Count>
struct by_for_each {
  __device__ float operator()(thrand::key k, unsigned id) const {
    float sum = 0;
    thrand::draws(k, thrand::normal<float>{}, id).for_each(Count, [&](float z) { sum += z; });
    return sum;
  }
};

template <int Count>
struct by_curand {
  __device__ float operator()(thrand::key k, unsigned id) const {
    curandStatePhilox4_32_10_t state;
    curand_init(k.seed(), id, 0, &state);
    float sum = 0;
    for (int i = 0; i < Count; i += 4) {
      const float4 z = curand_normal4(&state);
      sum += z.x + z.y + z.z + z.w;
    }
    return sum;
  }
};

template <class Sum>
__global__ void write_sums(thrand::key k, float* out) {
  const unsigned id = blockIdx.x * block + threadIdx.x;
  out[id] = Sum{}(k, id);
}

template <template <int> class Sum, int Count>
void add_kernel(const std::string& contender) {
  add_work(std::to_string(Count) + " normals a thread", contender, std::int64_t{items} * Count, [] {
    write_sums<Sum<Count>><<<items / block, block, 0, exec().stream()>>>(key, buffer<float>());
  });
}

template <int... Count>
bool add_kernels() {
  (add_kernel<one_at_a_time, Count>("thrand"), ...);
  (add_kernel<by_for_each, Count>("for_each"), ...);
  (add_kernel<by_curand, Count>("curand"), ...);
  return true;
}

const bool kernels_registered = add_kernels<4, 16, 252>();

}  // namespace
