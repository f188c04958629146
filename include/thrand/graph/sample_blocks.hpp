#pragma once

#include <thrand/detail/graph/run_batch.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {

/// What one layer of a network reads. Vertices are numbered by their place in `vertices`.
struct block {
  /// The graph's ids of the layer's inputs. The first `outputs` of them are also its outputs.
  uvector<std::int64_t> vertices;
  std::int64_t outputs;
  /// The edges, by the numbers of their ends. The source is the output that drew.
  uvector<std::int64_t> sources, targets, edge_ids;
  /// As in a batch.
  uvector<std::int64_t> subgraphs;
};

struct sample_blocks_function {
  template <detail::any_key Key, any_graph Graph, class Seeds>
  [[nodiscard]] std::vector<block> operator()(const exec_policy& exec, const Key& key,
                                              const Graph& graph, Seeds&& seeds,
                                              const neighbor_options& options) const {
    constexpr const char* caller = "thrand::graph::sample_blocks";
    const detail::trace_range range{"graph::sample_blocks"};
    const auto ids = detail::as_view(seeds);
    detail::check_seeds(ids);
    detail::check_options(graph.view(), options, ids.size());
    detail::require(!options.expand_once,
                    "thrand::graph::sample_blocks: every output draws, so drop expand_once");
    const int hops = detail::hops_of(options);
    detail::in_order order{exec};
    order.reads(key, graph, ids, options.times);
    const detail::ready_graph g{exec, graph.view(), options.weighted, caller};

    std::vector<block> blocks;
    const auto add = [&](int hop, const auto& outputs, const std::int64_t* subgraphs) {
      neighbor_options one = options;
      // g++ 13 warns falsely about assigning a braced list.
      if (!one.fanouts.empty()) one.fanouts = std::vector(1, one.fanouts[hop]);
      for (std::vector<int>& fanouts : one.type_fanouts) fanouts = std::vector(1, fanouts[hop]);
      batch b = detail::make_batch(exec, key.fold_in(hop), g.view(), outputs, one, {{}, subgraphs},
                                   caller);
      // Only the first hop can have repeated seeds, or padding.
      const std::int64_t count = hop == 0 ? b.vertex_offsets.element(1) : outputs.size();
      blocks.push_back({std::move(b.vertices), count, std::move(b.sources), std::move(b.targets),
                        std::move(b.edge_ids), std::move(b.subgraphs)});
    };
    if (hops > 0) add(0, ids, nullptr);
    for (int hop = 1; hop < hops; ++hop) {
      const block& inner = blocks.back();
      add(hop, detail::as_view(inner.vertices), inner.subgraphs.data());
    }
    std::ranges::reverse(blocks);
    return blocks;
  }
};

/// sample_blocks(exec, key, graph, seeds, options) gives a block for each hop, in the order in
/// which a network reads them: the outputs of one are the inputs of the next, and those of the last
/// are the seeds. It waits, and throws as sample_neighbors does.
inline constexpr sample_blocks_function sample_blocks;

}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND
