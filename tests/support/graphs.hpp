#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace graph = thrand::graph;
namespace views = thrand::views;

namespace test {

using edge = graph::edge<int>;
using edge_list = std::vector<edge>;
using weighted_graph = graph::csr<int, int, double>;
using ids = std::vector<int64>;

// All weights are 1 unless they are given.
inline weighted_graph graph_of(int vertices, const edge_list& edges,
                               std::vector<double> weights = {}, graph::csr_options options = {}) {
  if (weights.empty()) weights.assign(edges.size(), 1);
  return {exec(), vertices, thrand::uvector<edge>(edges, exec()),
          thrand::uvector<double>(weights, exec()), options};
}

inline edge_list rmat_edges(int scale, int n) {
  return one_by_one(graph::make_rmat_iterator(thrand::key{scale}, {.scale = scale}), n);
}

// From 0 to 6, and so a seventh are zero.
inline std::vector<double> some_weights(std::size_t n) {
  const auto whole = one_by_one(make_random_iterator(thrand::key{7}, thrand::uniform_int{0, 6}),
                                static_cast<int64>(n));
  return {whole.begin(), whole.end()};
}

inline std::set<std::pair<int, int>> set_of(const edge_list& edges) {
  std::set<std::pair<int, int>> pairs;
  for (const edge e : edges) pairs.emplace(e.source, e.target);
  return pairs;
}

// A view's arrays, which may hold anything.
struct arrays {
  arrays(const std::vector<int>& bounds, const std::vector<int>& ends,
         const std::vector<float>& by = {})
      : offsets{bounds, exec()}, targets{ends, exec()}, weights{by, exec()} {}

  [[nodiscard]] auto view() const {
    return graph::csr_view{std::ssize(offsets) - 1, std::ssize(targets), offsets.data(),
                           targets.data(), weights.data()};
  }

  thrand::uvector<int> offsets, targets;
  thrand::uvector<float> weights;
};

// A batch on the host.
template <class Batch>
graph::batch_of<ids> read(const Batch& b) {
  return {b.vertices.to_host(),    b.sources.to_host(),        b.targets.to_host(),
          b.edge_ids.to_host(),    b.vertex_offsets.to_host(), b.edge_offsets.to_host(),
          b.seed_numbers.to_host()};
}

inline std::vector<ids> arrays_of(const graph::batch_of<ids>& b) {
  return {b.vertices,       b.sources,      b.targets,     b.edge_ids,
          b.vertex_offsets, b.edge_offsets, b.seed_numbers};
}

// A caller's arrays, which start with a value that no batch has.
struct room : graph::batch {
  room(graph::batch_size size, int64 seeds, int64 hops)
      : graph::batch{stale(size.vertices), stale(size.edges), stale(size.edges), stale(size.edges),
                     stale(hops + 2),      stale(hops + 1),   stale(seeds)} {}

  graph::batch_arrays spans() {
    return {vertices, sources, targets, edge_ids, vertex_offsets, edge_offsets, seed_numbers};
  }

  static thrand::uvector<int64> stale(int64 n) { return filled<int64>(n, -7); }
};

}  // namespace test
