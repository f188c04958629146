#pragma once

#include "support/scores.hpp"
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

// In proportion to the chance that a draw of two gives edge a and then edge b, at a * degree + b.
inline std::vector<double> pair_chances(const std::vector<double>& weights, bool replace) {
  std::vector<double> chances;
  for (const double& a : weights) {
    double rest = 0;
    for (const double& b : weights) rest += replace || &a != &b ? b : 0;
    for (const double& b : weights) chances.push_back(replace || &a != &b ? a * (b / rest) : 0);
  }
  return chances;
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
  return {b.vertices.to_host(),     b.sources.to_host(),        b.targets.to_host(),
          b.edge_ids.to_host(),     b.vertex_offsets.to_host(), b.edge_offsets.to_host(),
          b.seed_numbers.to_host(), b.subgraphs.to_host()};
}

inline std::vector<ids> arrays_of(const graph::batch_of<ids>& b) {
  return {b.vertices,       b.sources,      b.targets,      b.edge_ids,
          b.vertex_offsets, b.edge_offsets, b.seed_numbers, b.subgraphs};
}

// The edges of a graph, with all that they may have.
struct table {
  edge_list edges;
  std::vector<double> weights{};
  ids times{};
  std::vector<int> types{};

  [[nodiscard]] weighted_graph build(int vertices, bool undirected = false) const {
    const thrand::uvector<int64> when(times, exec());
    const thrand::uvector<int> kinds(types, exec());
    graph::csr_options options{.undirected = undirected};
    if (!times.empty()) options.times = when;
    if (!types.empty()) options.types = kinds;
    return graph_of(vertices, edges, weights, options);
  }

  // So many copies side by side, each with the same number of vertices.
  [[nodiscard]] table repeated(int copies, int vertices) const {
    table all;
    for (int c = 0; c < copies; ++c) {
      for (const edge e : edges)
        all.edges.push_back({e.source + c * vertices, e.target + c * vertices});
      all.weights.insert(all.weights.end(), weights.begin(), weights.end());
      all.times.insert(all.times.end(), times.begin(), times.end());
      all.types.insert(all.types.end(), types.begin(), types.end());
    }
    return all;
  }
};

// R-MAT edges, with times from -50 to 49 and three types if they are asked for.
inline table rmat_table(int scale, int n, bool has_times, bool has_types) {
  table t{rmat_edges(scale, n), some_weights(n)};
  const auto numbers =
      one_by_one(make_random_iterator(thrand::key{8}, thrand::uniform_int{0, 299}), n);
  for (const int x : numbers) {
    if (has_times) t.times.push_back(x / 3 - 50);
    if (has_types) t.types.push_back(x % 3);
  }
  return t;
}

// How often two edges in a row are a and then b, at a * degree + b, where ids count modulo that.
inline std::vector<int> count_pairs(const ids& edge_ids, int degree) {
  std::vector<int> counts(static_cast<std::size_t>(degree) * degree);
  for (std::size_t e = 0; e < edge_ids.size(); e += 2)
    ++counts.at(edge_ids[e] % degree * degree + edge_ids.at(e + 1) % degree);
  return counts;
}

// The pairs of edges that were drawn fit the right weights, and are enough to rule out the wrong.
inline void check_pairs(const ids& edge_ids, const std::vector<double>& right,
                        const std::vector<double>& wrong, bool replace) {
  const auto counts = count_pairs(edge_ids, static_cast<int>(right.size()));
  CHECK(misfit(counts, pair_chances(right, replace)) < limit);
  CHECK(misfit(counts, pair_chances(wrong, replace)) > limit);
}

// A caller's arrays, which start with a value that no batch has.
struct room : graph::batch {
  room(graph::batch_size size, int64 seeds, int64 hops, bool is_disjoint = false)
      : graph::batch{stale(size.vertices), stale(size.edges),
                     stale(size.edges),    stale(size.edges),
                     stale(hops + 2),      stale(hops + 1),
                     stale(seeds),         stale(is_disjoint ? size.vertices : 0)} {}

  graph::batch_arrays spans() {
    return {vertices,       sources,      targets,      edge_ids,
            vertex_offsets, edge_offsets, seed_numbers, subgraphs};
  }

  static thrand::uvector<int64> stale(int64 n) { return filled<int64>(n, -7); }
};

}  // namespace test
