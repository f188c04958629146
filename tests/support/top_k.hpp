// Weighted samples by their definition, and weights to try them on.
#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace test {

template <class W>
std::vector<std::uint32_t> race_times(thrand::key key, const W* weights, int64 n) {
  std::vector<std::uint32_t> times;
  thrand::detail::survey unread;
  const thrand::detail::checked_weights<const W*> checked{weights, &unread};
  for (int64 i = 0; i < n; i += 4) {
    const auto four = thrand::detail::race{key}.times(checked.read({0, n}, i), i);
    times.insert(times.end(), four.begin(), four.end());
  }
  times.resize(n);
  return times;
}

// All that can be drawn, by a full sort. Without `fair_ties`, the lower index wins a tie.
template <class W>
std::vector<int64> finishing_order(thrand::key key, const W* weights, int64 n,
                                   bool fair_ties = true) {
  const auto times = race_times(key, weights, n);
  std::vector<std::tuple<std::uint32_t, std::uint32_t, int64>> field;
  for (int64 i = 0; i < n; ++i) {
    if (weights[i] == 0) continue;
    field.emplace_back(times[i], fair_ties ? thrand::detail::race{key}.tie_break(i) : 0, i);
  }
  std::sort(field.begin(), field.end());
  std::vector<int64> order;
  order.reserve(field.size());
  for (const auto& x : field) order.push_back(std::get<2>(x));
  return order;
}

// Evenly spread over the octaves from `low` to `high`, and a fifth of them zero.
template <class W>
std::vector<W> spread_weights(int64 n, double low, double high) {
  const auto u =
      one_by_one(make_random_iterator(thrand::key{n}, thrand::uniform<double>{-0.25, 1}), n);
  std::vector<W> weights(n);
  for (int64 i = 0; i < n; ++i) {
    weights[i] = static_cast<W>(u[i] < 0 ? 0 : std::exp2(low + u[i] * (high - low)));
  }
  return weights;
}

}  // namespace test
