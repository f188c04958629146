#include "support/graphs.hpp"
#include "support/scores.hpp"

#include <map>
#include <numeric>

namespace {

using test::ids;
using host_batch = graph::batch_of<ids>;

constexpr thrand::key key{3};

host_batch sample(const test::weighted_graph& g, const ids& seeds,
                  const graph::neighbor_options& options, thrand::key k = key) {
  return test::read(
      graph::sample_neighbors(exec(), k, g, thrand::uvector<int64>(seeds, exec()), options));
}

ids count_to(int64 n) {
  ids all(n);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// The ids of the edges that each hop and vertex drew.
std::map<std::pair<int, int64>, ids> draws_of(const host_batch& b) {
  std::map<std::pair<int, int64>, ids> draws;
  for (int hop = 0; hop + 1 < std::ssize(b.edge_offsets); ++hop) {
    for (int64 e = b.edge_offsets[hop]; e < b.edge_offsets[hop + 1]; ++e) {
      draws[{hop, b.vertices.at(b.sources[e])}].push_back(b.edge_ids[e]);
    }
  }
  return draws;
}

// How often each of many vertices with these weights draws edge a and then edge b, at a * degree +
// b.
std::vector<int> count_pairs(const std::vector<double>& weights, bool replace, bool weighted) {
  constexpr int vertices = 30'000;
  const auto degree = static_cast<int>(weights.size());
  test::table star{{}, weights};
  for (int j = 0; j < degree; ++j) star.edges.push_back({0, j});
  const auto b = sample(star.repeated(vertices, 1).build(vertices + degree), count_to(vertices),
                        {{2}, replace, weighted});
  REQUIRE(std::ssize(b.targets) == int64{2} * vertices);
  return test::count_pairs(b.edge_ids, degree);
}

struct scene {
  test::edge_list edges = test::rmat_edges(11, 40'000);
  std::vector<double> weights = test::some_weights(edges.size());
  test::weighted_graph g = test::graph_of(2048, edges, weights);
  ids seeds{0, 2047, 5, 0, -1, 700, 1024, 5};

  // Follows the manual, and takes from the batch only which edges were drawn.
  void check(const graph::neighbor_options& options) const {
    const host_batch b = sample(g, seeds, options);
    auto draws = draws_of(b);
    std::vector<int> degrees(2048);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      degrees[edges[i].source] += !options.weighted || weights[i] != 0 ? 1 : 0;
    }

    host_batch expected{.vertex_offsets = {0}, .edge_offsets = {0}};
    std::map<int64, int64> numbers;
    ids frontier;
    const auto reach = [&](int64 v) {
      const bool is_new = numbers.emplace(v, numbers.size()).second;
      if (is_new) expected.vertices.push_back(v);
      if (is_new || (!options.expand_once &&
                     std::find(frontier.begin(), frontier.end(), v) == frontier.end())) {
        frontier.push_back(v);
      }
      return numbers[v];
    };
    for (const int64 v : seeds) expected.seed_numbers.push_back(v == -1 ? -1 : reach(v));
    expected.vertex_offsets.push_back(std::ssize(numbers));
    bool sound = true;
    for (int hop = 0; hop < std::ssize(options.fanouts); ++hop) {
      const int k = options.fanouts[hop];
      for (const int64 v : std::exchange(frontier, {})) {
        const ids& drawn = draws[{hop, v}];
        const bool repeats = options.replace && k != -1 && degrees[v] != 0;
        sound &= std::ssize(drawn) == (k == -1   ? degrees[v]
                                       : repeats ? k
                                                 : std::min(k, degrees[v]));
        sound &= repeats || std::set(drawn.begin(), drawn.end()).size() == drawn.size();
        for (const int64 id : drawn) {
          sound &= edges.at(id).source == v && (!options.weighted || weights[id] != 0);
          expected.sources.push_back(numbers[v]);
          expected.targets.push_back(reach(edges[id].target));
          expected.edge_ids.push_back(id);
        }
      }
      expected.vertex_offsets.push_back(std::ssize(numbers));
      expected.edge_offsets.push_back(std::ssize(expected.sources));
    }
    CHECK(sound);
    CHECK((test::arrays_of(b) == test::arrays_of(expected)));
    const auto most = graph::max_batch_size(g, std::ssize(seeds), options);
    CHECK(most.vertices >= std::ssize(b.vertices));
    CHECK(most.edges >= std::ssize(b.sources));
  }
};

}  // namespace

TEST_CASE("each ordered pair of four neighbours is as likely as another") {
  const std::vector<double> even(4, 1);
  for (const bool replace : {false, true}) {
    const auto counts = count_pairs({1, 2, 3, 4}, replace, false);
    CHECK(test::misfit(counts, test::pair_chances(even, replace)) < test::limit);
    CHECK(test::misfit(counts, test::pair_chances({1, 1, 1, 1.15}, replace)) > test::limit);
  }
}

TEST_CASE("weighted neighbours have their exact chances") {
  for (const bool replace : {false, true}) {
    for (const double scale : {1.0, 1e-310, 1e307}) {
      const auto counts = count_pairs({scale, 0, 2 * scale, 5 * scale, 0.5 * scale}, replace, true);
      CHECK(test::misfit(counts, test::pair_chances({1, 0, 2, 5, 0.5}, replace)) < test::limit);
    }
  }
  // The light edges keep their proportion once the heavy one is gone.
  const auto counts = count_pairs({1, 1e200, 3}, false, true);
  CHECK(test::misfit(counts, {0, 0, 0, 1, 0, 3, 0, 0, 0}) < test::limit);
}

TEST_CASE("a vertex draws independently at each hop") {
  test::edge_list edges;
  for (int cell = 0; cell < 3 * 3; ++cell) edges.push_back({cell / 3, cell % 3});
  // Every vertex reaches one other, so the batch is a walk that comes back to each vertex often.
  const auto b = sample(test::graph_of(3, edges), {0}, {std::vector<int>(1000, 1)});
  std::vector<int> counts(9);
  for (const int64 id : b.edge_ids) ++counts.at(id);
  CHECK(test::misfit(counts, std::vector<double>(9, 1)) < test::limit);
}

TEST_CASE("fanout -1 takes every edge of a directed cycle") {
  const auto g = test::graph_of(4, {{2, 3}, {3, 0}, {0, 1}, {1, 2}});
  const auto b = sample(g, {2}, {{-1, -1, -1, -1}});
  CHECK(b.vertices == ids{2, 3, 0, 1});
  CHECK(b.sources == ids{0, 1, 2, 3});
  CHECK(b.targets == ids{1, 2, 3, 0});
  CHECK(b.edge_ids == ids{0, 1, 2, 3});
  CHECK(b.vertex_offsets == ids{0, 1, 2, 3, 4, 4});
  CHECK(sample(g, {0, 1, 2, 3}, {{-1}}).edge_ids == ids{2, 3, 0, 1});
}

TEST_CASE("a batch is laid out as the manual says, under every option") {
  const scene s;
  for (int flags = 0; flags < 8; ++flags) {
    for (const auto& fanouts :
         std::vector<std::vector<int>>{{15, 10, 5}, {2, -1}, {700}, {3, 0, 3}, {}}) {
      CAPTURE(flags);
      s.check({fanouts, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0});
    }
  }
}

TEST_CASE("what a seed reaches is unchanged by the rest of its batch") {
  const scene s;
  for (int flags = 0; flags < 4; ++flags) {
    const graph::neighbor_options options{{4, 3, 2}, (flags & 1) != 0, (flags & 2) != 0};
    decltype(draws_of({})) apart;
    for (const int64 seed : s.seeds) {
      for (const auto& [where, drawn] : draws_of(sample(s.g, {seed}, options))) {
        CHECK(apart.emplace(where, drawn).first->second == drawn);
      }
    }
    CHECK((draws_of(sample(s.g, s.seeds, options)) == apart));
    CHECK((draws_of(sample(s.g, {s.seeds.rbegin(), s.seeds.rend()}, options)) == apart));
    CHECK((draws_of(sample(s.g, s.seeds, options, thrand::key{4})) != apart));
  }
}

TEST_CASE("a batch in the caller's arrays is padded, and needs no more room than it uses") {
  const scene s;
  const thrand::uvector<int64> seeds(s.seeds, exec());
  for (const bool weighted : {false, true}) {
    const graph::neighbor_options options{.fanouts = {6, 4}, .weighted = weighted};
    const host_batch exact = sample(s.g, s.seeds, options);
    const graph::batch_size used{std::ssize(exact.vertices), std::ssize(exact.sources)};
    for (const auto size : {graph::max_batch_size(s.g, 8, options), used, {5000, 9000}}) {
      test::room out{size, 8, 2};
      graph::sample_neighbors_into(exec(), key, s.g, seeds, options, out.spans());
      host_batch padded = exact;
      padded.vertices.resize(size.vertices, -1);
      for (ids* const v : {&padded.sources, &padded.targets, &padded.edge_ids})
        v->resize(size.edges, -1);
      CHECK((test::arrays_of(test::read(out)) == test::arrays_of(padded)));
    }

    const auto check_fault = [&](graph::batch_size size, thrand::input_fault fault, int64 needed) {
      test::room out{size, 8, 2};
      thrand::scalar<thrand::input_status> status{exec()};
      graph::sample_neighbors_into(exec(), key, s.g, seeds, options, out.spans(), status);
      CHECK(status.get().fault == fault);
      CHECK(status.get().index == needed);
      CHECK(out.vertex_offsets.to_host() == ids(4, 0));
      CHECK(out.edge_offsets.to_host() == ids(3, 0));
      CHECK(out.vertices.to_host() == ids(size.vertices, -1));
      CHECK(out.targets.to_host() == ids(size.edges, -1));
    };
    using enum thrand::input_fault;
    check_fault({used.vertices, used.edges - 1}, no_room_for_edges, used.edges);
    check_fault({used.vertices, 0}, no_room_for_edges, exact.edge_offsets[1]);
    check_fault({used.vertices - 1, used.edges}, no_room_for_vertices, used.vertices);
  }
}

TEST_CASE("edge ids and seed numbers may be left out") {
  const scene s;
  const graph::neighbor_options options{{3}};
  test::room out{{4, 3}, 1, 1};
  auto spans = out.spans();
  spans.edge_ids = spans.seed_numbers = {};
  graph::sample_neighbors_into(exec(), key, s.g, views::iota(1), options, spans);
  CHECK(out.targets.to_host() == sample(s.g, {0}, options).targets);
}

TEST_CASE("a batch of its own grows to the size it needs") {
  const graph::csr g{exec(), 1000,
                     views::counted(graph::make_uniform_edge_iterator(key, 1000), 700'000)};
  const auto b = graph::sample_neighbors(exec(), key, g, views::iota(1000), {{-1, -1}});
  CHECK(b.edge_offsets.to_host() == ids{0, 700'000, 1'400'000});
  CHECK(thrand::sum(exec(), b.edge_ids).get() == int64{700'000} * 699'999);
}

TEST_CASE("a small batch of its own does not keep the room of a large one") {
  const scene s;
  const thrand::uvector<int> seeds({2047}, exec());
  const auto b = graph::sample_neighbors(exec(), key, s.g, seeds, {{-1}});
  CHECK(b.sources.capacity() < 100);
  CHECK(b.vertices.capacity() < 100);
}

TEST_CASE("batches may be empty") {
  const auto g = test::graph_of(3, {{0, 1}});
  CHECK(sample(g, {}, {{2, 2}}).vertex_offsets == ids{0, 0, 0, 0});
  CHECK(sample(g, {2}, {{2, 2}, true}).vertex_offsets == ids{0, 1, 1, 1});
  CHECK(sample(test::graph_of(0, {}), {-1}, {{2}, false, true}).seed_numbers == ids{-1});
}

TEST_CASE("neighbour sampling names what is wrong") {
  const auto g = test::graph_of(3, {{0, 1}});
  CHECK_REFUSED("seed or start 1 is not a vertex", sample(g, {0, 3, -2}, {{2}}));
  CHECK_REFUSED("seed or start 0 is not a vertex", sample(g, {int64{1} << 32}, {{2}}));
  CHECK_REFUSED("a fanout must be", sample(g, {0}, {{2, -2}}));
  CHECK_REFUSED("at most 1024 hops", sample(g, {0}, {std::vector<int>(1025, 1)}));
  CHECK_REFUSED("2^31", sample(g, {0}, {{2'147'483'647}, true}));

  test::room out{{3, 2}, 1, 1};
  const auto into = [&](auto change) {
    auto spans = out.spans();
    change(spans);
    graph::sample_neighbors_into(exec(), key, g, views::iota(1), {{2}}, spans);
  };
  CHECK_REFUSED("overlap", into([](auto& a) { a.targets = a.sources; }));
  CHECK_REFUSED("one size", into([](auto& a) { a.targets = a.targets.first(1); }));
  CHECK_REFUSED("size is negative", into([](auto& a) { a.vertices = {a.vertices.data(), -1}; }));
  CHECK_REFUSED("hops + 2", into([](auto& a) { a.vertex_offsets = {}; }));
  CHECK_REFUSED("one for each seed", into([](auto& a) { a.seed_numbers = a.vertices; }));
  CHECK(out.sources.to_host() == ids{-7, -7});
}
