// From a program's arguments to a graph on the device.
#pragma once

#include "command_line.hpp"
#include "progress.hpp"

#include <thrand/thrand.hpp>

#include <stdexcept>
#include <string>
#include <utility>

namespace programs {

struct named_graph {
  thrand::graph::csr<int, std::int64_t, double> csr;
  vertex_names names;
  // By an edge's id. The graph has the ranks of the times.
  edge_times times;
  std::vector<int> types;
  id_list type_names;
  char separator;  // for the output
};

// The same whatever the seed, so that runs can be compared.
inline graph_file generated_graph(bool weighted) {
  constexpr int scale = 10;
  const auto [for_edges, for_weights] = thrand::key{0}.split<2>();
  const auto edges = thrand::graph::make_rmat_iterator(for_edges, {.scale = scale});
  const auto weights = thrand::make_random_iterator(for_weights, thrand::exponential<double>{});
  graph_file file{vertex_names{id_list{0, 1 << scale}}, {}, {}};
  for (int i = 0; i < 16 << scale; ++i) {
    const thrand::graph::edge<int> e = edges[i];
    file.edges.push_back({e.source, e.target});
    if (weighted) file.weights.push_back(weights[i]);
  }
  return file;
}

// A file that lists each pair once is more often an undirected graph than not, and walks along its
// edges as listed die early.
enum class one_way_file : bool { is_directed, needs_a_flag };

inline named_graph load_graph(const thrand::exec_policy& exec, const graph_arguments& arguments,
                              one_way_file one_way = one_way_file::is_directed) {
  using csr = decltype(named_graph::csr);
  const progress reading;
  graph_file file = arguments.file ? read_graph(*arguments.file, arguments.read)
                                   : generated_graph(arguments.read.weighted);
  reading.report(arguments.file ? "read " + *arguments.file +
                                      (file.first_edge.empty() ? "" : ", with " + file.first_edge)
                                : "no file given: generated an R-MAT graph");
  if (one_way == one_way_file::needs_a_flag && arguments.file &&
      !arguments.read.undirected.has_value() && is_one_way(file)) {
    throw std::runtime_error{*arguments.file +
                             ": no edge has its reverse, so walks may end early: pass --undirected "
                             "to walk each edge both ways, or --directed to walk it as listed"};
  }

  const progress building;
  const int n = file.names.size();
  const thrand::exec_policy home =
      arguments.pinned ? thrand::exec_policy{exec.stream(), thrand::pinned_resource{}} : exec;
  const thrand::uvector<file_edge> edges(std::exchange(file.edges, {}), home);
  const thrand::uvector<double> weights(std::exchange(file.weights, {}), home);
  const thrand::uvector<std::int64_t> times(file.times.take_ranks(), home);
  const thrand::uvector<int> types(file.types, home);
  thrand::graph::csr_options options{.undirected = arguments.read.undirected.value_or(false) ||
                                                   file.is_symmetric};
  if (!times.empty()) options.times = times;
  if (!types.empty()) options.types = types;
  const bool has_spaces = file.times.has_spaces() || file.type_names.has_spaces();
  const char separator = has_spaces ? '\t' : file.names.separator();
  named_graph g{arguments.read.weighted ? csr{home, n, edges, weights, options}
                                        : csr{home, n, edges, options},
                std::move(file.names),
                std::move(file.times),
                std::move(file.types),
                std::move(file.type_names),
                separator};
  building.report(std::to_string(n) + " vertices, " + std::to_string(g.csr.edges()) +
                  " edges, on " + thrand::backend_name());
  if (g.names.is_bipartite())
    std::fputs("the graph is bipartite, so ids start with left: or right:\n", stderr);
  if (g.separator != ' ')
    std::fputs("some names or times have spaces, so tabs separate the output\n", stderr);
  return g;
}

}  // namespace programs
