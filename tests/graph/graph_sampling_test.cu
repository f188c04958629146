// What graph sampling promises on a GPU alone: no waits, and capture.
#include "support/cuda/graph.hpp"
#include "support/cuda/stall.hpp"
#include "support/graphs.hpp"

namespace {

// Every call that has a form that does not wait.
struct loader {
  static constexpr int64 n = 64;

  test::weighted_graph g =
      test::graph_of(2048, test::rmat_edges(11, 40'000), test::some_weights(40'000));
  thrand::uvector<int> seeds = test::tabulated<int>(n, cuda::std::identity{});
  test::room uniform{{2048, 9000}, n, 2}, weighted{{2048, 9000}, n, 2};
  test::weighted_graph labelled = test::rmat_table(11, 40'000, true, true).build(2048);
  thrand::uvector<int64> times = test::filled<int64>(n, 10);
  test::room temporal{{9000, 9000}, n, 2, true};
  thrand::uvector<int64> walks = test::filled<int64>(n * 10, 0);
  thrand::scalar<thrand::input_status> status{exec()};

  template <class Key>
  void enqueue(const Key& key) {
    graph::validate(exec(), g, status);
    graph::random_walks_into(exec(), key, g, seeds, {9, true, 0.1, 0.5, 2}, walks, status);
    graph::sample_neighbors_into(exec(), key, g, seeds, {{8, 4}}, uniform.spans(), status);
    graph::sample_neighbors_into(exec(), key, thrand::detail::view_sums::with(g.view(), {}), seeds,
                                 {.fanouts = {8, 4}, .weighted = true}, weighted.spans(), status);
    graph::sample_neighbors_into(
        exec(), key, labelled, seeds,
        {.weighted = true, .times = times, .type_fanouts = {{3, 2}, {0, 1}, {2, 2}}},
        temporal.spans(), status);
  }

  [[nodiscard]] auto results() const {
    return std::tuple{test::arrays_of(test::read(uniform)), test::arrays_of(test::read(weighted)),
                      test::arrays_of(test::read(temporal)), walks.to_host()};
  }
};

}  // namespace

TEST_CASE("no graph sampler waits if it has a place for its status") {
  loader l;
  CHECK(test::returns_at_once(exec().stream(), [&] { l.enqueue(thrand::key{1}); }));
}

TEST_CASE("a graph is complete when its constructor returns") {
  const auto edges = graph::make_rmat_iterator(thrand::key{1}, {.scale = 20});
  const graph::csr g{exec(), 1 << 20,
                     views::counted(edges, test::goes_large() ? 1 << 24 : 1 << 16)};
  CHECK(cudaStreamQuery(exec().stream()) == cudaSuccess);
}

TEST_CASE("a captured batch follows its key and its seeds at each replay") {
  loader captured;
  loader direct;
  thrand::scalar<thrand::key> stored{thrand::key{0}, exec()};
  const test::cuda_graph recording{exec().stream(),
                                   [&] { captured.enqueue(thrand::device_key{stored.data()}); }};
  decltype(direct.results()) previous;
  for (int seed = 1; seed <= 3; ++seed) {
    stored.set(thrand::key{seed});
    for (loader* const l : {&captured, &direct}) l->seeds.set_element(seed, seed == 2 ? -1 : 512);
    recording.replay();
    direct.enqueue(thrand::key{seed});
    CHECK(captured.status.get().ok());
    CHECK((captured.results() == direct.results()));
    CHECK((captured.results() != std::exchange(previous, direct.results())));
  }
  captured.seeds.set_element(33, 2048);
  recording.replay();
  CHECK(captured.status.get().index == 33);
}
