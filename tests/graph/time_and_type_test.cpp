// Disjoint batches, times, types of edges, and blocks.
#include "support/graphs.hpp"
#include "support/scores.hpp"

#include <limits>
#include <map>

namespace {

using test::ids;

constexpr thrand::key key{5};

graph::batch_of<ids> sample(const test::weighted_graph& g, const ids& seeds,
                            graph::neighbor_options options, const ids& times = {}) {
  const thrand::uvector<int64> from(seeds, exec()), when(times, exec());
  if (!times.empty()) options.times = when;
  return test::read(graph::sample_neighbors(exec(), key, g, from, options));
}

// Follows the manual, and takes from the batch only which edges were drawn.
void check_batch(const test::table& t, const ids& seeds, const ids& times,
                 const graph::neighbor_options& options) {
  const auto b = sample(t.build(256), seeds, options, times);
  std::map<std::pair<int64, int64>, int64> numbers;
  std::vector<std::pair<int64, int64>> frontier;
  const auto reach = [&](int64 subgraph, int64 v) {
    if (std::ranges::count(frontier, std::pair{subgraph, v}) == 0)
      frontier.emplace_back(subgraph, v);
    const int64 number = numbers.emplace(std::pair{subgraph, v}, numbers.size()).first->second;
    return b.vertices.at(number) == v && b.subgraphs.at(number) == subgraph ? number : -2;
  };
  bool sound = true;
  for (int64 i = 0; i < std::ssize(seeds); ++i)
    sound &= b.seed_numbers[i] == (seeds[i] == -1 ? -1 : reach(i, seeds[i]));
  int64 e = 0;
  for (int hop = 0; hop < 2; ++hop) {
    for (const auto& [subgraph, v] : std::exchange(frontier, {})) {
      for (int type = 0; type < 3; ++type) {
        std::vector<std::pair<int64, int64>> pool;  // the latest first
        for (int64 id = std::ssize(t.edges) - 1; id >= 0; --id) {
          if (t.edges[id].source == v && t.types[id] == type && t.times[id] <= times[subgraph] &&
              (!options.weighted || t.weights[id] != 0))
            pool.emplace_back(-t.times[id], -id);
        }
        std::ranges::sort(pool);
        const int64 k = options.type_fanouts[type][hop], size = std::ssize(pool);
        const bool repeats = options.replace && k != -1 && size != 0;
        std::set<int64> seen;
        for (int64 j = 0; j < (k == -1 ? size : repeats ? k : std::min(k, size)); ++j, ++e) {
          const int64 id = b.edge_ids.at(e);
          sound &= std::ranges::count(pool, std::pair{-t.times[id], -id}) == 1;
          sound &= (seen.insert(id).second || repeats) &&
                   (!options.most_recent || id == -pool[j].second);
          sound &= b.sources[e] == numbers[{subgraph, v}] &&
                   b.targets[e] == reach(subgraph, t.edges[id].target);
        }
      }
    }
    sound &= b.edge_offsets[hop + 1] == e;
  }
  CHECK(sound);
  CHECK(b.vertices.size() == numbers.size());
}

}  // namespace

TEST_CASE("at every hop, each type meets its fanout from the edges up to the seed's time") {
  const test::table t = test::rmat_table(8, 6000, true, true);
  const ids seeds{0, 5, -1, 0, 255, 64};
  const ids times{0, -45, 0, std::numeric_limits<int64>::max(), 49, -51};
  for (const auto& fanouts : std::vector<std::vector<std::vector<int>>>{
           {{3, 2}, {1, 0}, {5, 1}}, {{0, -1}, {40, 1}, {0, 2}, {9, 9}}}) {
    for (int flags = 0; flags < 5; ++flags) {
      CAPTURE(flags);
      check_batch(t, seeds, times,
                  {.replace = (flags & 1) != 0,
                   .weighted = (flags & 2) != 0,
                   .most_recent = flags == 4,
                   .type_fanouts = fanouts});
    }
  }
}

TEST_CASE("the edges of a time and a type have their exact chances") {
  // The edges that are too late, or of the other type, outweigh the rest by far.
  const test::table star{{{0, 6}, {0, 5}, {0, 4}, {0, 3}, {0, 2}, {0, 1}},
                         {1e200, 1, 2, 1e100, 5, 3},
                         {8, 7, -3, 0, 7, 1},
                         {1, 1, 1, 0, 1, 1}};
  const auto g = star.build(7);
  constexpr int n = 30'000;
  for (int flags = 0; flags < 4; ++flags) {
    const bool replace = (flags & 1) != 0, weighted = (flags & 2) != 0;
    // One vertex draws anew in each subgraph.
    const auto b =
        sample(g, ids(n, 0), {.replace = replace, .weighted = weighted, .type_fanouts = {{0}, {2}}},
               ids(n, 7));
    REQUIRE(std::ssize(b.edge_ids) == 2 * n);
    const std::vector<double> even{0, 1, 1, 0, 1, 1}, uneven{0, 1, 2, 0, 5, 3};
    test::check_pairs(b.edge_ids, weighted ? uneven : even, weighted ? even : uneven, replace);
  }
}

TEST_CASE("types draw independently, and one list of fanouts serves each") {
  constexpr int n = 20'000;
  const test::table star{{{0, 0}, {0, 0}, {0, 0}, {0, 0}}, {}, {}, {0, 0, 7, 7}};
  const auto b =
      graph::sample_neighbors(exec(), key, star.repeated(n, 1).build(n), views::iota(n), {{1}});
  CHECK(test::misfit(test::count_pairs(b.edge_ids.to_host(), 4),
                     {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0}) < test::limit);
}

TEST_CASE("a disjoint batch goes into a caller's arrays, within its bound") {
  const auto g = test::graph_of(2, {{0, 1}, {1, 0}});
  const thrand::uvector<int> seeds({0, 0, 1}, exec());
  const graph::neighbor_options options{.fanouts = {-1, -1}, .disjoint = true};
  const graph::batch_size most = graph::max_batch_size(g, 3, options);
  test::room out{{most.vertices + 1, most.edges + 1}, 3, 2, true};
  graph::sample_neighbors_into(exec(), key, g, seeds, options, out.spans());
  const auto b = test::read(out);
  CHECK(b.vertices == ids{0, 0, 1, 1, 1, 0, -1});
  CHECK(b.subgraphs == ids{0, 1, 2, 0, 1, 2, -1});
  CHECK(b.targets == ids{3, 4, 5, 0, 1, 2, -1});
}

TEST_CASE("an undirected graph adds each reverse that its time and type lack") {
  const test::table t{{{0, 1}, {1, 0}, {1, 0}, {0, 1}}, {}, {1, 5, 1, 1}, {0, 0, 0, 1}};
  const auto g = t.build(2, true);
  CHECK(g.edge_ids().to_host() == std::vector{0, 1, 3, 2, 1, 3});
  CHECK(sample(g, {0, 1}, {{-1}}, {4, 5}).edge_ids == ids{0, 3, 2, 1, 3});
}

TEST_CASE("times are compared exactly over their whole range") {
  constexpr int64 top = std::numeric_limits<int64>::max();
  const ids times{top, -top - 1, 0, top - 1, -1, int64{1} << 44, 1 << 22};
  const auto g = test::table{test::edge_list(7, {0, 0}), {}, times}.build(1);
  CHECK(sample(g, {0}, {.fanouts = {9}, .most_recent = true}, {top - 1}).edge_ids ==
        ids{3, 5, 6, 2, 4, 1});
}

TEST_CASE("a graph with times has its edges for searches, walks and negatives") {
  const test::table t = test::rmat_table(5, 900, true, true);
  const auto g = t.build(32), plain = test::graph_of(32, t.edges);
  CHECK((graph::negative_edges(exec(), key, g, 300).to_host() ==
         graph::negative_edges(exec(), key, plain, 300).to_host()));
  const auto walk = graph::random_walks(exec(), key, g, views::iota(1), {.steps = 2}).to_host();
  CHECK(test::set_of(t.edges).contains({walk[1], walk[2]}));
  CHECK_THROWS_WITH(
      static_cast<void>(graph::random_walks(exec(), key, g, views::iota(1), {.steps = 2, .p = 2})),
      doctest::Contains("without times or types"));
}

TEST_CASE("blocks are one batch for each hop, the outermost first") {
  const auto g = test::rmat_table(8, 3000, false, false).build(256);
  const thrand::uvector<int64> seeds({9, -1, 0, 9}, exec());
  const auto blocks = graph::sample_blocks(exec(), key, g, seeds, {{4, 0, 2}});
  REQUIRE(blocks.size() == 3);
  ids outputs{9, 0};
  for (int hop = 0; const int fanout : {4, 0, 2}) {
    const thrand::uvector<int64> from(outputs, exec());
    const auto b =
        test::read(graph::sample_neighbors(exec(), key.fold_in(hop), g, from, {{fanout}}));
    const graph::block& block = blocks[2 - hop++];
    CHECK(block.outputs == std::ssize(outputs));
    CHECK((std::vector{block.vertices.to_host(), block.sources.to_host(), block.targets.to_host(),
                       block.edge_ids.to_host()} ==
           std::vector{b.vertices, b.sources, b.targets, b.edge_ids}));
    outputs = b.vertices;
  }
  CHECK(graph::sample_blocks(exec(), key, g, seeds, {}).empty());
}

TEST_CASE("a block's edges have their exact chances, and keep to their seed's time") {
  const auto g = test::table{{{0, 1}, {0, 1}, {0, 1}, {0, 1}}, {}, {1, 2, 3, 4}}.build(2);
  constexpr int n = 10'000;
  const thrand::uvector<int64> seeds(ids(n, 0), exec()), times(ids(n, 3), exec());
  const auto blocks =
      graph::sample_blocks(exec(), key, g, seeds, {.fanouts = {1, 1}, .times = times});
  const ids outer = blocks[0].edge_ids.to_host(), inner = blocks[1].edge_ids.to_host();
  REQUIRE(std::ssize(outer) == n);
  std::vector<int> counts(16);
  for (int i = 0; i < n; ++i) ++counts.at(4 * outer[i] + inner.at(i));
  CHECK(test::misfit(counts, test::pair_chances({1, 1, 1, 0}, true)) < test::limit);
  CHECK(blocks[0].subgraphs.to_host() == blocks[1].subgraphs.to_host());
}

TEST_CASE("options that do not suit the graph are refused") {
  const test::edge_list edges{{0, 1}, {1, 0}};
  const auto plain = test::graph_of(2, edges), timed = test::table{edges, {}, {1, 2}}.build(2),
             typed = test::table{edges, {}, {}, {0, 2}}.build(2);
  const auto refused = [](const char* why, const auto& call) {
    CHECK_THROWS_WITH_AS(call(), doctest::Contains(why), std::invalid_argument);
  };
  refused("need the times of the seeds", [&] { sample(timed, {0}, {{1}}); });
  refused("one time for each seed", [&] { sample(timed, {0}, {{1}}, {1, 2}); });
  refused("built with times", [&] { sample(plain, {0}, {{1}}, {1}); });
  refused("cannot go with replace",
          [&] { sample(timed, {0}, {.replace = true, .most_recent = true}, {1}); });
  refused("built with types", [&] { sample(plain, {0}, {.type_fanouts = {{1}}}); });
  refused("edges of type 2, but type_fanouts ends at type 1",
          [&] { sample(typed, {0}, {.type_fanouts = {{1}, {1}}}); });
  refused("as many hops", [&] { sample(typed, {0}, {.type_fanouts = {{1}, {1}, {1, 1}}}); });
  refused("and not both",
          [&] { sample(typed, {0}, {.fanouts = {1}, .type_fanouts = {{1}, {1}, {1}}}); });
  refused("one time for each edge", [&] { return test::table{edges, {}, {1}}.build(2); });
  refused("edge 1 has a type", [&] { return test::table{edges, {}, {}, {0, -1}}.build(2); });
  refused("edge 0 has a type", [&] { return test::table{edges, {}, {}, {65536, 0}}.build(2); });
}

TEST_CASE("a graph in pinned host memory gives the same samples") {
  const test::table t = test::rmat_table(10, 30'000, true, true);
  const thrand::exec_policy on_host{exec().stream(), thrand::pinned_resource{}};
  const thrand::uvector<test::edge> edges(t.edges, on_host);
  const thrand::uvector<double> weights(t.weights, on_host);
  const thrand::uvector<int64> times(t.times, on_host);
  const thrand::uvector<int> types(t.types, on_host);
  const test::weighted_graph pinned{on_host, 1024, edges, weights, {true, times, types}};
  const auto usual = t.build(1024, true);
  const thrand::uvector<int64> when(ids(50, 10), exec());
  for (const bool weighted : {false, true}) {
    const auto batch_of = [&](const test::weighted_graph& g) {
      return test::arrays_of(test::read(graph::sample_links(
          exec(), key, g, views::counted(edges.begin(), 50),
          {.fanouts = {4, 4}, .weighted = weighted, .times = when}, {.negatives = 1})));
    };
    CHECK((batch_of(pinned) == batch_of(usual)));
  }
}
