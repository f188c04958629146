// A batch takes memory for itself, however large its graph is.
#include "support/graphs.hpp"

namespace {

constexpr thrand::key key{6};
constexpr int hub_degree = 9000;

// Vertex 0 is a hub, and each other has two edges.
test::weighted_graph hub_and_ring(int n) {
  test::edge_list edges;
  for (int v = 1; v <= hub_degree; ++v) edges.push_back({0, v});
  for (int v = 1; v < n; ++v) edges.insert(edges.end(), {{v, (v + 1) % n}, {v, (v + 2) % n}});
  return test::graph_of(n, edges);
}

template <class Work>
std::size_t peak_of(const Work& work) {
  const thrand::statistics_resource counted;
  work(thrand::exec_policy{exec().stream(), counted});
  return counted.statistics().peak_bytes;
}

}  // namespace

TEST_CASE("a small batch takes as much memory in a graph as in one a tenth the size") {
  const auto smaller = hub_and_ring(40'000);
  const auto larger = hub_and_ring(400'000);
  const thrand::uvector<int> seeds({5, 70, 900, 11}, exec());
  test::room out{{100, 100}, 4, 2};
  for (const auto& options : std::vector<graph::neighbor_options>{
           {{-1, -1}}, {{2, 1 << 30}}, {{-1, 1}, false, true}, {{3, 1}, false, true}}) {
    CAPTURE(options.fanouts[1]);
    const auto own = [&](const test::weighted_graph& g) {
      return peak_of([&](const thrand::exec_policy& policy) {
        static_cast<void>(graph::sample_neighbors(policy, key, g, seeds, options));
      });
    };
    const auto into = [&](const test::weighted_graph& g) {
      return peak_of([&](const thrand::exec_policy& policy) {
        graph::sample_neighbors_into(policy, key, g, seeds, options, out.spans());
      });
    };
    const auto others = [&](const test::weighted_graph& g) {
      return peak_of([&](const thrand::exec_policy& policy) {
        static_cast<void>(graph::sample_blocks(policy, key, g, seeds, options));
        static_cast<void>(graph::sample_links(policy, key, g, views::zip(seeds, seeds), options));
      });
    };
    CHECK(own(larger) == own(smaller));
    CHECK(others(larger) == others(smaller));
    CHECK(into(larger) == into(smaller));
    CHECK(own(larger) < (options.weighted ? 4'000'000 : 50'000));
  }
}

TEST_CASE("the bound of a csr's batch follows its greatest degree") {
  const auto g = hub_and_ring(40'000);
  CHECK(graph::max_batch_size(g, 2, {{-1}}).edges == int64{2} * hub_degree);
  const auto b = graph::sample_neighbors(exec(), key, g, views::iota(1), {{-1, -1}});
  CHECK(b.edge_offsets.to_host() == test::ids{0, hub_degree, int64{3} * hub_degree});
}
