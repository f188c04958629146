// Samples the neighbourhoods of vertices or links in a graph file, as the loader of a graph network
// would.
#include "graph_programs/load_graph.hpp"
#include "graph_programs/output.hpp"
#include "graph_programs/text.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace graph = thrand::graph;
using programs::named_graph, programs::neighbor_arguments;
using std::int64_t;

std::vector<int> vertices_of(const std::string& option, const std::vector<std::string>& ids,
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
      std::string message = option + ": the graph has no vertex " + programs::shown(id);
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

// One for each of n seeds or links.
std::vector<int64_t> times_of(const std::vector<std::string>& until, std::size_t n,
                              const named_graph& g) {
  if (until.size() > 1 && until.size() != n) {
    throw std::runtime_error{"--until: give one time, or one for each of the " + std::to_string(n) +
                             " vertices or links"};
  }
  std::vector<int64_t> times;
  try {
    for (const std::string& text : until) times.push_back(g.times.rank_of(text));
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error{std::string{"--until: "} + error.what()};
  }
  times.resize(n, times.empty() ? std::numeric_limits<int64_t>::max() : times[0]);
  return times;
}

graph::neighbor_options options_of(const neighbor_arguments& arguments, const named_graph& g) {
  graph::neighbor_options options{.replace = arguments.replace,
                                  .weighted = arguments.read.weighted,
                                  .disjoint = arguments.disjoint,
                                  .most_recent = arguments.most_recent};
  if (g.types.empty()) options.fanouts = arguments.fanouts;
  options.type_fanouts.assign(g.type_names.size(), arguments.fanouts);
  for (const auto& [name, fanouts] : arguments.type_fanouts) {
    const auto type = g.type_names.find(name);
    if (!type) throw std::runtime_error{"--type-fanout: no edge has type " + programs::shown(name)};
    options.type_fanouts[*type] = fanouts;
  }
  return options;
}

class printer {
 public:
  printer(const neighbor_arguments& arguments, const named_graph& g, programs::output& out)
      : g_{g}, out_{out}, has_times_{!arguments.read.time_column.empty()} {}

  void put_links(const graph::link_batch& b, std::size_t given) {
    const auto vertices = b.vertices.to_host();
    const auto sources = b.link_sources.to_host(), targets = b.link_targets.to_host();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      out_.put(i < given ? "link" : "negative", g_.separator);
      out_.put(g_.names[vertices[sources[i]]], g_.separator);
      out_.put(g_.names[vertices[targets[i]]], '\n');
    }
  }

  // Of a batch or a block. Its hops count from `hop`, and have these bounds among its edges.
  template <class Batch>
  void put_edges(const Batch& b, std::size_t hop, const std::vector<int64_t>& bounds) {
    const auto vertices = b.vertices.to_host(), subgraphs = b.subgraphs.to_host();
    const auto sources = b.sources.to_host(), targets = b.targets.to_host();
    const auto ids =
        has_times_ || !g_.types.empty() ? b.edge_ids.to_host() : std::vector<int64_t>{};
    std::vector<std::string> line;
    for (std::size_t i = 0; i + 1 < bounds.size(); ++i) {
      for (int64_t e = bounds[i]; e < bounds[i + 1]; ++e) {
        line = {std::to_string(hop + i), g_.names[vertices[sources[e]]],
                g_.names[vertices[targets[e]]]};
        if (!g_.types.empty()) line.push_back(g_.type_names[g_.types[ids[e]]]);
        if (has_times_) line.emplace_back(g_.times[ids[e]]);
        if (!subgraphs.empty()) line.push_back(std::to_string(subgraphs[sources[e]] + 1));
        for (const std::string& field : line)
          out_.put(field, &field == &line.back() ? '\n' : g_.separator);
        if (++lines_ % 65536 == 0) writing_.update(lines_, "lines written");
      }
    }
  }

  void finish() {
    out_.finish();
    writing_.report("wrote " + std::to_string(lines_) + " edges");
  }

 private:
  const named_graph& g_;
  programs::output& out_;
  bool has_times_;
  programs::progress writing_;
  int64_t lines_ = 0;
};

// In a bipartite graph, a negative's target comes from the side of its link's.
graph::link_options link_options_of(int negatives, const std::vector<graph::edge<int>>& links,
                                    const programs::vertex_names& names) {
  graph::link_options options{.negatives = negatives, .corrupt = graph::link_end::target};
  if (negatives == 0 || !names.is_bipartite()) return options;
  const int left = names.left_size();
  if (std::ranges::any_of(links, [&](auto e) { return e.source >= left || e.target < left; }))
    throw std::runtime_error{"--negatives: each link must go from a left: id to a right: id"};
  options.targets = graph::vertex_range{left, names.size()};
  return options;
}

void sample(const neighbor_arguments& arguments) {
  programs::output out{arguments.output};
  const thrand::exec_policy exec;
  const named_graph g = programs::load_graph(exec, arguments);

  const programs::progress sampling;
  const thrand::key key{arguments.seed};
  std::vector<graph::edge<int>> links;
  for (const auto& ends : arguments.links) {
    const std::vector<int> pair = vertices_of("--link", ends, g.names);
    links.push_back({pair[0], pair[1]});
  }
  const thrand::uvector<int> seeds(
      links.empty() ? vertices_of("--vertices", arguments.vertices, g.names) : std::vector<int>{},
      exec);
  graph::neighbor_options options = options_of(arguments, g);
  thrand::uvector<int64_t> times{exec};
  if (!arguments.read.time_column.empty()) {
    times = {times_of(arguments.until, seeds.size() + links.size(), g), exec};
    options.times = times;
  }
  const auto report = [&](const auto& last) {
    sampling.report("the sample has " + std::to_string(last.vertices.size()) + " vertices");
    return printer{arguments, g, out};
  };

  if (!links.empty()) {
    const thrand::uvector<graph::edge<int>> given(links, exec);
    const auto batch = graph::sample_links(exec, key, g.csr, given, options,
                                           link_options_of(arguments.negatives, links, g.names));
    printer to = report(batch);
    to.put_links(batch, links.size());
    to.put_edges(batch, 1, batch.edge_offsets.to_host());
    to.finish();
  } else if (arguments.blocks) {
    const auto blocks = graph::sample_blocks(exec, key, g.csr, seeds, options);
    printer to = report(blocks.at(0));
    for (std::size_t hop = 1; hop <= blocks.size(); ++hop) {
      const graph::block& block = blocks[blocks.size() - hop];
      to.put_edges(block, hop, {0, std::ssize(block.sources)});
    }
    to.finish();
  } else {
    const graph::batch batch = graph::sample_neighbors(exec, key, g.csr, seeds, options);
    printer to = report(batch);
    to.put_edges(batch, 1, batch.edge_offsets.to_host());
    to.finish();
  }
}

}  // namespace

int main(int argc, char** argv) { return programs::run(argc, argv, sample); }
