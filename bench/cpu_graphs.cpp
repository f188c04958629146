// Graph sampling on one thread. cpu_graph_peers.py times the same work in DGL, pyg-lib, SciPy and
// pyarrow.
#include "../examples/graph_programs/graph_file.hpp"
#include "support.hpp"

#include <omp.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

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
      : list{thrand::to_uvector(
            exec, views::counted(graph::make_rmat_iterator(key, {.scale = scale, .scramble = true}),
                                 edges))},
        g{exec, vertices, list, {.undirected = true}},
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
  thrand::uvector<graph::edge<int>> list;
  csr g;
  thrand::uvector<int> starts;  // the vertices that have edges, shuffled
};

const scene& shared_scene() {
  static const scene only;
  return only;
}

// The scene's edges as text, for as long as this lives.
struct edge_file {
  explicit edge_file(const scene& s) {
    std::ofstream out{path};
    for (const auto [source, target] : s.list.to_host()) out << source << ' ' << target << '\n';
  }
  edge_file(const edge_file&) = delete;
  edge_file& operator=(const edge_file&) = delete;
  ~edge_file() { unlink(path.c_str()); }

  std::string path =
      std::filesystem::temp_directory_path() / ("thrand-edges-" + std::to_string(getpid()));
};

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
  add_calls("blocks", [](const scene& s, int64_t call) {
    return graph::sample_blocks(s.exec, key.fold_in(call), s.g, s.starts_of(call, 1024),
                                {.fanouts = {15, 10, 5}});
  });
  add_calls("batch", [](const scene& s, int64_t call) {
    return graph::sample_neighbors(s.exec, key.fold_in(call), s.g, s.starts_of(call, 1024),
                                   {.fanouts = {15, 10, 5}, .expand_once = true});
  });
  add_calls("CSR", [](const scene& s, int64_t /*call*/) { return csr{s.exec, vertices, s.list}; });
  add_calls("edge list", [](const scene& s, int64_t /*call*/) {
    static const edge_file file{s};
    return programs::read_graph(file.path, {});
  });
  add_calls("8192 walks", [](const scene& s, int64_t call) {
    return graph::random_walks(s.exec, key.fold_in(call), s.g, s.starts_of(call, 8192),
                               {.steps = 80});
  });
  return true;
}();

}  // namespace
