#include "support/graphs.hpp"
#include "support/scores.hpp"

namespace {

constexpr thrand::key key{5};

test::edge_list negatives(const test::weighted_graph& g, int64 k,
                          graph::negative_options options = {}) {
  return graph::negative_edges(exec(), key, g, k, options).to_host();
}

}  // namespace

TEST_CASE("negative edges are as many as asked for, different, and not edges") {
  const test::edge_list edges = test::rmat_edges(8, 60'000);
  const auto g = test::graph_of(256, edges);
  const auto present = test::set_of(edges);
  for (const bool loops : {false, true}) {
    for (const bool undirected : {false, true}) {
      std::set<std::pair<int, int>> absent;
      for (int cell = 0; cell < 256 * 256; ++cell) {
        const int u = cell / 256, v = cell % 256;
        if (present.contains({u, v}) || (u == v && !loops)) continue;
        if (!undirected || (u <= v && !present.contains({v, u}))) absent.emplace(u, v);
      }
      auto all = negatives(g, std::ssize(absent), {loops, undirected});
      CHECK(all.size() == absent.size());
      CHECK((test::set_of(all) == absent));
      CHECK_REFUSED(("only " + std::to_string(absent.size())).c_str(),
                    negatives(g, std::ssize(absent) + 1, {loops, undirected}));
      all.resize(9000);
      CHECK((negatives(g, 9000, {loops, undirected}) == all));
    }
  }
}

TEST_CASE("the one pair that a dense graph lacks is found") {
  test::edge_list edges;
  for (int cell = 0; cell < 300 * 300; ++cell) {
    if (cell != 12'345) edges.push_back({cell / 300, cell % 300});
  }
  CHECK(negatives(test::graph_of(300, edges), 1) == test::edge_list{{41, 45}});
}

TEST_CASE("each list of negative edges is as likely as another") {
  const auto g = test::graph_of(3, {{0, 1}, {1, 2}});
  std::vector<int> counts(81);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto two = graph::negative_edges(exec(), key.fold_in(trial), g, 2).to_host();
    ++counts.at(27 * two[0].source + 9 * two[0].target + 3 * two[1].source + two[1].target);
  }
  std::vector<double> chances(81);
  for (const int first : {2, 3, 6, 7}) {
    for (const int second : {2, 3, 6, 7}) chances[9 * first + second] = first != second ? 1 : 0;
  }
  CHECK(test::misfit(counts, chances) < test::limit);
}

TEST_CASE("negative sampling refuses at once what it cannot give") {
  const auto g = test::graph_of(3, {{0, 1}});
  CHECK(negatives(g, 0).empty());
  CHECK(negatives(test::graph_of(0, {}), 0).empty());
  CHECK_REFUSED("at most 6", negatives(g, int64{1} << 60));
  CHECK_REFUSED("k is negative", negatives(g, -1));
  const graph::csr_view unsorted{3, 1, g.offsets().data(), g.targets().data()};
  CHECK_REFUSED("assume_sorted", graph::negative_edges(exec(), key, unsorted, 1));
}
