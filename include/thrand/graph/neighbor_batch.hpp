/// @file
/// What neighbour sampling is asked for, and what it gives.
#pragma once

#include <thrand/graph/array_ref.hpp>
#include <thrand/memory/uvector.hpp>

#include <cstdint>
#include <vector>

namespace thrand::graph {

/// The fanout that takes every edge once.
inline constexpr int all_neighbors = -1;

struct neighbor_options {
  /// How many edges a vertex draws, at each hop from the seeds outward. If the graph has types of
  /// edges, it draws so many of each type.
  std::vector<int> fanouts{};
  bool replace = false;
  /// In proportion to the graph's weights. An edge of weight zero is never taken.
  bool weighted = false;
  /// A vertex draws only at the first hop that it could. Then what a seed reaches depends on the
  /// other seeds.
  bool expand_once = false;
  /// Each seed gets a subgraph of its own, which shares no vertex of the batch with another.
  bool disjoint = false;
  /// For a graph with times: that of each seed, or of each link. No later edge is drawn, at any
  /// hop. The batch is then disjoint.
  array_ref<const std::int64_t> times{};
  /// Takes the latest of those edges, and draws nothing at random.
  bool most_recent = false;
  /// In place of `fanouts`: such a list for each type of edge, from type 0 on.
  std::vector<std::vector<int>> type_fanouts{};
};

/// A batch, as arrays in device memory. Vertices are numbered by their place in `vertices`.
template <class Array>
struct batch_of {
  /// The graph's ids: the seeds, then the targets of the edges, each where it first appears.
  Array vertices{};
  /// The edges, hop after hop, by the numbers of their ends. The source is the vertex that drew.
  Array sources{}, targets{}, edge_ids{};
  /// Hops + 2 bounds in `vertices`: of the seeds, and of those that each hop adds.
  Array vertex_offsets{};
  /// Hops + 1 bounds among the edges.
  Array edge_offsets{};
  /// The number of each seed as it was given.
  Array seed_numbers{};
  /// In a disjoint batch: for each vertex, the position of its seed or link among those given.
  Array subgraphs{};
};

/// The caller's own arrays. `edge_ids`, `seed_numbers` and `subgraphs` may be left empty.
using batch_arrays = batch_of<array_ref<std::int64_t>>;

struct batch_size {
  std::int64_t vertices, edges;
};

}  // namespace thrand::graph

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {
using batch = batch_of<uvector<std::int64_t>>;
}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND
