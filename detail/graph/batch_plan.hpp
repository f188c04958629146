// What the host knows of a batch before it reads any array: its hops, and bounds on its size.
#pragma once

#include <thrand/detail/sampling/segments.hpp>
#include <thrand/graph/csr_view.hpp>
#include <thrand/graph/neighbor_batch.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace thrand::detail {

// Of seeds and edges together.
inline constexpr std::int64_t most_batch_items = (std::int64_t{1} << 31) - 1;

inline bool is_disjoint(const graph::neighbor_options& options) {
  return options.disjoint || options.times.is_given();
}

inline int hops_of(const graph::neighbor_options& options) {
  const std::vector<int>& first =
      options.type_fanouts.empty() ? options.fanouts : options.type_fanouts[0];
  require(first.size() <= 1024, "thrand::graph: a batch has at most 1024 hops");
  const auto check = [&](const std::vector<int>& fanouts) {
    require(fanouts.size() == first.size(),
            "thrand::graph: each list of type_fanouts must have as many hops as the first");
    for (const int k : fanouts) {
      require(k >= graph::all_neighbors,
              "thrand::graph: a fanout must be -1, for all, or from 0 up");
    }
  };
  require(options.type_fanouts.empty() || options.fanouts.empty(),
          "thrand::graph: give fanouts or type_fanouts, and not both");
  check(first);
  std::ranges::for_each(options.type_fanouts, check);
  return static_cast<int>(first.size());
}

// Whether the options suit the graph, for so many seeds or links.
template <class View>
void check_options(const View& g, const graph::neighbor_options& options, std::int64_t given) {
  const auto& labels = view_labels::of(g);
  require(options.times.is_given() || !labels.has_times,
          "thrand::graph: this graph has times, so the options need the times of the seeds");
  require(labels.has_times || (!options.times.is_given() && !options.most_recent),
          "thrand::graph: times and most_recent need a csr that was built with times");
  require(!labels.has_times || std::ssize(options.times) == given,
          "thrand::graph: there must be one time for each seed or link");
  require(!options.most_recent || (!options.replace && !options.weighted),
          "thrand::graph: most_recent draws nothing at random, so it cannot go with replace or "
          "weighted");
}

struct hop_plan {
  std::vector<int> fanouts;  // by type, or one for a graph without types
  std::int64_t most_edges;
};

struct batch_plan {
  template <class View>
  batch_plan(const View& g, std::int64_t seeds, const graph::neighbor_options& options)
      : vertex_bits{static_cast<int>(std::bit_width(static_cast<std::uint64_t>(g.vertices())))} {
    require(seeds >= 0, "thrand::graph: the number of seeds is negative");
    const int count = hops_of(options);
    const std::size_t types = view_labels::of(g).type_count;
    check_types(types, options.type_fanouts.size());
    const std::int64_t copies = is_disjoint(options) ? seeds : 1;
    require(copies <= std::int64_t{1} << (62 - vertex_bits),
            "thrand::graph: in a disjoint batch, the seeds times the vertices must be below 2^61");
    const std::int64_t all_vertices = most_picks(copies, g.vertices(), huge);
    all_edges = most_picks(copies, g.edges(), huge);

    std::int64_t reached = seeds;
    for (int hop = 0; hop < count; ++hop) {
      std::vector<int> fanouts(max_of(types, std::size_t{1}));
      // With replacement, a vertex may draw more edges than it has.
      std::int64_t once = 0, again = 0;
      for (std::size_t t = 0; t < fanouts.size(); ++t) {
        const int k = (options.fanouts.empty() ? options.type_fanouts[t] : options.fanouts)[hop];
        fanouts[t] = k;
        if (k == graph::all_neighbors) once = huge;
        if (k != graph::all_neighbors) (options.replace ? again : once) += k;
      }
      const std::int64_t rows = min_of(reached, min_of(all_vertices, all_edges));
      reached = most_picks(rows, min_of(once, view_facts::most_degree(g)), all_edges) +
                most_picks(rows, again, huge);
      hops.push_back({std::move(fanouts), reached});
      most.edges += reached;
    }
    if (options.expand_once && !options.replace) most.edges = min_of(most.edges, all_edges);
    most.vertices = min_of(all_vertices, min_of(seeds, all_vertices) + most.edges);
  }

  std::vector<hop_plan> hops;
  graph::batch_size most{};
  std::int64_t all_edges;  // of a copy of the graph for each subgraph
  int vertex_bits;

 private:
  static constexpr std::int64_t huge = std::int64_t{1} << 50;

  static void check_types(std::size_t types, std::size_t lists) {
    require(lists == 0 || types != 0,
            "thrand::graph: type_fanouts needs a csr that was built with types");
    if (lists == 0 || lists >= types) return;
    throw std::invalid_argument{"thrand::graph: the graph has edges of type " +
                                std::to_string(types - 1) + ", but type_fanouts ends at type " +
                                std::to_string(lists - 1)};
  }
};

}  // namespace thrand::detail
