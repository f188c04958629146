#include "support/graphs.hpp"
#include "support/scores.hpp"

namespace {

using test::ids;

constexpr thrand::key key{4};

struct host_links : graph::batch_of<ids> {
  test::edge_list links;  // by the graph's ids
  ids subgraphs_of_links;
};

host_links sample(const test::weighted_graph& g, const test::edge_list& links,
                  graph::neighbor_options neighbors, const graph::link_options& options = {},
                  const ids& times = {}) {
  const thrand::uvector<test::edge> given(links, exec());
  const thrand::uvector<int64> when(times, exec());
  if (!times.empty()) neighbors.times = when;
  const graph::link_batch b = graph::sample_links(exec(), key, g, given, neighbors, options);
  host_links result{test::read(b), {}, {}};
  const ids sources = b.link_sources.to_host(), targets = b.link_targets.to_host();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    result.links.push_back({static_cast<int>(result.vertices.at(sources[i])),
                            static_cast<int>(result.vertices.at(targets.at(i)))});
    if (result.subgraphs.empty()) continue;
    const int64 subgraph = result.subgraphs[sources[i]];
    result.subgraphs_of_links.push_back(subgraph == result.subgraphs[targets[i]] ? subgraph : -1);
  }
  return result;
}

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
  check({}, [](int u, int /*v*/) { return u == 0; });
  check({.corrupt = graph::link_end::source}, [](int /*u*/, int v) { return v == 1; });
  check({.corrupt = graph::link_end::both}, [](int /*u*/, int /*v*/) { return true; });
  check({.corrupt = graph::link_end::both, .sources = {{0, 3}}, .targets = {{3, 6}}},
        [](int u, int v) { return u < 3 && v >= 3; });

  const auto timed = test::table{t.edges, {}, {1, 2, 3, 4}}.build(6);
  const thrand::uvector<int64> born({0, 0, 0, 5, 6, 0}, exec());
  CHECK(test::misfit(
            count_negatives(timed, links, {.corrupt = graph::link_end::both, .vertex_times = born},
                            {5, 5, 5, 5}),
            chances([](int u, int v) { return u != 4 && v != 4; })) < test::limit);
}

TEST_CASE("links in sorted order cannot be told from their negatives by the edges that remain") {
  constexpr int vertices = 2000, n = 500;
  const auto edges =
      test::one_by_one(graph::make_uniform_edge_iterator(key, vertices, vertices), 8000);
  const auto first_in_order = [&](bool by_target) {
    auto both_ways = test::set_of(edges);
    for (const auto [u, v] : edges) both_ways.emplace(v, u);
    test::edge_list links;
    for (const auto& [u, v] : both_ways)
      links.push_back(by_target ? test::edge{v, u} : test::edge{u, v});
    links.resize(n);
    return links;
  };
  // Most edges of the second graph are of another type, and most of the third are too late. In the
  // fourth, each link first has an edge of the common type.
  test::table typed{edges, {}, {}, std::vector(edges.size(), 1)},
      timed{edges, {}, ids(edges.size())};
  for (const auto e : test::one_by_one(
           graph::make_uniform_edge_iterator(key.fold_in(1), vertices, vertices), 40'000)) {
    for (auto* const t : {&typed, &timed}) t->edges.push_back(e);
    typed.types.push_back(0);
    timed.times.push_back(1);
  }
  test::table nested = typed;
  nested.edges.insert(nested.edges.begin(), edges.begin(), edges.end());
  nested.types.insert(nested.types.begin(), edges.size(), 0);
  for (const auto e : test::one_by_one(
           graph::make_uniform_edge_iterator(key.fold_in(2), vertices, vertices), 400'000)) {
    nested.edges.push_back(e);
    nested.types.push_back(0);
  }
  for (const test::table& t : {test::table{edges}, typed, timed, nested}) {
    const auto g = t.build(vertices, true);
    graph::neighbor_options all{.fanouts = {-1}};
    if (!t.types.empty()) all = {.type_fanouts = {{0}, {-1}}};
    for (const auto corrupt :
         {graph::link_end::target, graph::link_end::source, graph::link_end::both}) {
      for (const bool by_target : {false, true}) {
        CAPTURE(corrupt);
        CAPTURE(by_target);
        const auto b = sample(g, first_in_order(by_target), all,
                              {.negatives = 1, .corrupt = corrupt}, ids(t.times.empty() ? 0 : n));
        std::vector<int> degrees(b.vertices.size());
        for (const int64 source : b.sources) ++degrees[source];
        // The sorted end of a link has next to no edges left, and a uniform vertex has 8.
        int excess = 0;
        const auto ends = b.seed_numbers.begin() + (by_target ? 2 * n : 0);
        for (int i = 0; i < n; ++i) excess += degrees[ends[n + i]] - degrees[ends[i]];
        CHECK(std::abs(excess) < n / 10);
      }
    }
  }
}

namespace {

// Each of these items, from 0, has so many users of its own.
test::edge_list items_in_order(const std::vector<int>& degrees) {
  test::edge_list edges;
  for (int item = 0; item < std::ssize(degrees); ++item) {
    for (int j = 0; j < degrees[item]; ++j)
      edges.push_back({1000 + static_cast<int>(edges.size()), item});
  }
  return edges;
}

}  // namespace

TEST_CASE("where hiding strips the links' ends, new ends have the chances of those") {
  std::vector<int> degrees{2, 3, 4, 5, 6, 7, 8};
  degrees.resize(1000, 2);
  const auto edges = items_in_order(degrees);
  const auto g = test::table{edges}.build(4000, true);
  const auto count_targets = [&](graph::link_options options) {
    options.negatives = 2000;
    const auto drawn = sample(g, {edges.begin(), edges.begin() + 35}, {}, options).links;
    std::vector<int> counts(1000);
    for (int j = 0; j < options.negatives; ++j) ++counts.at(drawn.at(35 + j).target);
    return counts;
  };
  std::vector<double> among_links{0, 3, 4, 5, 6, 7, 8}, uniform(1000, 1);
  among_links.resize(1000);
  uniform[0] = 0;
  CHECK(test::misfit(count_targets({.targets = {{0, 1000}}}), among_links) < test::limit);
  CHECK(test::misfit(count_targets({.targets = {{0, 1000}}, .hide = false}), uniform) <
        test::limit);
  among_links[1] = 0;
  CHECK(test::misfit(count_targets({.targets = {{2, 1000}}}), among_links) < test::limit);
}

TEST_CASE("shuffled links keep uniform negatives, however much of the graph they are") {
  const auto edges = test::rmat_edges(11, 8000);
  const auto g = test::table{edges}.build(2048, true);
  for (const int n : {2, 8, 64, 1000, 4000, 8000}) {
    CAPTURE(n);
    const test::edge_list links(edges.begin(), edges.begin() + n);
    graph::link_options options{.negatives = 1, .corrupt = graph::link_end::both};
    const auto hiding = sample(g, links, {}, options).links;
    options.hide = false;
    CHECK((hiding == sample(g, links, {}, options).links));
  }
}

TEST_CASE("sorted links get negatives like them, though they are a tenth of the graph") {
  auto edges = test::one_by_one(graph::make_uniform_edge_iterator(key, 2000, 2000), 40'000);
  const auto g = test::table{edges}.build(2000);
  edges.resize(4000);
  std::ranges::sort(edges, {}, &test::edge::source);
  edges.resize(256);
  for (const test::edge e : sample(g, edges, {}, {1, graph::link_end::both}).links)
    CHECK(e.source <= edges.back().source);
}

TEST_CASE("links that no negative can look like are refused") {
  const auto edges = items_in_order(std::vector(100, 30));
  const auto g = test::table{edges}.build(4000, true);
  for (const int n : {10, 30, 32, 60, 89, 90}) {
    CAPTURE(n);
    const test::edge_list links(edges.begin() + 30, edges.begin() + 30 + n);
    graph::link_options options{.negatives = 1, .targets = {{0, 100}}};
    const auto check_own_targets = [&] {
      for (const test::edge e : sample(g, links, {{1}}, options).links)
        CHECK((e.target >= links.front().target && e.target <= links.back().target));
    };
    if (n == 90) {
      check_own_targets();
    } else {
      for (const char* words : {"a third of these links share vertex 1.", "shuffle the links"}) {
        CHECK_THROWS_WITH_AS(sample(g, links, {{1}}, options), doctest::Contains(words),
                             std::invalid_argument);
      }
    }
    options.corrupt = graph::link_end::both;
    check_own_targets();
  }

  // Each of ten users has each of ten items, and so their own ends make no negative.
  test::edge_list blocks;
  for (int i = 0; i < 10'000; ++i) blocks.push_back({i / 10, 1000 + i / 100 * 10 + i % 10});
  const auto in_blocks = test::table{blocks}.build(2000, true);
  blocks.resize(100);
  for (const auto corrupt : {graph::link_end::target, graph::link_end::both}) {
    CHECK_THROWS_WITH_AS(sample(in_blocks, blocks, {{1}}, {1, corrupt}),
                         doctest::Contains("share a few vertices"), std::invalid_argument);
  }
}

TEST_CASE("shuffled links are not refused for a vertex that has most of the graph's edges") {
  const auto edges = items_in_order({1500, 300, 100, 40, 20, 20, 10, 5, 3, 2});
  const auto g = test::table{edges}.build(3000, true);
  for (int round = 0; round < 30; ++round) {
    thrand::uvector<test::edge> shuffled(edges, exec());
    thrand::shuffle(exec(), key.fold_in(round), shuffled);
    auto links = shuffled.to_host();
    links.resize(50 * round + 2);
    graph::link_options options{.negatives = 1, .targets = {{0, 10}}};
    const auto hiding = sample(g, links, {}, options).links;
    options.hide = false;
    CHECK((hiding == sample(g, links, {}, options).links));
  }
}

TEST_CASE("the given links come first, and then the negatives of each, in its subgraph") {
  const auto g = test::rmat_table(8, 3000, false, false).build(256);
  const auto b = sample(g, {{9, 1}, {7, 9}}, {.fanouts = {2}, .disjoint = true}, {.negatives = 3});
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
  refused("link 1 can have no negative", {{1, 0}, {0, 1}}, {.negatives = 1});
  refused("negatives must be from 0 up", {{1, 0}}, {.negatives = -1});
  refused("fewer than 2^30 links", {{1, 0}}, {.negatives = 1 << 30});
  refused("targets, from 1 up to 4, is empty or goes beyond the 3 vertices", {{1, 0}},
          {.targets = {{1, 4}}});
  CHECK(sample(g, {{1, 0}}, {{1}}, {.negatives = 1}).links == test::edge_list{{1, 0}, {1, 2}});
}
