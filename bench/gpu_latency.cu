// Small jobs with a new seed each time, from the call to the end of the wait.
#include "gpu_support.hpp"

namespace {

using bench::exec;

constexpr int n = 1024;

__global__ void empty_kernel() {}

float* output() {
  static thrand::uvector<float> values{n, exec()};
  return values.data();
}

auto normals(int seed) {
  return thrand::make_random_iterator(thrand::key{seed}, thrand::normal<float>{0, 1});
}

const bool registered = [] {
  const std::string draw = "reseed, draw 1024, wait";
  const std::string sum = "fused sum of 1024";

  for (const std::string& work : {draw, sum}) {
    bench::add_latency(work, "empty launch", 1, [] {
      return [] {
        empty_kernel<<<1, 32, 0, exec().stream()>>>();
        bench::wait();
      };
    });
  }

  bench::add_latency(draw, "thrand", 1, [] {
    return [seed = 0]() mutable {
      thrust::copy_n(exec(), normals(++seed), n, output());
      bench::wait();
    };
  });

  for (const auto& choice : bench::curand_choices) {
    bench::add_latency(draw, choice.name, 1, [=] {
      return [seed = 0ULL, generator = choice.make()]() mutable {
        bench::check(curandSetPseudoRandomGeneratorSeed(generator.get(), ++seed));
        bench::check(curandSetGeneratorOffset(generator.get(), 0));
        bench::check(curandGenerateNormal(generator.get(), output(), n, 0, 1));
        bench::wait();
      };
    });
  }

  bench::add_latency(sum, "thrand", 1, [] {
    return [seed = 0]() mutable {
      const auto z = normals(++seed);
      benchmark::DoNotOptimize(
          thrust::transform_reduce(exec(), z, z + n, bench::square{}, 0.f, cuda::std::plus<>{}));
    };
  });
  return true;
}();

}  // namespace
