#pragma once

#include <thrand/detail/graph/run_batch.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace thrand {
namespace detail {

template <class Seeds>
void check_seeds(const Seeds& seeds) {
  static_assert(integer<typename Seeds::value_type>, "thrand::graph: seeds must be integers");
  require(seeds.size() < std::int64_t{1} << 31, "thrand::graph: a batch has fewer than 2^31 seeds");
}

template <class View>
void check_arrays(const View& g, const graph::batch_arrays& out, std::int64_t seeds,
                  std::int64_t hops) {
  require(out.targets.size() == out.sources.size() &&
              (out.edge_ids.empty() || out.edge_ids.size() == out.sources.size()),
          "thrand::graph: a batch's sources, targets and edge_ids must have one size");
  require(size_of(out.vertex_offsets) == hops + 2 && size_of(out.edge_offsets) == hops + 1,
          "thrand::graph: a batch has hops + 2 vertex_offsets and hops + 1 edge_offsets");
  require(out.seed_numbers.empty() || size_of(out.seed_numbers) == seeds,
          "thrand::graph: a batch's seed_numbers must be empty, or one for each seed");
  const auto all = {out.vertices,       out.sources,      out.targets,     out.edge_ids,
                    out.vertex_offsets, out.edge_offsets, out.seed_numbers};
  for (const auto& a : all) {
    detail::require_apart(g, a.data(), size_of(a));
    for (const auto* b = all.begin(); b != &a; ++b) {
      require(!overlap(a.data(), size_of(a), b->data(), size_of(*b)),
              "thrand::graph: two arrays of a batch overlap");
    }
  }
}

// The edges to make room for at first. A fanout that leaves the size to the degrees gets a guess,
// and the hops after it get nothing, since a first try tells more about them than any bound.
template <class View>
std::int64_t first_room(const View& g, std::int64_t seeds, graph::neighbor_options options) {
  constexpr int guess = 32, most_likely_fanout = 1024;
  std::vector<int>& fanouts = options.fanouts;
  const auto open = std::find_if(fanouts.begin(), fanouts.end(), [&](int k) {
    return k == graph::all_neighbors || (k > most_likely_fanout && !options.replace);
  });
  if (open != fanouts.end()) {
    *open = guess;
    fanouts.erase(open + 1, fanouts.end());
  }
  return min_of(graph::max_batch_size(g, seeds, options).edges,
                max_of(std::int64_t{1} << 20, 16 * seeds));
}

}  // namespace detail

namespace graph::inline THRAND_DETAIL_BACKEND {

struct sample_neighbors_into_function {
  template <detail::any_key Key, any_graph Graph, class Seeds, class... Status>
    requires detail::status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, const Graph& graph, Seeds&& seeds,
                  const neighbor_options& options, const batch_arrays& out,
                  Status&&... status) const {
    const detail::trace_range range{"graph::sample_neighbors"};
    const auto ids = detail::as_view(seeds);
    detail::check_seeds(ids);
    detail::check_arrays(graph.view(), out, ids.size(), std::ssize(options.fanouts));
    detail::in_order order{exec};
    order.reads(key, graph, ids)
        .writes(out.vertices, out.sources, out.targets, out.edge_ids, out.vertex_offsets,
                out.edge_offsets, out.seed_numbers);
    const auto work = [&](input_status* outcome) {
      detail::run_batch(exec, key, graph.view(), ids, options, out, outcome);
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
  /// The bound may be far too high, so this starts with less room and grows it.
  template <detail::any_key Key, any_graph Graph, class Seeds>
  [[nodiscard]] batch operator()(const exec_policy& exec, const Key& key, const Graph& graph,
                                 Seeds&& seeds, const neighbor_options& options) const {
    const auto ids = detail::as_view(seeds);
    detail::check_seeds(ids);
    const std::int64_t n = ids.size();
    const std::int64_t hops = std::ssize(options.fanouts);
    const batch_size most = max_batch_size(graph, n, options);
    const std::int64_t limit =
        detail::min_of(most.edges, detail::batch_state<view_of<Graph>>::most_items - n);
    const auto array = [&](std::int64_t size) {
      return uvector<std::int64_t>(static_cast<std::size_t>(size), exec);
    };

    detail::in_order order{exec};
    order.reads(graph);
    auto g = graph.view();
    const std::int64_t first_room = detail::first_room(g, n, options);
    detail::cumulative_weights<view_of<Graph>> weights{exec};
    // Sums that the graph lacks would otherwise be built at each try.
    if (first_room < limit && options.weighted && detail::view_sums::of(g).mass == nullptr) {
      scalar<detail::first_fault> found{{}, exec};
      g = weights.prepare(exec, g, true, found.data());
      found.get().status().throw_if_faulty("thrand::graph::sample_neighbors");
    }

    scalar<input_status> status{exec};
    for (std::int64_t wanted = first_room;;) {
      const std::int64_t room = detail::min_of(wanted, limit);
      batch b{array(detail::min_of(most.vertices, n + room)),
              array(room),
              array(room),
              array(room),
              array(hops + 2),
              array(hops + 1),
              array(n)};
      sample_neighbors_into(exec, key, g, ids, options,
                            {b.vertices, b.sources, b.targets, b.edge_ids, b.vertex_offsets,
                             b.edge_offsets, b.seed_numbers},
                            status);
      const input_status outcome = status.get();
      if (outcome.fault == input_fault::no_room_for_edges && outcome.index <= limit) {
        wanted = 2 * outcome.index;
        continue;
      }
      outcome.throw_if_faulty("thrand::graph::sample_neighbors");
      b.vertices.resize(static_cast<std::size_t>(b.vertex_offsets.element(hops + 1)));
      const auto edges = static_cast<std::size_t>(b.edge_offsets.element(hops));
      for (auto* const v : {&b.sources, &b.targets, &b.edge_ids}) v->resize(edges);
      for (auto* const v : {&b.vertices, &b.sources, &b.targets, &b.edge_ids}) {
        if (v->size() < v->capacity() / 2) v->shrink_to_fit();
      }
      return b;
    }
  }
};

/// sample_neighbors(exec, key, graph, seeds, options) gives a batch whose arrays have no padding.
/// It waits to learn their sizes, and throws for a bad seed, offset or target.
inline constexpr sample_neighbors_function sample_neighbors;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
