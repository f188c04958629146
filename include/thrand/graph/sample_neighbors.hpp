#pragma once

#include <thrand/detail/graph/run_batch.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstdint>
#include <optional>

namespace thrand {
namespace detail {

template <class View>
void check_arrays(const View& g, const graph::batch_arrays& out, std::int64_t seeds,
                  const graph::neighbor_options& options) {
  const int hops = hops_of(options);
  require(out.targets.size() == out.sources.size() &&
              (out.edge_ids.empty() || out.edge_ids.size() == out.sources.size()),
          "thrand::graph: a batch's sources, targets and edge_ids must have one size");
  require(size_of(out.vertex_offsets) == hops + 2 && size_of(out.edge_offsets) == hops + 1,
          "thrand::graph: a batch has hops + 2 vertex_offsets and hops + 1 edge_offsets");
  require(out.seed_numbers.empty() || size_of(out.seed_numbers) == seeds,
          "thrand::graph: a batch's seed_numbers must be empty, or one for each seed");
  require(out.subgraphs.empty() ||
              (is_disjoint(options) && out.subgraphs.size() == out.vertices.size()),
          "thrand::graph: subgraphs is for a disjoint batch, and has the size of its vertices");
  const auto all = {out.vertices,       out.sources,      out.targets,      out.edge_ids,
                    out.vertex_offsets, out.edge_offsets, out.seed_numbers, out.subgraphs};
  for (const auto& a : all) {
    detail::require_apart(g, a.data(), size_of(a));
    require(!overlap(options.times.data(), std::ssize(options.times), a.data(), size_of(a)),
            "thrand::graph: an array of a batch overlaps the times");
    for (const auto* b = all.begin(); b != &a; ++b) {
      require(!overlap(a.data(), size_of(a), b->data(), size_of(*b)),
              "thrand::graph: two arrays of a batch overlap");
    }
  }
}

}  // namespace detail

namespace graph {

/// Array sizes that no batch of so many seeds exceeds. It reads nothing from the device.
template <any_graph Graph>
[[nodiscard]] batch_size max_batch_size(const Graph& graph, std::int64_t seeds,
                                        const neighbor_options& options) {
  return detail::batch_plan{graph.view(), seeds, options}.most;
}

}  // namespace graph

namespace graph::inline THRAND_DETAIL_BACKEND {

struct sample_neighbors_into_function {
  template <detail::any_key Key, any_graph Graph, class Seeds, class... Status>
    requires detail::status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, const Graph& graph, Seeds&& seeds,
                  const neighbor_options& options, const batch_arrays& out,
                  Status&&... status) const {
    const detail::trace_range range{"graph::sample_neighbors"};
    const auto ids = detail::as_view(seeds);
    const auto g = graph.view();
    detail::check_seeds(ids);
    detail::check_options(g, options, ids.size());
    detail::check_arrays(g, out, ids.size(), options);
    const detail::batch_plan plan{g, ids.size(), options};
    detail::in_order order{exec};
    order.reads(key, graph, ids, options.times)
        .writes(out.vertices, out.sources, out.targets, out.edge_ids, out.vertex_offsets,
                out.edge_offsets, out.seed_numbers, out.subgraphs);
    const auto work = [&](input_status* outcome) {
      std::optional<scalar<detail::first_fault>> in_sums;
      if (options.weighted && detail::view_sums::of(g).mass == nullptr)
        in_sums.emplace(detail::first_fault{}, exec);
      detail::first_fault* const found = in_sums ? in_sums->data() : nullptr;
      detail::cumulative_weights<view_of<Graph>> sums{exec};
      detail::batch_job<view_of<Graph>> job{
          sums.prepare(exec, g, options.weighted, found), plan, options, {.faults = found}, out};
      job.status = outcome;
      run_batch(exec, key, ids, job);
    };
    detail::with_status(exec, "thrand::graph::sample_neighbors", work, status...);
  }
};

/// sample_neighbors_into(exec, key, graph, seeds, options, arrays) writes a batch, and pads the
/// rest of the arrays. It waits, and throws for a bad seed, for a bad offset or target that it
/// reads, or for arrays that prove too short. Given a place for an input_status, it does neither.
/// After a fault the batch is empty.
inline constexpr sample_neighbors_into_function sample_neighbors_into;

struct sample_neighbors_function {
  template <detail::any_key Key, any_graph Graph, class Seeds>
  [[nodiscard]] batch operator()(const exec_policy& exec, const Key& key, const Graph& graph,
                                 Seeds&& seeds, const neighbor_options& options) const {
    constexpr const char* caller = "thrand::graph::sample_neighbors";
    const detail::trace_range range{"graph::sample_neighbors"};
    const auto ids = detail::as_view(seeds);
    detail::check_seeds(ids);
    detail::check_options(graph.view(), options, ids.size());
    detail::in_order order{exec};
    order.reads(key, graph, ids, options.times);
    const detail::ready_graph g{exec, graph.view(), options.weighted, caller};
    return detail::make_batch(exec, key, g.view(), ids, options, {}, caller);
  }
};

/// sample_neighbors(exec, key, graph, seeds, options) gives a batch whose arrays have no padding.
/// It waits to learn their sizes, and throws for a bad seed, offset or target.
inline constexpr sample_neighbors_function sample_neighbors;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
