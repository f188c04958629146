#pragma once

#include "support/graphs.hpp"

namespace test {

inline constexpr auto new_target = graph::link_end::target;

struct host_links : graph::batch_of<ids> {
  edge_list links;  // by the graph's ids
  ids subgraphs_of_links;
};

struct link_sampler {
  thrand::key key;

  host_links operator()(const weighted_graph& g, const edge_list& links,
                        graph::neighbor_options neighbors, const graph::link_options& options = {},
                        const ids& times = {}) const {
    const thrand::uvector<edge> given(links, exec());
    const thrand::uvector<int64> when(times, exec());
    if (!times.empty()) neighbors.times = when;
    const graph::link_batch b = graph::sample_links(exec(), key, g, given, neighbors, options);
    host_links result{read(b), {}, {}};
    const ids sources = b.link_sources.to_host(), targets = b.link_targets.to_host();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      result.links.push_back({static_cast<int>(result.vertices.at(sources[i])),
                              static_cast<int>(result.vertices.at(targets.at(i)))});
      if (result.subgraphs.empty()) continue;
      const int64 subgraph = result.subgraphs[sources[i]];
      result.subgraphs_of_links.push_back(subgraph == result.subgraphs[targets[i]] ? subgraph : -1);
    }
    return result;
  }
};

}  // namespace test
