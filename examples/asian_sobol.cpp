// Prices the Asian option with random points and with Sobol's, and prints how each error falls with
// the number of points. asian_sobol_plot.py draws that table.
//
//   asian_sobol [k]    goes up to 2^k points, by default 2^12
#include "asian_option.hpp"

#include <thrand/random/sobol.hpp>

#include <cmath>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

namespace {

namespace views = thrand::views;

constexpr int least_power = 6, most_power = 24, scrambles = 32;
constexpr const char* usage = "usage: asian_sobol [k], for up to 2^k points, with k from 6 to 24";

int parse_power(const std::string& text) {
  for (int power = least_power; power <= most_power; ++power) {
    if (text == std::to_string(power)) return power;
  }
  throw std::invalid_argument{usage};
}

// The model's float constants are good to about 1e-5 of the price.
template <class T>
bool agrees(const thrand::summary<T>& price) {
  return std::abs(price.mean() - asian::exact_price) < 6 * price.standard_error() + 1e-5;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 2) throw std::invalid_argument{usage};
  const int last_power = argc == 2 ? parse_power(argv[1]) : 12;

  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const thrand::normal<float> normal;

  bool all_agree = true;
  std::printf("%8s %10s %10s %10s %10s\n", "points", "price", "random", "sobol", "bridge");
  for (int power = least_power; power <= last_power; ++power) {
    const int points = 1 << power;
    const thrand::key key = thrand::key{42}.fold_in(power);
    const auto estimate = [&](auto payoff) {
      const auto found =
          thrand::sobol_estimate(exec, key, normal, points, asian::steps, payoff, scrambles);
      return cuda::std::get<0>(found.get());
    };
    const auto random = cuda::std::get<0>(thrand::moments(exec, asian::samples(key, points)).get());
    const auto sobol = estimate(asian::antithetic_pair{});
    const auto bridge =
        estimate(views::brownian_bridge(asian::steps) | views::transform(asian::antithetic_pair{}));

    // Each column is the standard error of a price from that many points: for Sobol's, of one
    // scramble.
    std::printf("%8d %10.6f %10.3e %10.3e %10.3e\n", points, bridge.mean(), random.standard_error(),
                sobol.stddev(), bridge.stddev());
    all_agree &= agrees(random) && agrees(sobol) && agrees(bridge);
  }
  return all_agree ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
