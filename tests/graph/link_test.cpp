#include "support/links.hpp"
#include "support/scores.hpp"

namespace {

using test::ids;
using test::new_target;

constexpr thrand::key key{4};
constexpr test::link_sampler sample{key};

// How often each cell of the adjacency matrix is a negative of the one link.
std::vector<int> count_negatives(const test::weighted_graph& g, const test::edge_list& links,
                                 graph::link_options options, const ids& times = {}) {
  options.negatives = 20'000;
  const auto drawn = sample(g, links, {}, options, times).links;
  std::vector<int> counts(static_cast<std::size_t>(g.vertices() * g.vertices()));
  for (int j = 0; j < options.negatives; ++j) {
    const test::edge e = drawn.at(links.size() + j);
    ++counts[e.source * g.vertices() + e.target];
  }
  return counts;
}

}  // namespace

TEST_CASE(
    "a link batch is a batch of the graph without the links, their reverses and their copies") {
  for (int labels = 0; labels < 4; ++labels) {
    const test::table all = test::rmat_table(8, 12'000, (labels & 1) != 0, (labels & 2) != 0);
    test::edge_list links(all.edges.begin(), all.edges.begin() + 150);
    links.insert(links.end(), {links[0], {links[1].target, links[1].source}, {255, 254}});
    const auto given = test::set_of(links);
    const ids times(all.times.empty() ? 0 : links.size(), 20);

    // Moving them to a vertex of their own keeps the ids. A race needs the places kept too.
    test::table moved = all, zeroed = all;
    for (std::size_t i = 0; i < all.edges.size(); ++i) {
      const auto [u, v] = all.edges[i];
      if (!given.contains({u, v}) && !given.contains({v, u})) continue;
      moved.edges[i] = {256, 256};
      zeroed.weights[i] = 0;
    }
    const auto g = all.build(257), without = moved.build(257), weightless = zeroed.build(257);
    for (int flags = 0; flags < 8; ++flags) {
      CAPTURE(labels);
      CAPTURE(flags);
      const graph::neighbor_options options{
          .fanouts = flags < 4 ? std::vector{4, 3} : std::vector{40},
          .replace = (flags & 1) != 0,
          .weighted = (flags & 2) != 0,
          .disjoint = flags == 4};
      const auto b = sample(g, links, options, {}, times);
      CHECK((b.links == links));
      const auto& peer = options.weighted ? weightless : without;
      CHECK((test::arrays_of(b) ==
             test::arrays_of(sample(peer, links, options, {.hide = false}, times))));
      CHECK((b.edge_ids != sample(g, links, options, {.hide = false}, times).edge_ids));
    }
  }
}

TEST_CASE("without hiding, a link batch is a plain batch of the sources and then the targets") {
  const auto g = test::rmat_table(8, 3000, false, false).build(256);
  const auto b = sample(g, {{0, 1}, {7, 0}}, {{3, 3}}, {.hide = false});
  const thrand::uvector<int> seeds({0, 7, 1, 0}, exec());
  CHECK((test::arrays_of(b) ==
         test::arrays_of(test::read(graph::sample_neighbors(exec(), key, g, seeds, {{3, 3}})))));
}

TEST_CASE("the edges that remain have their exact chances") {
  // The link's edge is given twice, and in one case outweighs the others by far.
  constexpr int copies = 20'000;
  for (const double heavy : {4.0, 1e200}) {
    const test::table star{{{0, 1}, {0, 2}, {0, 2}, {0, 3}, {0, 4}}, {1, heavy, 3, 2, 5}};
    const auto g = star.repeated(copies, 5).build(5 * copies);
    const auto reversed = test::table{{{2, 0}}}.repeated(copies, 5).edges;
    for (int flags = 0; flags < 4; ++flags) {
      const bool replace = (flags & 1) != 0, weighted = (flags & 2) != 0;
      const auto b = sample(g, reversed, {{2}, replace, weighted});
      REQUIRE(std::ssize(b.edge_ids) == 2 * copies);
      const std::vector<double> even{1, 0, 0, 1, 1}, uneven{1, 0, 0, 2, 5};
      test::check_pairs(b.edge_ids, weighted ? uneven : even, weighted ? even : uneven, replace);
    }
  }
}

TEST_CASE("negatives are uniform among the pairs that are no edge, link or loop") {
  const test::table t{{{0, 1}, {0, 2}, {3, 0}, {4, 1}}};
  const auto g = t.build(6);
  const test::edge_list links{{0, 1}, {0, 5}, {2, 1}, {4, 0}};
  const auto chances = [&](const auto& may_be) {
    std::vector<double> cells(36);
    for (int i = 0; i < 36; ++i) cells[i] = i / 6 != i % 6 && may_be(i / 6, i % 6) ? 1 : 0;
    for (const auto& list : {t.edges, links}) {
      for (const auto [u, v] : list) cells[u * 6 + v] = 0;
    }
    return cells;
  };
  const auto check = [&](const graph::link_options& options, const auto& may_be) {
    CHECK(test::misfit(count_negatives(g, links, options), chances(may_be)) < test::limit);
  };
  check({.corrupt = new_target}, [](int u, int /*v*/) { return u == 0; });
  check({.corrupt = graph::link_end::source}, [](int /*u*/, int v) { return v == 1; });
  check({}, [](int /*u*/, int /*v*/) { return true; });
  check({.corrupt = graph::link_end::both, .sources = {{0, 3}}, .targets = {{3, 6}}},
        [](int u, int v) { return u < 3 && v >= 3; });

  const auto timed = test::table{t.edges, {}, {1, 2, 3, 4}}.build(6);
  const thrand::uvector<int64> born({0, 0, 0, 5, 6, 0}, exec());
  CHECK(test::misfit(
            count_negatives(timed, links, {.corrupt = graph::link_end::both, .vertex_times = born},
                            {5, 5, 5, 5}),
            chances([](int u, int v) { return u != 4 && v != 4; })) < test::limit);
}

TEST_CASE("an early link gets its negatives from the few vertices that exist, with one chance") {
  // Of so many vertices, only four exist. The pairs of the larger graph are too many to go through.
  for (const int vertices : {400, 400'000}) {
    CAPTURE(vertices);
    const int step = vertices / 4;
    ids born(static_cast<std::size_t>(vertices), 9);
    for (int j = 0; j < 4; ++j) born.at(j * step + 1) = j;
    const thrand::uvector<int64> times(born, exec());
    const test::edge_list edges{{1, step + 1}, {1, 2 * step + 1}};
    const auto g = test::table{edges, {}, {1, 2}}.build(vertices, true);
    const int n = vertices == 400 ? 4000 : 2;
    const auto drawn =
        sample(g, {edges[0]}, {}, {.negatives = n, .vertex_times = times}, {3}).links;
    std::vector<int> counts(16);
    for (int j = 1; j <= n; ++j) {
      const auto [u, v] = drawn.at(j);
      REQUIRE(std::max(born.at(u), born.at(v)) <= 3);
      ++counts.at(4 * born[u] + born[v]);
    }
    const std::vector<double> chances{0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 0};
    if (n > 2) CHECK(test::misfit(counts, chances) < test::limit);
    CHECK_THROWS_WITH(sample(g, {edges[0]}, {}, {.negatives = 1, .vertex_times = times}, {1}),
                      doctest::Contains("link 0 can have no negative"));
  }
}

TEST_CASE("with vertex times, the few negatives of a nearly full graph have one chance") {
  test::edge_list edges;
  std::vector<double> chances(400);
  for (int i = 0; i < 400; ++i) {
    if (i % 190 == 7) chances[i] = 1;
    if (i % 190 != 7) edges.push_back({i / 20, i % 20});
  }
  const auto g = test::table{edges, {}, ids(edges.size())}.build(20);
  const thrand::uvector<int64> born(ids(20), exec());
  CHECK(test::misfit(count_negatives(g, {{0, 1}}, {.vertex_times = born}, {0}), chances) <
        test::limit);
}

TEST_CASE("the given links come first, and then the negatives of each, in its subgraph") {
  const auto g = test::rmat_table(8, 3000, false, false).build(256);
  const auto b = sample(g, {{9, 1}, {7, 9}}, {.fanouts = {2}, .disjoint = true}, {3, new_target});
  ids sources;
  for (const test::edge e : b.links) sources.push_back(e.source);
  CHECK(sources == ids{9, 7, 9, 9, 9, 7, 7, 7});
  CHECK(b.subgraphs_of_links == ids{0, 1, 0, 0, 0, 1, 1, 1});
  CHECK(sample(g, {}, {{2}}, {.negatives = 3}).vertex_offsets == ids{0, 0, 0});
}

TEST_CASE("a sorted view serves for links, once its order is proven") {
  const test::arrays good{{0, 2, 3, 3}, {1, 2, 0}, {1, 1, 1}}, bad{{0, 2, 3, 3}, {2, 1, 0}};
  const thrand::uvector<test::edge> links({{1, 0}}, exec());
  const auto run = [&](const auto& g, bool weighted = false) {
    return graph::sample_links(exec(), key, g, links, {.fanouts = {-1}, .weighted = weighted});
  };
  CHECK(run(good.view().assume_sorted(), true).edge_ids.to_host() == ids{1});
  CHECK_THROWS_WITH(run(good.view()), doctest::Contains("assume_sorted()"));
  CHECK_THROWS_WITH(run(bad.view().assume_sorted()), doctest::Contains("target 1 is below"));
}

TEST_CASE("bad links are refused by their number") {
  const auto g = test::graph_of(3, {{0, 1}, {0, 2}});
  const auto refused = [&](const char* why, const test::edge_list& links,
                           const graph::link_options& options) {
    CHECK_THROWS_WITH_AS(sample(g, links, {{1}}, options), doctest::Contains(why),
                         std::invalid_argument);
  };
  refused("link 1 has an end that is not a vertex", {{1, 0}, {1, 3}, {-1, 0}}, {.negatives = 1});
  refused("link 1 can have no negative", {{1, 0}, {0, 1}}, {1, new_target});
  refused("negatives must be from 0 up", {{1, 0}}, {.negatives = -1});
  refused("fewer than 2^30 links", {{1, 0}}, {.negatives = 1 << 30});
  refused("targets, from 1 up to 4, is empty or goes beyond the 3 vertices", {{1, 0}},
          {.targets = {{1, 4}}});
  refused("only one has a range", {{1, 0}}, {.negatives = 1, .sources = {{0, 3}}});
  refused("only one has a range", {{1, 0}}, {.negatives = 1, .targets = {{0, 3}}});
  CHECK(sample(g, {{1, 0}}, {{1}}, {1, new_target}).links == test::edge_list{{1, 0}, {1, 2}});
}
