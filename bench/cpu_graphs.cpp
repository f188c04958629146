// Graph sampling on one thread. cpu_graph_peers.py times the same work in DGL.
#include "support.hpp"

#include <omp.h>

namespace {

using std::int64_t;
namespace graph = thrand::graph;
namespace views = thrand::views;

constexpr thrand::key key{42};
constexpr int scale = 20;
constexpr int vertices = 1 << scale;
constexpr int edges = 1 << 24;

using csr = graph::csr<int, int>;

struct scene {
  scene()
      : g{exec,
          vertices,
          views::counted(graph::make_rmat_iterator(key, {.scale = scale, .scramble = true}), edges),
          {.undirected = true}},
        starts{thrand::to_uvector(
            exec, views::counted(thrand::make_shuffle_iterator<int>(key, vertices), vertices) |
                      views::filter([view = g.view()](int v) { return view.degree(v) != 0; }))} {
    omp_set_num_threads(1);
  }

  // Other vertices for each call, so that the cache holds only what is popular.
  [[nodiscard]] auto starts_of(int64_t call, int64_t n) const {
    return views::counted(starts.begin() + call * n % (std::ssize(starts) - n), n);
  }

  thrand::exec_policy exec;
  csr g;
  thrand::uvector<int> starts;  // the vertices that have edges, shuffled
};

const scene& shared_scene() {
  static const scene only;
  return only;
}

// Registers f(scene, number of the call).
template <class F>
void add_calls(const std::string& work, F f) {
  bench::add_latency(work, "thrand", 1, [=] {
    return [=] {
      static int64_t calls = 0;
      auto result = f(shared_scene(), ++calls);
      benchmark::DoNotOptimize(result);
    };
  });
}

const bool registered = [] {
  bench::describe("cpu-graphs");
  // As in DGL's blocks, all vertices so far draw at each hop.
  add_calls("batch of 1024", [](const scene& s, int64_t call) {
    const auto hop = [&](const auto& seeds, int fanout) {
      return graph::sample_neighbors(s.exec, key.fold_in(call, fanout), s.g, seeds,
                                     {.fanouts = {fanout}});
    };
    const graph::batch first = hop(s.starts_of(call, 1024), 15);
    const graph::batch second = hop(first.vertices, 10);
    return hop(second.vertices, 5);
  });
  add_calls("8192 walks", [](const scene& s, int64_t call) {
    return graph::random_walks(s.exec, key.fold_in(call), s.g, s.starts_of(call, 8192),
                               {.steps = 80});
  });
  return true;
}();

}  // namespace
