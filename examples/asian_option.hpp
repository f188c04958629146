// A call on the average of a year's daily prices.
#pragma once

#include <thrand/thrand.hpp>

#include <cstdint>

namespace asian {

namespace math = thrand::math;

inline constexpr int steps = 252;
inline constexpr float spot = 100, strike = 100;

// For a rate of 5% and a volatility of 20%: exp(-0.05), (0.05 - 0.2^2 / 2) / 252, 0.2 / sqrt(252).
inline constexpr float discount = 0.951229425f, drift = 1.19047619e-4f, spread = 0.0125988158f;

// By quadrature, in tools/reference/asian.py.
inline constexpr double exact_price = 5.781824, exact_delta = 0.589158;

// With thrand::math, no compiler or processor rounds differently.
struct path {
  float price = spot, total = 0;

  THRAND_HOST_DEVICE void step(float z) {
    // A day's log return is below 0.08, where this series for exp(x) - 1 is good to 3e-8.
    const float x = math::fma(spread, z, drift);
    const float curve = math::fma(math::fma(x, 1.f / 24, 1.f / 6), x, 0.5f);
    price = math::fma(price, math::fma(math::mul(x, x), curve, x), price);
    total = math::add(total, price);
  }

  [[nodiscard]] THRAND_HOST_DEVICE float average() const { return math::div(total, float{steps}); }
  [[nodiscard]] THRAND_HOST_DEVICE float gain() const { return fmaxf(average() - strike, 0); }
  [[nodiscard]] THRAND_HOST_DEVICE float received() const { return gain() > 0 ? average() : 0; }
};

// A path and its mirror image are one sample, of the price and of its derivative by the spot.
struct antithetic_pair {
  template <class Normals>
  THRAND_HOST_DEVICE cuda::std::tuple<float, float> operator()(Normals& normals) const {
    path up, down;
    normals.for_each(steps, [&](float z) {
      up.step(z);
      down.step(-z);
    });
    return {math::mul(up.gain() + down.gain(), discount / 2),
            math::mul(up.received() + down.received(), discount / 2 / spot)};
  }
};

inline auto samples(thrand::key key, std::int64_t pairs) {
  return thrand::views::draws(key, thrand::normal<float>{}, pairs) |
         thrand::views::transform(antithetic_pair{});
}

}  // namespace asian
