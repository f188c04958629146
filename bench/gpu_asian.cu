// The Asian option of the examples, in daily steps of a pair of paths. All contenders run one
// functor.
#include "../examples/asian_option.hpp"
#include "gpu_arrays.hpp"
#include "packet_kernels.hpp"

#include <curand_kernel.h>

#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace {

using namespace bench;
using namespace bench::by_hand;

constexpr std::int64_t pairs = 1 << 22;

// Like own_values, these give a thread its normals, for one path after another.
struct from_curand_philox {
  struct of_thread {
    curandStatePhilox4_32_10_t state;

    template <class F>
    __device__ void for_each(int n, F f) {
      // Unrolling makes this loop slower.
      for (int i = 0; i < n; i += 4) {
        const float4 z = curand_normal4(&state);
        f(z.x), f(z.y), f(z.z), f(z.w);
      }
    }
  };

  std::uint64_t seed;

  [[nodiscard]] __device__ of_thread start(unsigned /*values_a_thread*/) const {
    of_thread own;
    curand_init(seed, thread(), 0, &own.state);
    return own;
  }
};

// Its states are made beforehand.
struct from_curand_xorwow {
  struct of_thread {
    curandStateXORWOW_t state;

    template <class F>
    __device__ void for_each(int n, F f) {
#pragma unroll 6
      for (int i = 0; i < n; i += 2) {
        const float2 z = curand_normal2(&state);
        f(z.x), f(z.y);
      }
    }
  };

  const curandStateXORWOW_t* states;

  [[nodiscard]] __device__ of_thread start(unsigned /*values_a_thread*/) const {
    return {states[thread()]};
  }
};

const curandStateXORWOW_t* xorwow_states() {
  static const auto states = [] {
    thrand::uvector<curandStateXORWOW_t> made(pairs, exec());
    launch(pairs / threads,
           [to = made.data()] __device__() { curand_init(42, thread(), 0, to + thread()); });
    return made;
  }();
  return states.data();
}

template <class From>
struct simulate {
  From from;
  int turns;
  moments* all;

  __device__ void operator()() const {
    auto normals = from.start(turns * asian::steps);
    moments price, delta;
    for (int turn = 0; turn < turns; ++turn) {
      const auto [paid, derivative] = asian::antithetic_pair{}(normals);
      price.take(paid);
      delta.take(derivative);
    }
    price.add_to(all);
    delta.add_to(all + 1);
  }
};

void check_price(double price) {
  if (std::abs(price - asian::exact_price) < 0.01) return;
  throw std::logic_error{"a contender prices the Asian option at " + std::to_string(price)};
}

template <class MakeFrom>
void add_kernel(const std::string& contender, MakeFrom make_from) {
  for (const int turns : {1, 4, 16}) {
    add("Asian option", contender + std::to_string(turns), pairs * asian::steps, [=] {
      return [=, from = make_from()] {
        auto* const all = fresh<moments>(2);
        launch(pairs / threads / turns, simulate{from, turns, all});
        moments price;
        cudaMemcpyAsync(&price, all, sizeof price, cudaMemcpyDefault, exec().stream());
        wait();
        check_price(price.sum / pairs);
      };
    });
  }
}

const bool registered = [] {
  add("Asian option", "thrand", pairs * asian::steps, [] {
    return [] {
      const auto [price, delta] = thrand::moments(exec(), asian::samples(key, pairs)).get();
      check_price(price.mean());
    };
  });
  add_kernel("packet kernel:", [] { return own_values<normal>{key.seek(0), {}}; });
  add_kernel("kernel on cuRAND's Philox:", [] { return from_curand_philox{42}; });
  add_kernel("the same on XORWOW, seeding not counted:",
             [] { return from_curand_xorwow{xorwow_states()}; });
  return true;
}();

}  // namespace
