// The probabilities of a counting family as weights for a table. They are worked out from the mode
// outwards by the ratios of neighbours, in operations that round alike everywhere.
#pragma once

#include <thrand/distributions/binomial.hpp>
#include <thrand/distributions/geometric.hpp>
#include <thrand/distributions/hypergeometric.hpp>
#include <thrand/distributions/negative_binomial.hpp>
#include <thrand/distributions/poisson.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace thrand::detail {

// P(k) / P(k - 1). One part is zero where the support ends.
struct count_ratio {
  double rise, fall;
};

// For counts, which are exact as integers where their neighbours as doubles might not be.
inline double product_of(std::int64_t count, double factor) {
  return mul(static_cast<double>(count), factor);
}

template <class T>
struct count_weights {
  static constexpr std::size_t most = 1 << 22;
  // Beside the mode's. All smaller ones together are below what a table resolves.
  static constexpr double least = 0x1p-72;

  // `mode` is in the support, and may be off by one.
  template <class Ratio>
  count_weights(double mode, const Ratio& ratio_at) {
    const auto keep = [&](double w) {
      if (!(w >= least)) return false;
      require(weights.size() < most,
              "thrand::alias_table: the distribution spreads over more than 2^22 values, so draw "
              "from it without a table");
      weights.push_back(w);
      return true;
    };
    auto k = static_cast<std::int64_t>(mode);
    for (double w = 1; keep(w); --k) w = div(mul(w, ratio_at(k).fall), ratio_at(k).rise);
    first = saturate<T>(k + 1);
    std::reverse(weights.begin(), weights.end());
    k = static_cast<std::int64_t>(mode) + 1;
    while (keep(div(mul(weights.back(), ratio_at(k).rise), ratio_at(k).fall))) ++k;

    // As in the family itself, the greatest T stands for all beyond.
    const auto last = static_cast<std::size_t>(std::numeric_limits<T>::max() - first);
    for (; weights.size() - 1 > last; weights.pop_back()) {
      weights[last] = add(weights[last], weights.back());
    }
  }

  T first;  // the value of the first weight
  std::vector<double> weights;
};

template <class T>
count_weights<T> weights_of(const poisson<T>& d) {
  return {std::floor(d.mean()),
          [&](std::int64_t k) { return count_ratio{d.mean(), static_cast<double>(k)}; }};
}

template <class T>
count_weights<T> weights_of(const binomial<T>& d) {
  const auto t = static_cast<double>(d.t());
  return {min_of(std::floor(mul(t + 1, d.p())), t), [&](std::int64_t k) {
            return count_ratio{product_of(static_cast<std::int64_t>(d.t()) - k + 1, d.p()),
                               product_of(k, sub(1., d.p()))};
          }};
}

template <class T>
count_weights<T> weights_of(const hypergeometric<T>& d) {
  const auto good = static_cast<double>(d.good());
  const auto bad = static_cast<double>(d.bad());
  const auto drawn = static_cast<double>(d.drawn());
  const double mode = hypergeometric_law{good, drawn, good + bad}.mode();
  return {clamp(mode, larger(drawn - bad, 0.), smaller(good, drawn)), [&](std::int64_t k) {
            return count_ratio{product_of(d.good() - k + 1, static_cast<double>(d.drawn() - k + 1)),
                               product_of(d.bad() - d.drawn() + k, static_cast<double>(k))};
          }};
}

template <class T>
count_weights<T> weights_of(const negative_binomial<T>& d) {
  const double q = sub(1., d.p());
  return {std::floor(div(mul(larger(sub(d.k(), 1.), 0.), q), d.p())), [&](std::int64_t k) {
            return count_ratio{mul(add(static_cast<double>(k - 1), d.k()), q),
                               static_cast<double>(k)};
          }};
}

template <class T>
count_weights<T> weights_of(const geometric<T>& d) {
  return {0, [&](std::int64_t k) { return count_ratio{sub(1., d.p()), k == 0 ? 0. : 1.}; }};
}

}  // namespace thrand::detail
