// From a program's arguments to a graph on the device.
#pragma once

#include "command_line.hpp"
#include "progress.hpp"

#include <thrand/thrand.hpp>

#include <string>
#include <utility>

namespace programs {

struct named_graph {
  thrand::graph::csr<int, std::int64_t, double> csr;
  vertex_names names;
};

// The same whatever the seed, so that runs can be compared.
inline graph_file generated_graph(bool weighted) {
  constexpr int scale = 10;
  const auto [for_edges, for_weights] = thrand::key{0}.split<2>();
  const auto edges = thrand::graph::make_rmat_iterator(for_edges, {.scale = scale});
  const auto weights = thrand::make_random_iterator(for_weights, thrand::exponential<double>{});
  graph_file file{{0, 1 << scale}, {}, {}};
  for (int i = 0; i < 16 << scale; ++i) {
    const thrand::graph::edge<int> e = edges[i];
    file.edges.push_back({e.source, e.target});
    if (weighted) file.weights.push_back(weights[i]);
  }
  return file;
}

inline named_graph load_graph(const thrand::exec_policy& exec, const graph_arguments& arguments) {
  using csr = decltype(named_graph::csr);
  const progress reading;
  graph_file file = arguments.file ? read_graph(*arguments.file, arguments.read)
                                   : generated_graph(arguments.read.weighted);
  reading.report(arguments.file ? "read " + *arguments.file +
                                      (file.first_edge.empty() ? "" : ", with " + file.first_edge)
                                : "no file given: generated an R-MAT graph");

  const progress building;
  const int n = file.names.size();
  const thrand::uvector<file_edge> edges(std::exchange(file.edges, {}), exec);
  const thrand::uvector<double> weights(std::exchange(file.weights, {}), exec);
  const thrand::graph::csr_options options{.undirected = arguments.undirected || file.is_symmetric};
  named_graph g{arguments.read.weighted ? csr{exec, n, edges, weights, options}
                                        : csr{exec, n, edges, options},
                std::move(file.names)};
  building.report(std::to_string(n) + " vertices, " + std::to_string(g.csr.edges()) +
                  " edges, on " + thrand::backend_name());
  if (g.names.separator() != ' ')
    std::fputs("some names have spaces, so tabs separate the output\n", stderr);
  return g;
}

}  // namespace programs
