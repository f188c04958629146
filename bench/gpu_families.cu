// Fills of the other families and engines. peers.py times the same work in PyTorch and CuPy.
#include "gpu_arrays.hpp"

#include <thrust/fill.h>
#include <thrust/scan.h>
#include <thrust/unique.h>

#include <cuda/functional>

namespace {

using namespace bench;
using thrand::make_random_iterator;

template <class Dist>
void add_family(const std::string& name, Dist dist) {
  add_copy("fill " + name, make_random_iterator(key, dist));
}

// For work that reads parameters, which are all `value`.
template <class From>
void add_varying(const std::string& work, float value, From from) {
  add(work, "thrand", length<float>, [=] {
    thrust::fill_n(exec(), buffer<float>(1), length<float>, value);
    return [z = from(thrust::device_pointer_cast(buffer<float>(1)))] {
      thrust::copy_n(exec(), z, length<float>, buffer<typename decltype(z)::value_type>());
      wait();
    };
  });
}

void add_parameters() {
  add_varying("fill poisson(10), a mean for each", 10,
              [](auto means) { return make_random_iterator<thrand::poisson<int>>(key, means); });
  add_varying("fill gamma(2.5), a shape for each", 2.5,
              [](auto shapes) { return make_random_iterator<thrand::gamma<float>>(key, shapes); });
  add_varying("fill normal, parameters by column", 1, [](auto ones) {
    const auto each = thrand::by_column(ones, 4096);
    return make_random_iterator<thrand::normal<float>>(key, each, each);
  });
}

// The library's kernels have tables for these counts, and CUB's do not.
void add_poisson_calls() {
  constexpr std::int64_t n = length<int> / 2;
  const auto add_call = [](const std::string& call, auto read) {
    const auto z = make_random_iterator(key, thrand::poisson<int>{10});
    add_work(call + " of poisson(10)", "thrand", n, [=] { read(z); });
    add_work(call + " of poisson(10)", "fill first", n, [=] {
      thrust::copy_n(exec(), z, n, buffer<int>(1));
      read(buffer<int>(1));
    });
  };
  add_call("reduce",
           [](auto x) { benchmark::DoNotOptimize(thrust::reduce(exec(), x, x + n, 0U)); });
  add_call("inclusive_scan", [](auto x) {
    thrust::inclusive_scan(exec(), x, x + n, buffer<int>(), cuda::maximum<>{});
  });
  add_call("unique_copy", [](auto x) { thrust::unique_copy(exec(), x, x + n, buffer<int>()); });
}

const bool registered = [] {
  add_copy("fill uniform float, PCG", make_random_iterator(thrand::pcg_key{42}, thrand::uniform{}));
  add_memset<float>("fill uniform float, PCG");
  add_fill("fill exponential", thrand::exponential<float>{});
  add_family("lognormal", thrand::lognormal<float>{});
  add_family("cauchy", thrand::cauchy<float>{});
  add_fill("fill normal within 2 deviations", thrand::truncated_normal<float>{0, 1, -2, 2});
  add_family("normal beyond 1 deviation", thrand::truncated_normal<float>{0, 1, 1, 9});
  add_family("gamma(2.5)", thrand::gamma<float>{2.5});
  add_family("gamma(0.5)", thrand::gamma<float>{0.5});
  add_family("gamma(2.5) double", thrand::gamma<double>{2.5});
  add_family("beta(2, 5)", thrand::beta<float>{2, 5});
  add_family("von_mises(0, 2)", thrand::von_mises<float>{0, 2});
  for (const int mean : {10, 1000}) {
    const std::string name = "poisson(" + std::to_string(mean) + ")";
    add_fill("fill " + name, thrand::poisson<int>{static_cast<double>(mean)});
    add_curand_poisson("fill " + name, mean);
  }
  add_family("binomial(100, 0.3)", thrand::binomial<int>{100, 0.3});
  add_family("binomial(10000, 0.3)", thrand::binomial<int>{10000, 0.3});
  add_fill("fill geometric(0.2)", thrand::geometric<int>{0.2});
  add_family("geometric(1e-5)", thrand::geometric<int>{1e-5});
  add_family("hypergeometric(400, 600, 300)", thrand::hypergeometric<int>{400, 600, 300});
  add_family("zipf(2)", thrand::zipf<int>{2});
  add_parameters();
  add_poisson_calls();
  return true;
}();

}  // namespace
