// Prices a European call by Monte Carlo, in one fused reduction that stores no sample. Every
// back end prints the same price, to the last digit.
#include <thrand/thrand.hpp>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>

namespace {

constexpr double spot = 100, strike = 105, rate = 0.05, volatility = 0.2, years = 1;

struct sums {
  float payoff, squared;

  THRAND_HOST_DEVICE sums operator+(sums other) const {
    return {payoff + other.payoff, squared + other.squared};
  }
};

// With thrand::math, no compiler or processor rounds differently.
struct call_payoff {
  THRAND_HOST_DEVICE sums operator()(float log_return) const {
    namespace math = thrand::math;
    const float gain = math::fma(float{spot}, math::exp(log_return), -float{strike});
    const float payoff = gain > 0 ? gain : 0;
    return {payoff, math::mul(payoff, payoff)};
  }
};

double black_scholes() {
  const auto cdf = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
  const double spread = volatility * std::sqrt(years);
  const double d = (std::log(spot / strike) + rate * years) / spread + spread / 2;
  return spot * cdf(d) - strike * std::exp(-rate * years) * cdf(d - spread);
}

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};

  const auto drift = static_cast<float>((rate - volatility * volatility / 2) * years);
  const auto spread = static_cast<float>(volatility * std::sqrt(years));
  const auto log_returns =
      thrand::make_random_iterator(thrand::key{42}, thrand::normal<float>{drift, spread});
  const auto simulate = [&](std::int64_t paths) {
    return thrust::transform_reduce(exec, log_returns, log_returns + paths, call_payoff{}, sums{},
                                    cuda::std::plus<>{});
  };

  simulate(1 << 16);  // loads the kernels and starts the threads, before the clock does
  constexpr std::int64_t n = std::int64_t{1} << 28;
  const auto start = std::chrono::steady_clock::now();
  const sums total = simulate(n);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  const double discount = std::exp(-rate * years);
  const double mean = total.payoff / double{n};
  const double price = discount * mean;
  const double error = discount * std::sqrt((total.squared / double{n} - mean * mean) / (n - 1));
  std::printf("back end          %s\n", thrand::backend_name().c_str());
  std::printf("price             %.7f\n", price);
  std::printf("standard error    %.7f\n", error);
  std::printf("closed form       %.7f\n", black_scholes());
  std::printf("samples a second  %.3g\n", n / time.count());
  return std::abs(price - black_scholes()) < 5 * error ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
