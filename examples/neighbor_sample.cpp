// Samples the neighbourhoods of vertices in a graph file, as the loader of a graph network would.
#include "graph_programs/load_graph.hpp"
#include "graph_programs/output.hpp"
#include "graph_programs/text.hpp"

#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

std::vector<int> seeds_of(const std::vector<std::string>& ids,
                          const programs::vertex_names& names) {
  std::vector<int> seeds;
  if (ids == std::vector<std::string>{"all"}) {
    seeds.resize(names.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    return seeds;
  }
  for (const std::string& id : ids) {
    const auto v = names.find(id);
    if (!v) {
      std::string message = "--vertices: the graph has no vertex " + programs::shown(id);
      if (names.is_bipartite()) {
        message += "; it is bipartite, so ids are as left:7 and right:7";
      } else if (ids.size() > 1 && !programs::is_integer(id)) {
        message += R"(; a name with a comma needs inner quotes, as in '"Smith, Ann"')";
      }
      throw std::runtime_error{message};
    }
    seeds.push_back(*v);
  }
  return seeds;
}

void sample(const programs::neighbor_arguments& arguments) {
  programs::output out{arguments.output};
  const thrand::exec_policy exec;
  const auto [g, names] = programs::load_graph(exec, arguments);

  const programs::progress sampling;
  const thrand::uvector<int> seeds(seeds_of(arguments.vertices, names), exec);
  const thrand::graph::batch batch =
      thrand::graph::sample_neighbors(exec, thrand::key{arguments.seed}, g, seeds,
                                      {.fanouts = arguments.fanouts,
                                       .replace = arguments.replace,
                                       .weighted = arguments.read.weighted});
  sampling.report("sampled " + std::to_string(batch.sources.size()) +
                  " edges, which with the seeds reach " + std::to_string(batch.vertices.size()) +
                  " vertices");

  programs::progress writing;
  const auto vertices = batch.vertices.to_host();
  const auto sources = batch.sources.to_host();
  const auto targets = batch.targets.to_host();
  const auto bounds = batch.edge_offsets.to_host();
  for (std::size_t hop = 1; hop < bounds.size(); ++hop) {
    for (std::int64_t e = bounds[hop - 1]; e < bounds[hop]; ++e) {
      out.put(std::to_string(hop), names.separator());
      out.put(names[vertices[sources[e]]], names.separator());
      out.put(names[vertices[targets[e]]], '\n');
      if (e % 65536 == 0) writing.update(e, "lines written");
    }
  }
  out.finish();
  writing.report("wrote " + std::to_string(sources.size()) + " lines");
}

}  // namespace

int main(int argc, char** argv) { return programs::run(argc, argv, sample); }
