/// @file
/// What the sampling of links is asked for, and what it gives.
#pragma once

#include <thrand/graph/neighbor_batch.hpp>

#include <cstdint>
#include <optional>

namespace thrand::graph {

/// The ids from `first` up to, but not including, `end`.
struct vertex_range {
  std::int64_t first, end;
};

enum class link_end : std::uint8_t { both, source, target };

struct link_options {
  /// How many negatives each link gets. A negative is no edge, no given link and no loop.
  int negatives = 0;
  /// The ends of its link that a negative draws anew. Each is uniform, unless hiding takes so many
  /// edges from those ends that their degrees would betray the links. It is then one of them.
  link_end corrupt = link_end::both;
  /// Where new ends come from, as in a bipartite graph. Without them, from all vertices. If both
  /// ends are drawn anew, one range alone is refused.
  std::optional<vertex_range> sources{}, targets{};
  /// For a graph with times: when each vertex came to be. No new end is later than its link.
  array_ref<const std::int64_t> vertex_times{};
  /// Whether all edges between the ends of a given link are hidden, in both directions.
  bool hide = true;
};

}  // namespace thrand::graph

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {

/// A batch whose seeds are the sources of all links, and then their targets.
struct link_batch : batch {
  /// The numbers of the links' ends: the given links, and then the negatives of each in turn.
  uvector<std::int64_t> link_sources, link_targets;
};

}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND
