#include "support/graphs.hpp"

#include <limits>
#include <numeric>
#include <tuple>

namespace {

using test::arrays;
using thrand::input_fault;
using ints = std::vector<int>;

template <class Vertex, class Offset>
void check_against_a_sort() {
  const test::edge_list edges = test::rmat_edges(9, 20'000);
  std::vector<Offset> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](Offset a, Offset b) {
    return std::tie(edges[a].source, edges[a].target, a) <
           std::tie(edges[b].source, edges[b].target, b);
  });
  std::vector<Offset> offsets(600 + 1);
  std::vector<Vertex> targets;
  for (const Offset i : order) {
    ++offsets[edges[i].source + 1];
    targets.push_back(edges[i].target);
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

  const graph::csr<Vertex, Offset> g{exec(), 600, thrand::uvector<test::edge>(edges, exec())};
  CHECK((g.offsets().to_host() == offsets));
  CHECK((g.targets().to_host() == targets));
  CHECK((g.edge_ids().to_host() == order));
  CHECK_NOTHROW(graph::validate(exec(), g));
}

}  // namespace

TEST_CASE("a csr holds its edges by source, target and input position") {
  check_against_a_sort<int, int>();
  check_against_a_sort<int64, int64>();
}

TEST_CASE("a csr is built from two arrays, and its weights follow their edges") {
  const thrand::uvector<int64> sources({2, 0, 2, 0}, exec());
  const thrand::uvector<unsigned> targets({1, 3, 0, 3}, exec());
  const thrand::uvector<double> weights({10, 11, 12, 13}, exec());
  const test::weighted_graph g{exec(), 5, views::zip(sources, targets), weights};
  CHECK(g.vertices() == 5);
  CHECK(g.edges() == 4);
  CHECK(g.offsets().to_host() == ints{0, 2, 2, 4, 4, 4});
  CHECK(g.targets().to_host() == ints{3, 3, 0, 1});
  CHECK(g.weights().to_host() == std::vector<double>{11, 13, 12, 10});
}

TEST_CASE("an undirected csr adds only the reverses that are missing") {
  const auto g = test::graph_of(3, {{0, 1}, {1, 0}, {2, 2}, {1, 2}, {1, 2}}, {5, 6, 7, 8, 9},
                                {.undirected = true});
  CHECK(g.offsets().to_host() == ints{0, 1, 4, 7});
  CHECK(g.targets().to_host() == ints{1, 0, 2, 2, 1, 1, 2});
  CHECK(g.edge_ids().to_host() == ints{0, 1, 3, 4, 3, 4, 2});
  CHECK(g.weights().to_host() == std::vector<double>{5, 6, 8, 9, 8, 9, 7});
}

TEST_CASE("a graph may have no edges, or no vertices") {
  for (const int vertices : {0, 1, 3}) {
    const auto g = test::graph_of(vertices, {}, {}, {.undirected = true});
    CHECK(g.offsets().to_host() == ints(vertices + 1, 0));
    CHECK_NOTHROW(graph::validate(exec(), g));
  }
}

TEST_CASE("a csr names the input at fault") {
  CHECK_REFUSED("edge 1 has an end", test::graph_of(3, {{0, 1}, {0, 3}, {-1, 0}}));
  CHECK_REFUSED("edge 0 has an end", test::graph_of(3, {{-1, 0}}));
  CHECK_REFUSED("weight 0 is negative", test::graph_of(3, {{2, 1}, {0, 1}}, {-1, 1}));
  CHECK_REFUSED("one weight for each edge", test::graph_of(3, {{2, 1}, {0, 1}}, {1}));
  CHECK_REFUSED("from 0 to 2^40", test::graph_of(-1, {}));
  const thrand::uvector<int64> wide({(int64{1} << 32) + 1}, exec());
  CHECK_REFUSED("edge 0 has an end", graph::csr<>{exec(), 3, views::zip(wide, wide)});
  const auto many = graph::make_uniform_edge_iterator(thrand::key{1}, 9);
  CHECK_REFUSED("64-bit ids", graph::csr<>{exec(), int64{1} << 32, views::counted(many, 1)});
  CHECK_REFUSED("64-bit offsets",
                graph::csr<int, int>{exec(), 9, views::counted(many, int64{1} << 31)});
}

TEST_CASE("validation finds the first fault of a view") {
  const auto validate = [](const arrays& a) { graph::validate(exec(), a); };
  CHECK_NOTHROW(validate({{0, 2, 2, 3}, {2, 1, 0}, {1, 0, 2}}));
  CHECK_REFUSED("offset 0 is wrong", validate({{1, 2, 2, 3}, {2, 1, 0}}));
  CHECK_REFUSED("offset 3 is wrong", validate({{0, 2, 2, 2}, {2, 1, 0}}));
  CHECK_REFUSED("offset 2 is below", validate({{0, 2, 1, 3}, {9, 1, 0}}));
  CHECK_REFUSED("offset 1 is negative or past", validate({{0, 1 << 30, 2, 3}, {2, 1, 0}}));
  CHECK_REFUSED("edge 1 has an end", validate({{0, 2, 2, 3}, {2, 3, -1}}));
  const float nan = std::numeric_limits<float>::quiet_NaN();
  CHECK_REFUSED("weight 2 is NaN", validate({{0, 2, 2, 3}, {2, 1, 0}, {1, 0, nan}}));

  thrand::scalar<thrand::input_status> status{exec()};
  const arrays unsorted{{0, 1, 1, 3}, {2, 1, 0}};
  graph::validate(exec(), unsorted.view().assume_sorted(), status);
  CHECK(status.get().fault == input_fault::targets_unsorted);
  CHECK(status.get().index == 2);
  CHECK_REFUSED("null", graph::csr_view<>{0, 0, nullptr, nullptr});
}

TEST_CASE("a view samples as the csr of its arrays does, with a weight table or without") {
  const test::edge_list edges = test::rmat_edges(8, 3000);
  const auto g = test::graph_of(256, edges, test::some_weights(edges.size()));
  const thrand::uvector<int64> offsets(g.offsets(), exec());
  const thrand::uvector<int64> targets(g.targets(), exec());
  const thrand::uvector<int64> ids(g.edge_ids(), exec());
  const thrand::uvector<int> weights(g.weights(), exec());
  const auto view = graph::csr_view{256, 3000, offsets.data(), targets.data(), weights.data()}
                        .assume_sorted()
                        .with_edge_ids(ids.data());
  const graph::weight_table table{exec(), view};

  const auto sample = [](const auto& from) {
    const thrand::key key{1};
    auto all = test::arrays_of(test::read(graph::sample_neighbors(
        exec(), key, from, views::iota(20), {.fanouts = {4, 3}, .weighted = true})));
    const auto grown = graph::sample_neighbors(exec(), key, from, views::iota(2),
                                               {.fanouts = {-1, 3}, .weighted = true});
    all.push_back(grown.edge_ids.to_host());
    const auto walks = graph::random_walks(exec(), key, from, views::iota(256),
                                           {.steps = 9, .weighted = true, .q = 3})
                           .to_host();
    all.emplace_back(walks.begin(), walks.end());
    return all;
  };
  CHECK((sample(view) == sample(g)));
  CHECK((sample(table) == sample(g)));
}

TEST_CASE("weighted calls refuse a view with bad weights, or with none") {
  const arrays bad{{0, 2, 3}, {0, 1, 0}, {1, 2, -3}};
  const arrays none{{0, 2, 3}, {0, 1, 0}};
  const auto walk = [](const arrays& a, bool weighted) {
    return graph::random_walks(exec(), thrand::key{1}, a, views::iota(2), {3, weighted});
  };
  CHECK_REFUSED("weight 2 is negative", graph::weight_table{exec(), bad.view()});
  CHECK_REFUSED("weight 2 is negative", walk(bad, true));
  CHECK_REFUSED("weight 2 is negative",
                graph::sample_neighbors(exec(), thrand::key{1}, bad, views::iota(2),
                                        {.fanouts = {1}, .weighted = true}));
  CHECK_REFUSED("has no weights", walk(none, true));
  CHECK(walk(bad, false).to_host() == walk(none, false).to_host());
}

TEST_CASE("a csr refuses a weight that its type would lose") {
  const thrand::uvector<test::edge> edges(test::edge_list{{0, 1}, {0, 0}}, exec());
  const auto stored = [&]<class Weight, class Given>(Weight /*type*/, Given w) {
    const thrand::uvector<Given> weights(std::vector<Given>{1, w}, exec());
    return static_cast<double>(
        graph::csr<int, int, Weight>{exec(), 2, edges, weights}.weights().element(0));
  };
  constexpr const char* lost = "weight 1 is too small or too great";
  for (const double w : {1e-50, 1e50, 1e-44, 1e-39}) CHECK_REFUSED(lost, stored(0.f, w));
  CHECK_REFUSED("weight 1 is negative", stored(0.f, -1e-50));
  for (const double w : {0.0, 0x1p-149, 0x3p-140}) CHECK(stored(0.f, w) == w);
  CHECK(stored(0.f, 0.1) == static_cast<double>(0.1f));

  const thrand::half half{};
  for (const double w : {1e-50, 1e-8, 1e-7, 65520.0}) CHECK_REFUSED(lost, stored(half, w));
  CHECK_REFUSED("weight 1 is negative", stored(half, -1e-9));
  for (const double w : {0x1p-24, 0x1p-14, 65504.0}) CHECK(stored(half, w) == w);
  CHECK_REFUSED(lost, stored(half, 100'000));
  CHECK_REFUSED(lost, stored(thrand::bfloat16{}, 1e-40));
  CHECK(stored(thrand::bfloat16{}, 0x1.001p-100) == 0x1p-100);
}
