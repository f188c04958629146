// One core against <random>, filling a buffer that fits the cache; then a fused sum on more
// threads.
#include "support.hpp"

#include <thrust/execution_policy.h>

#include <omp.h>

#include <random>
#include <vector>

namespace {

using thrand::detail::simd_level;

constexpr std::int64_t n = 1 << 14;
constexpr thrand::key key{42};

// `from(i)` is an iterator for the fill that starts at element i.
template <class From, class Standard>
void add_fills(const std::string& work, From from, Standard standard) {
  using T = typename decltype(from(0))::value_type;
  const simd_level best = thrand::detail::best_simd_level();
  for (const simd_level chosen : thrand::detail::simd_levels) {
    if (!is_available(chosen)) continue;
    bench::add(work, chosen == best ? "thrand" : name_of(chosen) + std::string{" path"}, n, [=] {
      return [=, out = std::vector<T>(n), first = std::int64_t{0}]() mutable {
        thrand::detail::current_simd_level() = chosen;
        thrust::copy_n(thrust::host, from(first += n), n, out.begin());
        benchmark::DoNotOptimize(out.data());
        thrand::detail::current_simd_level() = best;
      };
    });
  }

  // Each of the standard engines, since which is faster depends on the distribution.
  const auto add_standard = [&](const std::string& name, auto engine) {
    bench::add(work, "std:" + name, n, [=] {
      return [=, out = std::vector<T>(n), draw = standard]() mutable {
        for (T& x : out) x = draw(engine);
        benchmark::DoNotOptimize(out.data());
      };
    });
  };
  add_standard("mt19937_64", std::mt19937_64{42});
  if constexpr (sizeof(T) == 4) add_standard("mt19937", std::mt19937{42});
}

template <class Key = thrand::key, class Dist, class Standard>
void add_fill(const std::string& work, Dist dist, Standard standard) {
  const auto z = thrand::make_random_iterator(Key{42}, dist);
  add_fills(work, [z](std::int64_t first) { return z + first; }, standard);
}

// <random> has no beta, so its users divide gammas.
struct standard_beta {
  standard_beta(float a, float b) : first{a}, second{b} {}

  template <class Engine>
  float operator()(Engine& engine) {
    const float x = first(engine);
    return x / (x + second(engine));
  }

  std::gamma_distribution<float> first, second;
};

void add_poisson_by_element() {
  static const std::vector<float> means(n, 10);
  add_fills(
      "poisson(10), a mean for each",
      [](std::int64_t first) {
        return thrand::make_random_iterator<thrand::poisson<int>>(key.fold_in(first), means.data());
      },
      [i = 0L](auto& engine) mutable {
        return std::poisson_distribution<int>{means[i++ % n]}(engine);
      });
}

void add_threads() {
  constexpr std::int64_t many = 1 << 26;
  const auto sum_on = [](int threads) {
    return [=] {
      return [=] {
        omp_set_num_threads(threads);
        const auto z = thrand::make_random_iterator(key, thrand::normal<float>{});
        benchmark::DoNotOptimize(thrust::transform_reduce(
            thrand::exec_policy{}, z, z + many, bench::square{}, 0.f, cuda::std::plus<>{}));
      };
    };
  };
  for (int threads = 2; threads <= omp_get_num_procs(); threads *= 2) {
    const std::string work = "sum of squares normal float, " + std::to_string(threads) + " threads";
    bench::add(work, "thrand", many, sum_on(threads));
    bench::add(work, "one thread", many, sum_on(1));
  }
}

const bool registered = [] {
  bench::describe("cpu");
  add_fill("64 raw bits", thrand::bits<std::uint64_t>{}, [](auto& engine) { return engine(); });
  add_fill("uniform float", thrand::uniform<float>{}, std::uniform_real_distribution<float>{});
  add_fill("normal float", thrand::normal<float>{}, std::normal_distribution<float>{});
  add_fill("normal double", thrand::normal<double>{}, std::normal_distribution<double>{});
  add_fill("int below 1000003", thrand::uniform_index<int>{1000003},
           std::uniform_int_distribution<int>{0, 1000002});
  add_fill<thrand::pcg_key>("uniform float, PCG", thrand::uniform<float>{},
                            std::uniform_real_distribution<float>{});
  add_fill<thrand::philox8_key>("uniform float, Philox 8", thrand::uniform<float>{},
                                std::uniform_real_distribution<float>{});
  add_fill("exponential", thrand::exponential<float>{}, std::exponential_distribution<float>{});
  add_fill("gamma(2.5)", thrand::gamma<float>{2.5}, std::gamma_distribution<float>{2.5});
  add_fill("beta(2, 5)", thrand::beta<float>{2, 5}, standard_beta{2, 5});
  add_fill("student_t(5)", thrand::student_t<float>{5}, std::student_t_distribution<float>{5});
  add_fill("poisson(1000)", thrand::poisson<int>{1000}, std::poisson_distribution<int>{1000});
  add_fill("poisson(10)", thrand::poisson<int>{10}, std::poisson_distribution<int>{10});
  add_poisson_by_element();
  add_fill("binomial(100, 0.3)", thrand::binomial<int>{100, 0.3},
           std::binomial_distribution<int>{100, 0.3});
  add_threads();
  return true;
}();

}  // namespace
