// The links of a batch and their reverses, sorted, so that both a negative and an edge can be
// looked up among them.
#pragma once

#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/detail/graph/hidden_edges.hpp>
#include <thrand/graph/link_batch.hpp>

#include <cstdint>

namespace thrand::detail {

// Whether a negative draws this end anew. Side 0 is the source, and side 1 the target.
THRAND_DETAIL_INLINE bool is_new(graph::link_end corrupt, int side) {
  return corrupt != (side == 0 ? graph::link_end::target : graph::link_end::source);
}

template <class View>
struct link_set {
  using offset = typename View::offset_type;

  View g;
  std::int64_t links, all_links;  // without and with the negatives
  // A pair of vertices is its cell in the adjacency matrix. Of equal pairs, a link's comes first.
  std::uint64_t* pairs;
  offset* is_reverse;
  std::int64_t *seeds, *subgraphs;  // the second may be null
  first_fault* found;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t pair_of(std::int64_t source,
                                                           std::int64_t target) const {
    return static_cast<std::uint64_t>(source * g.vertices() + target);
  }

  // What a bad link gets.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t no_pair() const {
    return pair_of(g.vertices(), 0);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const std::int64_t* ends(int side) const {
    return seeds + side * all_links;
  }

  // Link or negative i, which belongs to this link.
  THRAND_DETAIL_INLINE void put(std::int64_t i, std::int64_t link, std::int64_t source,
                                std::int64_t target) const {
    seeds[i] = source;
    seeds[all_links + i] = target;
    if (subgraphs != nullptr) subgraphs[i] = subgraphs[all_links + i] = link;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool has_link(std::int64_t source, std::int64_t target) const {
    const std::uint64_t pair = pair_of(source, target);
    const auto i = partition_point(2 * links, [&](std::int64_t j) { return pairs[j] < pair; });
    return i != 2 * links && pairs[i] == pair && is_reverse[i] == 0;
  }

  // The edges of sorted pair i, as run_to gives them. Of equal pairs, only the last has any.
  [[nodiscard]] THRAND_DETAIL_INLINE graph_row<offset> run_of(std::int64_t i) const {
    if (pairs[i] == no_pair()) return {static_cast<offset>(g.edges()), 0};
    const auto n = static_cast<std::uint64_t>(g.vertices());
    const auto run = run_to(g, row_of(g, static_cast<std::int64_t>(pairs[i] / n)),
                            static_cast<typename View::vertex_type>(pairs[i] % n));
    return {run.first, i + 1 != 2 * links && pairs[i + 1] == pairs[i] ? 0 : run.size};
  }
};

template <class View, class Links>
struct take_link {
  link_set<View> set;
  Links links;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const auto link = detail::read_at(links, i);
    const auto& [source, target] = link;
    const bool is_good = set.g.has_vertex(source) && set.g.has_vertex(target);
    if (!is_good) set.found->note(input_fault::link_out_of_range, i);
    const std::int64_t u = is_good ? static_cast<std::int64_t>(source) : graph::padding;
    const std::int64_t v = is_good ? static_cast<std::int64_t>(target) : graph::padding;
    set.put(i, i, u, v);
    set.pairs[i] = is_good ? set.pair_of(u, v) : set.no_pair();
    set.pairs[set.links + i] = is_good ? set.pair_of(v, u) : set.no_pair();
    set.is_reverse[i] = 0;
    set.is_reverse[set.links + i] = 1;
  }
};

template <class View>
struct find_run {
  link_set<View> set;
  graph_row<typename View::offset_type>* runs;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const { runs[i] = set.run_of(i); }
};

}  // namespace thrand::detail
