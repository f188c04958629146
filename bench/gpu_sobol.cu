// Sobol points, stored and in the pipeline of the Asian option.
#include "../examples/asian_option.hpp"
#include "gpu_arrays.hpp"

#include <thrand/random/sobol.hpp>

#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace {

using namespace bench;
namespace views = thrand::views;

constexpr thrand::linear_scramble linear{key};

auto curand_points(bool is_scrambled, int dimensions) {
  const auto type = is_scrambled ? CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 : CURAND_RNG_QUASI_SOBOL32;
  const auto generator = curand_choice{"", type, CURAND_ORDERING_QUASI_DEFAULT}.make();
  check(curandSetQuasiRandomGeneratorDimensions(generator.get(), dimensions));
  return generator;
}

// Whole points that fill the buffer.
std::int64_t size_in(int dimensions) { return length<float> / dimensions * dimensions; }

template <class Generate>
void add_curand(const std::string& work, bool is_scrambled, int dimensions, Generate generate) {
  add(work, "curand", size_in(dimensions), [=] {
    return [=, generator = curand_points(is_scrambled, dimensions)] {
      check(generate(generator.get(), buffer<float>(), size_in(dimensions)));
      wait();
    };
  });
}

template <class... Scramble>
void add_points(const std::string& kind, int dimensions, const Scramble&... scramble) {
  const std::string work = "fill " + kind + " in " + std::to_string(dimensions);
  const auto z = thrand::make_sobol_iterator(scramble..., dimensions);
  const std::int64_t n = size_in(dimensions);
  add_work(work, "thrand", n, [=] { thrust::copy_n(exec(), z, n, buffer<float>()); });
  add_curand(work, sizeof...(Scramble) != 0, dimensions, curandGenerateUniform);
}

void add_normals(int dimensions) {
  const auto z = thrand::make_sobol_iterator(linear, thrand::normal<float>{}, dimensions);
  const std::int64_t n = size_in(dimensions);
  add_work("fill normals", "thrand", n, [=] { thrust::copy_n(exec(), z, n, buffer<float>()); });
  add_curand("fill normals", true, dimensions, [](auto generator, float* out, std::int64_t count) {
    return curandGenerateNormal(generator, out, count, 0, 1);
  });
}

template <class... Scramble>
void add_sum(const std::string& kind, int dimensions, const Scramble&... scramble) {
  const std::string work = "sum " + kind + " in " + std::to_string(dimensions);
  const auto z = thrand::make_sobol_iterator(scramble..., dimensions);
  const std::int64_t n = size_in(dimensions);
  const auto total = [=](auto x) { benchmark::DoNotOptimize(thrust::reduce(exec(), x, x + n)); };
  add_work(work, "thrand", n, [=] { total(z); });
  add_work(work, "fill first", n, [=] {
    thrust::copy_n(exec(), z, n, buffer<float>());
    total(buffer<float>());
  });
}

constexpr std::int64_t pairs = 1 << 22;

template <class Summary>
void check_price(const Summary& price) {
  if (std::abs(price.mean() - asian::exact_price) < 0.01) return;
  throw std::logic_error{"a contender prices the Asian option at " + std::to_string(price.mean())};
}

template <class Paths>
void price(const Paths& paths) {
  const auto found = thrand::moments(exec(), paths | views::transform(asian::antithetic_pair{}));
  check_price(cuda::std::get<0>(found.get()));
}

// A path among cuRAND's normals, which lie one whole dimension after another.
struct stored_path {
  const float* first;

  template <class F>
  THRAND_HOST_DEVICE void for_each(int n, F f) const {
    for (int step = 0; step < n; ++step) f(first[step * pairs]);
  }
};

struct path_in {
  const float* normals;

  THRAND_HOST_DEVICE stored_path operator()(std::int64_t i) const { return {normals + i}; }
};

void add_asian() {
  constexpr std::int64_t n = pairs * asian::steps;
  const auto add_paths = [](const std::string& contender, auto paths) {
    add_work("Asian option", contender, n, [=] { price(paths); });
    add_work("Asian option with a bridge", contender, n,
             [=] { price(paths | views::brownian_bridge(asian::steps)); });
  };
  const thrand::normal<float> normal;
  add_paths("thrand", views::sobol(key, normal, pairs, asian::steps));
  add_paths("draws", views::draws(key, normal, pairs));
  add_work("Asian option", "estimate", n, [=] {
    const auto found = thrand::sobol_estimate(exec(), key, normal, pairs / 16, asian::steps,
                                              asian::antithetic_pair{});
    check_price(cuda::std::get<0>(found.get()));
  });
  add("Asian option", "curand", n, [] {
    return [generator = curand_points(true, asian::steps)] {
      check(curandGenerateNormal(generator.get(), buffer<float>(), n, 0, 1));
      // A copy gives neighbouring paths to neighbouring threads, as memory wants.
      const auto paid = views::counted(buffer<cuda::std::tuple<float, float>>(1), pairs);
      const auto paths = views::iota(pairs) | views::transform(path_in{buffer<float>()});
      thrand::copy(exec(), paths | views::transform(asian::antithetic_pair{}), paid);
      check_price(cuda::std::get<0>(thrand::moments(exec(), paid).get()));
    };
  });
}

const bool registered = [] {
  describe("sobol");
  for (const int dimensions : {1, 255, 20000}) {
    add_points("plain", dimensions);
    add_points("linear", dimensions, linear);
  }
  for (const int dimensions : {1, 255, 256}) add_points("nested", dimensions, key);
  add_normals(255);
  for (const int dimensions : {1, 256}) {
    add_sum("plain", dimensions);
    add_sum("linear", dimensions, linear);
  }
  add_sum("nested", 256, key);
  add_asian();
  return true;
}();

}  // namespace
