#include "support/graphs.hpp"
#include "support/scores.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace {

using ints = std::vector<int>;

constexpr thrand::key key{9};

ints walks(const test::weighted_graph& g, const ints& starts, const graph::walk_options& options) {
  return graph::random_walks(exec(), key, g, thrand::uvector<int>(starts, exec()), options)
      .to_host();
}

// It has a loop, parallel edges, edges that go one way only, a weight of zero, and the sink 5.
struct small_graph {
  test::edge_list edges{{0, 1}, {0, 2}, {0, 3}, {1, 0}, {1, 0}, {1, 1}, {1, 2}, {1, 3}, {1, 3},
                        {1, 4}, {1, 5}, {2, 0}, {2, 1}, {2, 4}, {3, 1}, {3, 2}, {4, 0}, {4, 5}};
  std::vector<double> weights{3, 1, 1, 1, 0.5, 2, 3, 1, 1, 2, 1, 2, 0, 1, 1, 4, 1, 1};
  test::weighted_graph g = test::graph_of(6, edges, weights);
  std::set<std::pair<int, int>> pairs = test::set_of(edges);

  // The chance of each walk from 0, whose steps plus one are the digits of its place in base 7.
  [[nodiscard]] std::vector<double> chances(const graph::walk_options& options) const {
    struct partial {
      int code, previous, at;
      long double chance;
    };
    std::vector<partial> all{{0, -1, 0, 1}};
    for (int step = 0; step < options.steps; ++step) {
      for (const partial& w : std::exchange(all, {})) {
        std::vector<long double> to(6);
        for (std::size_t i = 0; i < edges.size(); ++i) {
          const auto [from, x] = edges[i];
          const long double divisor = w.previous == -1                  ? 1
                                      : x == w.previous                 ? options.p
                                      : pairs.contains({w.previous, x}) ? 1
                                                                        : options.q;
          if (from == w.at) to[x] += (options.weighted ? weights[i] : 1) / divisor;
        }
        const long double total = std::accumulate(to.begin(), to.end(), 0.0L);
        if (total == 0) {
          all.push_back({7 * w.code, -1, -1, w.chance});
          continue;
        }
        all.push_back({7 * w.code + 1, -1, 0, w.chance * options.restart});
        for (int x = 0; x < 6; ++x) {
          all.push_back(
              {7 * w.code + x + 1, w.at, x, w.chance * (1 - options.restart) * to[x] / total});
        }
      }
    }
    std::vector<double> result(343);
    // What is too rare to be seen must not be seen.
    for (const partial& w : all)
      result[w.code] += w.chance > 1e-12 ? static_cast<double>(w.chance) : 0;
    return result;
  }

  [[nodiscard]] ints counts(const graph::walk_options& options) const {
    ints result(343);
    const ints all = walks(g, ints(200'000, 0), options);
    for (auto w = all.begin(); w != all.end(); w += 4)
      ++result.at(49 * w[1] + 7 * w[2] + w[3] + 57);
    return result;
  }
};

}  // namespace

TEST_CASE("walks of three steps have their exact chances") {
  const small_graph s;
  constexpr double least = std::numeric_limits<double>::denorm_min();
  constexpr double most = std::numeric_limits<double>::max();
  const std::pair<double, double> biases[] = {
      {1, 1},       {0.5, 2},       {4, 0.25},     {0.1, 1},      {0.02, 0.3}, {30, 40},
      {1e30, 3e30}, {1e-30, 3e-30}, {least, most}, {most, least}, {most, most}};
  for (const auto& bias : biases) {
    for (const bool weighted : {false, true}) {
      for (const double restart : {0.0, 0.3}) {
        CAPTURE(bias.first);
        CAPTURE(bias.second);
        const graph::walk_options options{3, weighted, restart, bias.first, bias.second};
        CHECK(test::misfit(s.counts(options), s.chances(options)) < test::limit);
      }
    }
  }
  const ints counts = s.counts({.steps = 3, .p = 0.5, .q = 2});
  CHECK(test::misfit(counts, s.chances({.steps = 3, .p = 0.55, .q = 2})) > test::limit);
  CHECK(test::misfit(counts, s.chances({.steps = 3, .p = 0.5, .q = 2.2})) > test::limit);
}

TEST_CASE("node2vec is exact where rejection gives up") {
  // From 1, having come from 0, the one far edge would be accepted, but is hardly ever drawn.
  const test::edge_list edges{{0, 1}, {0, 3}, {0, 5}, {0, 6}, {1, 0}, {1, 2},
                              {1, 3}, {1, 3}, {1, 4}, {1, 5}, {1, 7}};
  const std::vector<double> weights{1, 0, 0, 0, 4, 1e-9, 1, 2, 2e-9, 5, 4e-9};
  const ints all = walks(test::graph_of(8, edges, weights), ints(100'000, 0),
                         {.steps = 2, .weighted = true, .p = 2, .q = 1e-9});
  ints counts(8);
  for (std::size_t i = 2; i < all.size(); i += 3) ++counts.at(all[i]);
  CHECK(test::misfit(counts, {2, 0, 1, 3, 2, 5, 0, 4}) < test::limit);
}

TEST_CASE("node2vec ends on the hub of a star, whatever p and q are") {
  test::edge_list spokes;
  for (int leaf = 1; leaf <= 200'000; ++leaf) spokes.push_back({0, leaf});
  const auto star = test::graph_of(200'001, spokes, {}, {.undirected = true});
  for (const double p : {1e-300, 1.0, 1e300}) {
    for (const double q : {1e-100, 1.0, 1e100}) {
      const ints all = walks(star, ints(200, 7), {.steps = 100, .p = p, .q = q});
      const auto returns = std::count(all.begin(), all.end(), 7);
      CHECK(std::count(all.begin(), all.end(), 0) == 200 * 50);
      CHECK((p < q ? returns == int64{200} * 51 : returns < 210));
    }
  }
}

TEST_CASE("a sink pads the walk") {
  const auto g = test::graph_of(5, {{0, 1}, {0, 2}, {1, 3}, {2, 3}}, {1, 0, 0, 1});
  CHECK(walks(g, {3, 4, 1, -1}, {.steps = 2}) == ints{3, -1, -1, 4, -1, -1, 1, 3, -1, -1, -1, -1});
  CHECK(walks(g, {0}, {.steps = 3, .weighted = true, .q = 2}) == ints{0, 1, -1, -1});
  CHECK(walks(g, {3, 1}, {.steps = 2, .restart = 1}) == ints{3, -1, -1, 1, 1, 1});
  CHECK(walks(g, {2, 0}, {.steps = 0}) == ints{2, 0});
  CHECK(walks(g, {}, {.steps = 5}).empty());
}

TEST_CASE("a walk depends on its start and its number, and not on the rest of its batch") {
  const auto g = test::graph_of(512, test::rmat_edges(9, 9000), {}, {.undirected = true});
  const ints starts{4, 0, 4, 256, -1, 4, 0};
  const ints numbers{0, 0, 1, 0, 0, 2, 1};
  const ints together = walks(g, starts, {.steps = 30, .p = 2, .first_walk = 10});
  std::set<ints> different;
  for (int64 i = 0; i < 7; ++i) {
    const ints alone = walks(g, {starts[i]}, {.steps = 20, .p = 2, .first_walk = 10 + numbers[i]});
    CHECK(std::equal(alone.begin(), alone.end(), together.begin() + 31 * i));
    different.insert(alone);
  }
  CHECK(different.size() == 7);
}

TEST_CASE_TEMPLATE("walks of any length fill their array and no more", Id, int, int64) {
  test::edge_list ring;
  for (int v = 0; v < 30; ++v) ring.push_back({v, (v + 1) % 30});
  const auto g = test::graph_of(30, ring);
  for (const int length : {1, 3, 7, 8, 9, 16, 21}) {
    auto out = test::filled<Id>(11 * length + 9, -7);
    graph::random_walks_into(exec(), key, g, views::iota(11), {length - 1},
                             views::counted(out.data() + 1, int64{11} * length));
    std::vector<Id> expected(out.size(), -7);
    for (int i = 0; i < 11 * length; ++i) expected[i + 1] = (i / length + i % length) % 30;
    CHECK(out.to_host() == expected);
  }
}

TEST_CASE("walks name what is wrong, and leave the output untouched") {
  const auto g = test::graph_of(3, {{0, 1}});
  auto out = test::filled(6, -7);
  const thrand::uvector<int> starts({0, -2, 3}, exec());
  CHECK_REFUSED("seed or start 1 is not a vertex",
                graph::random_walks_into(exec(), key, g, starts, {1}, out));
  CHECK_REFUSED("steps + 1 ids", graph::random_walks_into(exec(), key, g, starts, {2}, out));
  CHECK(out.to_host() == ints(6, -7));

  CHECK_REFUSED("steps must be", walks(g, {0}, {.steps = -1}));
  CHECK_REFUSED("steps must be", walks(g, {0}, {.steps = int64{1} << 32}));
  CHECK_REFUSED("restart must be", walks(g, {0}, {.restart = 1.5}));
  CHECK_REFUSED("first_walk", walks(g, {0}, {.first_walk = -1}));
  for (const double bad : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    CHECK_REFUSED("positive and finite", walks(g, {0}, {.p = bad}));
    CHECK_REFUSED("positive and finite", walks(g, {0}, {.q = bad}));
  }
  const graph::csr_view unsorted{3, 1, g.offsets().data(), g.targets().data()};
  CHECK_REFUSED("assume_sorted",
                graph::random_walks(exec(), key, unsorted, views::iota(1), {.q = 2}));
}
