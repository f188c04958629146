// Graph samples against tools/model/graphs.py, so that every back end gives the same. Like
// golden_test.cpp, this file is also built with other compiler flags.
#include "support/golden.hpp"
#include "support/graphs.hpp"

#include <string>
#include <utility>

namespace {

constexpr thrand::key key{0x0123456789abcdef, 0xfedcba9876543210};

template <class T>
void check(const std::string& name, const std::vector<T>& values) {
  test::golden_file{"random/golden.txt", 4}.check(name, test::all_bits(values));
}

template <class Vertex>
void check(const std::string& name, const std::vector<graph::edge<Vertex>>& edges) {
  test::ids ends;
  for (const auto e : edges) ends.insert(ends.end(), {e.source, e.target});
  check(name, ends);
}

template <class It>
void check_edges(const std::string& name, It first, int64 n) {
  check(name, test::one_by_one(first, n));
  check(name, test::by_packets(first, n));
}

}  // namespace

TEST_CASE("random edges match the golden file") {
  constexpr int64 far = (int64{1} << 32) - 301;
  check_edges("rmat 24", graph::make_rmat_iterator(key, {.scale = 24}), 1000);
  check_edges("rmat 24", graph::make_rmat_iterator<int64>(key, {.scale = 24}), 1000);
  graph::rmat_options varied{.scale = 63, .target_scale = 40, .levels = {}};
  for (int i = 0; i < 21; ++i) {
    varied.levels.insert(varied.levels.end(),
                         {{0, 0, 0, 1}, {0.25, 0.75, 0, 0}, {0.1, 0.2, 0.3, 0.4}});
  }
  check_edges("rmat 63 by 40", graph::make_rmat_iterator<int64>(key, varied) + far, 601);
  const thrand::basic_key<thrand::pcg32> pcg{key.seed(), key.subsequence()};
  check_edges("pcg rmat 24", graph::make_rmat_iterator(pcg, {.scale = 24}), 1000);
  check_edges("rmat scrambled",
              graph::make_rmat_iterator(key, {.scale = 5, .target_scale = 9, .scramble = true}),
              1000);
  check_edges("uniform edges", graph::make_uniform_edge_iterator(key, 1000, 1'000'000'000) + far,
              601);
}

TEST_CASE("samples of a graph match the golden file") {
  std::vector<double> weights;
  for (const auto w : test::one_by_one(make_random_iterator(key, thrand::bits{}), 5000)) {
    weights.push_back(w % 7 == 0 ? 0 : w >> 8 >> w % 16);
  }
  const auto g = test::graph_of(
      128, test::one_by_one(graph::make_rmat_iterator(key, {.scale = 7}), 5000), weights);
  check("negative edges", graph::negative_edges(exec(), key, g, 500).to_host());

  const thrand::uvector<int> seeds({0, 99, 0, 127, 64}, exec());
  std::vector<int> cycle;
  cycle.reserve(200);
  for (int i = 0; i < 200; ++i) cycle.push_back(i % 128);
  const thrand::uvector<int> starts(cycle, exec());
  for (const bool weighted : {false, true}) {
    const std::string kind = weighted ? "weighted " : "uniform ";
    for (const bool replace : {false, true}) {
      auto b = test::read(
          graph::sample_neighbors(exec(), key, g, seeds, {{9, 3, -1}, replace, weighted}));
      for (const auto& part : {b.sources, b.targets, b.edge_ids}) {
        b.vertices.insert(b.vertices.end(), part.begin(), part.end());
      }
      check(kind + (replace ? "neighbors with replacement" : "neighbors without replacement"),
            b.vertices);
    }
    const auto check_walks = [&](const char* name, double restart, double p, double q) {
      check(
          kind + name,
          graph::random_walks(exec(), key, g, starts, {10, weighted, restart, p, q, 5}).to_host());
    };
    check_walks("walks", 0, 1, 1);
    check_walks("node2vec", 0.1, 0.5, 2);
    check_walks("node2vec back", 0, 0.001, 0.7);
    check_walks("node2vec far", 0, 3, 0.0001);
  }
}

TEST_CASE("batches around links, with times and types, match the golden file") {
  test::table t{test::one_by_one(graph::make_rmat_iterator(key, {.scale = 7}), 5000)};
  for (const auto w : test::one_by_one(make_random_iterator(key, thrand::bits{}), 5000)) {
    t.weights.push_back((w % 7 == 0 ? 0 : w >> 8 >> w % 16) * (w % 101 > 98 ? 0x1p70 : 1));
    t.times.push_back(int64{w % 101} - 50);
    t.types.push_back(static_cast<int>(w % 3));
  }
  const auto g = t.build(128);
  test::ids all;
  const auto add_batch = [&](const test::edge_list& links, const test::ids& times,
                             graph::neighbor_options options, const graph::link_options& how) {
    const thrand::uvector<test::edge> given(links, exec());
    const thrand::uvector<int64> when(times, exec());
    options.times = when;
    const auto b = graph::sample_links(exec(), key, g, given, options, how);
    for (const auto* part :
         {&b.vertices, &b.subgraphs, &b.targets, &b.edge_ids, &b.link_sources, &b.link_targets}) {
      const test::ids values = part->to_host();
      all.insert(all.end(), values.begin(), values.end());
    }
  };
  const auto check_links = [&](const std::string& name, graph::neighbor_options options) {
    options.type_fanouts = {{4, 2}, {0, 1}, {-1, 0}};
    add_batch({t.edges.begin(), t.edges.begin() + 6}, {-40, -22, -4, 14, 32, 50}, options, {2});
    check("links " + name, std::exchange(all, {}));
  };
  check_links("uniform", {});
  check_links("uniform with replacement", {.replace = true});
  check_links("weighted", {.weighted = true});
  check_links("weighted with replacement", {.replace = true, .weighted = true});
  check_links("most recent", {.most_recent = true});

  std::erase_if(t.edges, [](test::edge e) { return e.source % 32 != 7; });
  for (int n = 3; n < 43; n += 3)
    add_batch({t.edges.begin(), t.edges.begin() + n}, test::ids(n, 20), {}, {1});
  check("links that share their sources", std::exchange(all, {}));

  test::ids born, times;
  for (int v = 0; v < 128; ++v) born.push_back(v * 37 % 128);
  for (int time = 2; time < 50; time += 2) times.push_back(time);
  const thrand::uvector<int64> vertex_times(born, exec());
  add_batch({t.edges.begin(), t.edges.begin() + 24}, times, {},
            {.negatives = 9, .vertex_times = vertex_times});
  check("links among the vertices that exist", all);
}
