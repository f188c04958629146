// 4 GiB of elements through the plain Thrust calls, beside cuRAND and the memory ceiling.
#include "gpu_arrays.hpp"

#include <curand_kernel.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>

#include <cstddef>
#include <type_traits>

namespace {

using namespace bench;

// cuRAND's host and device calls for each distribution.
template <class Dist>
struct peer;

template <>
struct peer<thrand::uniform<float>> {
  static auto fill(curandGenerator_t g, float* out, std::size_t n) {
    return curandGenerateUniform(g, out, n);
  }
  __device__ static float4 draw(curandStatePhilox4_32_10_t* s) { return curand_uniform4(s); }
};

template <>
struct peer<thrand::normal<float>> {
  static auto fill(curandGenerator_t g, float* out, std::size_t n) {
    return curandGenerateNormal(g, out, n, 0, 1);
  }
  __device__ static float4 draw(curandStatePhilox4_32_10_t* s) { return curand_normal4(s); }
};

template <>
struct peer<thrand::uniform<double>> {
  static auto fill(curandGenerator_t g, double* out, std::size_t n) {
    return curandGenerateUniformDouble(g, out, n);
  }
  __device__ static double2 draw(curandStatePhilox4_32_10_t* s) {
    return curand_uniform2_double(s);
  }
};

template <>
struct peer<thrand::normal<double>> {
  static auto fill(curandGenerator_t g, double* out, std::size_t n) {
    return curandGenerateNormalDouble(g, out, n, 0, 1);
  }
  __device__ static double2 draw(curandStatePhilox4_32_10_t* s) { return curand_normal2_double(s); }
};

// The sum of squares as one would write it on cuRAND's device API: a running fma in each thread.
template <class Dist, class T>
__global__ void hand_written_sum(int packets, T* warp_sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  curandStatePhilox4_32_10_t state;
  curand_init(42, thread, 0, &state);
  T sum = 0;
  for (int i = 0; i < packets; ++i) {
    const auto x = peer<Dist>::draw(&state);
    sum = fma(x.x, x.x, fma(x.y, x.y, sum));
    if constexpr (std::is_same_v<T, float>) sum = fma(x.z, x.z, fma(x.w, x.w, sum));
  }
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (thread % 32 == 0) warp_sums[thread / 32] = sum;
}

template <class T, class It>
void sum_of_squares(It first) {
  benchmark::DoNotOptimize(thrust::transform_reduce(exec(), first, first + length<T>,
                                                    bench::square{}, T{}, cuda::std::plus<>{}));
}

template <class Dist, class Key = thrand::key, class T = typename Dist::result_type>
void add_against_curand(const std::string& name) {
  const std::string fill = "fill " + name;
  const std::string sum = "sum of squares " + name;
  const auto z = thrand::make_random_iterator(Key{key.seed()}, Dist{});
  add_copy(fill, z);
  add_memset<T>(fill);
  add_array<T>(sum, "thrand", [=] { sum_of_squares<T>(z); });

  for (const auto& choice : bench::curand_choices) {
    for (const bool then_sum : {false, true}) {
      bench::add(then_sum ? sum : fill, choice.name, length<T>, [=] {
        return [then_sum, generator = choice.make()] {
          bench::check(peer<Dist>::fill(generator.get(), buffer<T>(), length<T>));
          then_sum ? sum_of_squares<T>(buffer<T>()) : bench::wait();
        };
      });
    }
  }

  for (const int blocks : {1024, 4096, 16384}) {
    add_array<T>(sum, "hand-written:" + std::to_string(blocks), [=] {
      const auto packets = static_cast<int>(bytes / 16 / blocks / 256);
      hand_written_sum<Dist><<<blocks, 256, 0, exec().stream()>>>(packets, buffer<T>());
      benchmark::DoNotOptimize(thrust::reduce(exec(), buffer<T>(), buffer<T>() + blocks * 8));
    });
  }
}

// A start of 1 is the worst: three values of each packet go to another thread.
template <class Dist, class T = typename Dist::result_type>
void add_unaligned(const std::string& name, Dist dist) {
  const auto z = thrand::make_random_iterator(key, dist);
  const auto add_shifted = [&](const std::string& work, int start, int place) {
    add_array<T>(work, "thrand",
                 [=] { thrust::copy_n(exec(), z + start, length<T>, buffer<T>() + place); });
    add_array<T>(work, "aligned", [=] { thrust::copy_n(exec(), z, length<T>, buffer<T>()); });
    add_memset<T>(work);
  };
  add_shifted("fill " + name + ", odd start", 1, 0);
  add_shifted("fill " + name + ", odd output", 0, 1);
}

// Outputs that take less than a packet at once.
template <class T, class Dist, class Out>
void add_output(const std::string& work, Dist dist, Out (*out)()) {
  const auto z = thrand::make_random_iterator(key, dist);
  add_array<T>(work, "thrand", [=] { thrust::copy_n(exec(), z, length<T>, out()); });
  add_memset<T>(work);
}

template <class T>
T* forwards() {
  return buffer<T>();
}

auto backwards() { return thrust::make_reverse_iterator(buffer<float>(1)); }

struct dropout {
  THRAND_HOST_DEVICE float operator()(float x, bool keep) const { return keep ? x / 0.5f : 0; }
};

void add_with_data() {
  constexpr std::int64_t n = length<float>;
  const auto keep = thrand::make_random_iterator(key, thrand::bernoulli{0.5});
  add_array<float>("dropout float", "thrand", [=] {
    thrust::transform(exec(), buffer<float>(), buffer<float>() + n, keep, buffer<float>(1),
                      dropout{});
  });
  add_device_copy<float>("dropout float");

  const auto u = thrand::make_random_iterator(key, thrand::uniform<float>{});
  add_array<float>("inner product with data", "thrand", [=] {
    benchmark::DoNotOptimize(thrust::inner_product(exec(), u, u + n, buffer<float>(), 0.f));
  });
  add_array<float>("inner product with data", "reading the data",
                   [] { sum_of_squares<float>(buffer<float>()); });
}

const bool registered = [] {
  describe("gpu");
  add_against_curand<thrand::uniform<float>>("uniform float");
  add_against_curand<thrand::uniform<double>>("uniform double");
  add_against_curand<thrand::normal<float>>("normal float");
  add_against_curand<thrand::normal<double>>("normal double");
  add_against_curand<thrand::uniform<float>, thrand::philox8_key>("uniform float, 8 rounds");
  add_against_curand<thrand::normal<float>, thrand::philox8_key>("normal float, 8 rounds");
  add_unaligned("uniform float", thrand::uniform<float>{});
  add_unaligned("normal float", thrand::normal<float>{});
  add_unaligned("bernoulli", thrand::bernoulli{0.3});
  add_fill("fill normal half", thrand::normal<thrand::half>{});
  add_fill("fill normal bfloat16", thrand::normal<thrand::bfloat16>{});
  add_fill("fill uniform half", thrand::uniform<thrand::half>{});
  add_fill("fill int below 1000003", thrand::uniform_index<int>{1000003});
  add_fill("fill bernoulli", thrand::bernoulli{0.3});
  add_output<float>("fill bernoulli as float", thrand::bernoulli{0.3}, forwards<float>);
  add_output<double>("fill normal float as double", thrand::normal<float>{}, forwards<double>);
  add_output<float>("fill normal float backwards", thrand::normal<float>{}, backwards);
  add_with_data();
  return true;
}();

}  // namespace
