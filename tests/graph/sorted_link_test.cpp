#include "support/links.hpp"
#include "support/scores.hpp"

namespace {

using test::ids;
using test::new_target;

constexpr thrand::key key{4};
constexpr test::link_sampler sample{key};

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

TEST_CASE("where hiding strips the links' ends, new ends have the chances of those") {
  std::vector<int> degrees{2, 3, 4, 5, 6, 7, 8};
  degrees.resize(1000, 2);
  const auto edges = items_in_order(degrees);
  const auto g = test::table{edges}.build(4000, true);
  const auto count_targets = [&](graph::link_options options) {
    options.negatives = 2000;
    options.corrupt = new_target;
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
    graph::link_options options{.negatives = 1, .corrupt = new_target, .targets = {{0, 100}}};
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
    options.sources = {{0, 4000}};
    check_own_targets();
  }

  // Each of ten users has each of ten items, and so their own ends make no negative.
  test::edge_list blocks;
  for (int i = 0; i < 10'000; ++i) blocks.push_back({i / 10, 1000 + i / 100 * 10 + i % 10});
  const auto in_blocks = test::table{blocks}.build(2000, true);
  blocks.resize(100);
  for (const int side : {10, 3}) {
    CAPTURE(side);
    std::erase_if(blocks,
                  [&](test::edge e) { return e.source >= side || e.target >= 1000 + side; });
    for (const auto corrupt : {graph::link_end::target, graph::link_end::both}) {
      CHECK_THROWS_WITH_AS(sample(in_blocks, blocks, {{1}}, {1, corrupt}),
                           doctest::Contains("share a few vertices"), std::invalid_argument);
    }
  }
}

TEST_CASE("even two links in sorted order get negatives whose ends have as few edges left") {
  for (const int degree : {2, 20}) {
    const auto edges = items_in_order(std::vector(1000, degree));
    const auto g = test::table{edges}.build(1000 + 1000 * degree, true);
    const graph::vertex_range items{0, 1000}, users{1000, g.vertices()};
    for (const int n : {2, 4, 8, 16}) {
      CAPTURE(degree);
      CAPTURE(n);
      test::edge_list links(edges.begin() + 40, edges.begin() + 40 + n);
      const auto check = [&](const graph::link_options& options, int first_end) {
        const auto b = sample(g, links, {{-1}}, options);
        for (int i = first_end; i < first_end + 2 * n; ++i)
          CHECK(std::ranges::count(b.sources, b.seed_numbers[i]) == std::max(degree - n, 0));
      };
      check({.negatives = 1, .sources = users, .targets = items}, 2 * n);
      for (test::edge& e : links) std::swap(e.source, e.target);
      check({.negatives = 1, .sources = items, .targets = users}, 0);
    }
  }
}

TEST_CASE("where the links' own ends make no pair, a negative keeps to the side that loses more") {
  // Vertices 0 and 1 are in the first of many cliques, and their links have two ends in common.
  test::edge_list cliques;
  for (int i = 0; i < 144'000; ++i) cliques.push_back({i / 12, i / 144 * 12 + i % 12});
  std::erase_if(cliques, [](test::edge e) { return e.source == e.target; });
  const auto g = test::table{cliques}.build(12'000);
  test::edge_list links{{0, 2}, {0, 3}, {0, 4}, {1, 3}, {1, 4}, {1, 5}};
  for (const test::edge e : sample(g, links, {}, {.negatives = 9}).links) CHECK(e.source < 2);
  for (test::edge& e : links) std::swap(e.source, e.target);
  for (const test::edge e : sample(g, links, {}, {.negatives = 9}).links) CHECK(e.target < 2);
}

TEST_CASE("a few links with one target are refused, unless shuffling could give them") {
  const auto edges = items_in_order(std::vector(1000, 20));
  const auto g = test::table{edges}.build(21'000, true);
  const auto run = [&](int n) {
    return sample(g, {edges.begin(), edges.begin() + n}, {}, {1, new_target, {}, {{0, 1000}}});
  };
  // A shuffled batch of n has one target once in 1000^(n - 1).
  for (const int n : {2, 3}) CHECK(std::ssize(run(n).links) == 2 * n);
  for (const int n : {5, 8})
    CHECK_THROWS_WITH_AS(run(n), doctest::Contains("shuffle the links"), std::invalid_argument);
}

TEST_CASE("small shuffled batches are never refused, and nearly all keep uniform negatives") {
  // In the second graph, most pairs have several edges.
  for (const std::size_t pairs : {600, 100}) {
    CAPTURE(pairs);
    auto edges = test::one_by_one(graph::make_uniform_edge_iterator(key, 100, 100), 600);
    for (std::size_t i = pairs; i < edges.size(); ++i) edges[i] = edges[edges[i].source];
    const auto g = test::table{edges}.build(100, true);
    int redrawn = 0;
    for (int64 i = 0; i < 200; ++i) {
      const test::edge_list links(edges.begin() + 2 * i, edges.begin() + 2 * i + 2 + i % 7);
      graph::link_options options{1, i % 2 == 0 ? new_target : graph::link_end::both};
      const auto hiding = sample(g, links, {}, options).links;
      options.hide = false;
      redrawn += hiding != sample(g, links, {}, options).links ? 1 : 0;
    }
    CHECK(redrawn <= 8);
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
    graph::link_options options{.negatives = 1, .corrupt = new_target, .targets = {{0, 10}}};
    const auto hiding = sample(g, links, {}, options).links;
    options.hide = false;
    CHECK((hiding == sample(g, links, {}, options).links));
  }
}
