// Weighted draws without replacement against their definition, on rows of every length and weights
// that mislead the GPU's guess of a limit.
#include "support/graphs.hpp"
#include "support/top_k.hpp"

namespace {

constexpr thrand::key key{6};

// Vertex v has degrees[v] loops, with the weights that `make` gives for that degree.
template <class Weight, class Make>
void check_rows(const std::vector<int>& degrees, const Make& make) {
  const auto hop_key = derive(key, thrand::detail::purpose::neighbors, 0);
  test::edge_list edges;
  std::vector<Weight> weights;
  std::vector<test::ids> orders;
  for (int v = 0; v < std::ssize(degrees); ++v) {
    const std::vector<Weight> own = make(degrees[v]);
    orders.push_back(test::order_by_key(thrand::key{hop_key.seed(), hop_key.subsequence() + v},
                                        own.data(), degrees[v]));
    for (int64& place : orders.back()) place += std::ssize(edges);
    edges.insert(edges.end(), degrees[v], {v, v});
    weights.insert(weights.end(), own.begin(), own.end());
  }
  const graph::csr<int, int, Weight> g{exec(), std::ssize(degrees),
                                       thrand::uvector<test::edge>(edges, exec()),
                                       thrand::uvector<Weight>(weights, exec())};
  for (const int k : {300, 33, 32, 7, 1}) {
    CAPTURE(k);
    test::ids expected;
    for (test::ids order : orders) {
      if (std::ssize(order) <= k) std::ranges::sort(order);
      expected.insert(expected.end(), order.begin(),
                      order.begin() + std::min<int64>(k, std::ssize(order)));
    }
    const auto b =
        graph::sample_neighbors(exec(), key, g, views::iota(g.vertices()), {{k}, false, true});
    CHECK((b.edge_ids.to_host() == expected));
  }
}

std::vector<int> all_lengths() {
  std::vector<int> degrees{513, 0, 4096, 4097, 30'000, 1};
  for (int d = 1; d < 3000; d += 1 + d / 16) degrees.push_back(d);
  return degrees;
}

}  // namespace

TEST_CASE("a row by itself draws the winners of its race") {
  // The last is more than the tiles that a GPU has for a batch of one seed.
  for (const int degree : {513, 4096, 4097, 30'000, 400'000})
    check_rows<double>({degree}, [](int n) { return test::spread_weights<double>(n, -8, 8); });
}

TEST_CASE("rows of all lengths draw the winners of their races") {
  for (const double octaves : {0.0, 4.0, 1000.0}) {
    CAPTURE(octaves);
    check_rows<double>(all_lengths(),
                       [=](int n) { return test::spread_weights<double>(n, -octaves, octaves); });
  }
  // Subnormal, then rising all the way, then nearly all zero.
  check_rows<double>(all_lengths(),
                     [](int n) { return test::spread_weights<double>(n, -1070, -1030); });
  check_rows<double>(all_lengths(), [](int n) {
    std::vector<double> weights(n);
    for (int i = 0; i < n; ++i) weights[i] = std::exp2(1000.0 * i / n);
    return weights;
  });
  check_rows<double>(all_lengths(), [](int n) {
    std::vector<double> weights(n);
    for (int i = 0; i < n; i += 512) weights[i] = 1;
    return weights;
  });
}

TEST_CASE("no key is below the floor of its quad") {
  using thrand::detail::weight;
  const auto check = []<class Weight>(const std::vector<Weight>& weights) {
    const thrand::detail::exponential_keys draw{key};
    int64 below = 0, far_above = 0;
    for (std::size_t i = 0; i < weights.size(); i += 4) {
      cuda::std::array<weight<Weight>, 4> four;
      for (int j = 0; j < 4; ++j) four[j] = weight<Weight>{weights[i + j]};
      const auto keys = draw.exp_keys(four, static_cast<int64>(i));
      const int64 gap =
          int64{*std::ranges::min_element(keys)} -
          draw.floor_of<Weight>(draw.least_ratio(four, static_cast<std::uint32_t>(i)));
      below += gap < 0 ? 1 : 0;
      far_above += gap > 2 << 20 ? 1 : 0;
    }
    CHECK(below == 0);
    CHECK(far_above < std::ssize(weights) / 4 / 10);
  };
  check(test::spread_weights<float>(400'000, -135, 127));
  check(test::spread_weights<double>(400'000, -1060, 1023));
  check(test::spread_weights<int>(400'000, 0, 30));
  check(test::spread_weights<std::uint64_t>(400'000, 0, 63));
}
