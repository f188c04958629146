// Writes random walks on a graph file as sentences, for word2vec to make embeddings of.
#include "graph_programs/load_graph.hpp"
#include "graph_programs/output.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace {

namespace views = thrand::views;
using std::int64_t;

struct start_of {
  int64_t first, vertices;

  THRAND_HOST_DEVICE int64_t operator()(int64_t i) const { return first + i % vertices; }
};

// Returns the number of steps.
int64_t write(const std::vector<int>& walks, int64_t length, const programs::vertex_names& names,
              programs::output& out) {
  int64_t steps = 0;
  for (auto walk = walks.begin(); walk != walks.end(); walk += length) {
    const auto last = std::find(walk, walk + length, thrand::graph::padding) - 1;
    for (auto v = walk; v <= last; ++v) out.put(names[*v], v == last ? '\n' : names.separator());
    steps += last - walk;
  }
  return steps;
}

void walk(const programs::walk_arguments& arguments) {
  programs::output out{arguments.output};
  const thrand::exec_policy exec;
  const auto loaded = programs::load_graph(exec, arguments, programs::one_way_file::needs_a_flag);
  const auto& g = loaded.csr;
  thrand::graph::walk_options options{.steps = arguments.length,
                                      .weighted = arguments.read.weighted,
                                      .restart = arguments.restart,
                                      .p = arguments.p,
                                      .q = arguments.q};

  // A batch is part of one round over the vertices, or several whole rounds. A walk is named by its
  // start and its round, so the size of a batch changes nothing.
  const int64_t n = g.vertices();
  const int64_t batch = (int64_t{1} << 24) / (options.steps + 1);
  programs::progress walking;
  int64_t walks = 0;
  int64_t steps = 0;
  while (options.first_walk < arguments.walks_per_vertex) {
    const int64_t rounds =
        std::clamp<int64_t>(batch / n, 1, arguments.walks_per_vertex - options.first_walk);
    for (int64_t first = 0; first < n; first += batch) {
      const int64_t vertices = std::min(batch, n - first);
      const auto starts =
          views::iota(rounds * vertices) | views::transform(start_of{first, vertices});
      const auto paths =
          thrand::graph::random_walks(exec, thrand::key{arguments.seed}, g, starts, options);
      steps += write(paths.to_host(), options.steps + 1, loaded.names, out);
      walks += starts.size();
      walking.update(walks, "walks written");
    }
    options.first_walk += rounds;
  }
  out.finish();
  walking.report("wrote " + std::to_string(walks) + " walks of " + std::to_string(steps) +
                 " steps in all");
}

}  // namespace

int main(int argc, char** argv) { return programs::run(argc, argv, walk); }
