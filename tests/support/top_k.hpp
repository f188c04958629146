// Weighted samples by their definition, and weights to try them on.
#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace test {

template <class W>
std::vector<std::uint32_t> exponential_keys_of(thrand::key key, const W* weights, int64 n) {
  std::vector<std::uint32_t> exp_keys;
  thrand::detail::first_fault unread;
  const thrand::detail::checked_weights<const W*> checked{weights, &unread};
  for (int64 i = 0; i < n; i += 4) {
    const auto four = thrand::detail::exponential_keys{key}.exp_keys(checked.read({0, n}, i), i);
    exp_keys.insert(exp_keys.end(), four.begin(), four.end());
  }
  exp_keys.resize(n);
  return exp_keys;
}

// All that can be drawn, by a full sort. Without `fair_ties`, the lower index wins a tie.
template <class W>
std::vector<int64> order_by_key(thrand::key key, const W* weights, int64 n, bool fair_ties = true) {
  const auto exp_keys = exponential_keys_of(key, weights, n);
  std::vector<std::tuple<std::uint32_t, std::uint32_t, int64>> entries;
  for (int64 i = 0; i < n; ++i) {
    if (weights[i] == 0) continue;
    entries.emplace_back(exp_keys[i],
                         fair_ties ? thrand::detail::exponential_keys{key}.tie_break(i) : 0, i);
  }
  std::sort(entries.begin(), entries.end());
  std::vector<int64> order;
  order.reserve(entries.size());
  for (const auto& x : entries) order.push_back(std::get<2>(x));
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
