#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/graph/csr_view.hpp>
#include <thrand/random/shuffle_iterator.hpp>
#include <thrand/views/filter.hpp>
#include <thrand/views/take.hpp>
#include <thrand/views/transform.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand {
namespace graph {

struct negative_options {
  /// Whether a vertex may be paired with itself.
  bool loops = false;
  /// Gives each pair once, lower id first, and only if neither direction is an edge.
  bool undirected = false;
};

}  // namespace graph

namespace detail {

template <class Vertex>
struct pair_of_cell {
  divisor vertices;

  THRAND_DETAIL_INLINE graph::edge<Vertex> operator()(std::int64_t cell) const {
    const auto [row, column] = vertices.divide(static_cast<std::uint64_t>(cell));
    return {static_cast<Vertex>(row), static_cast<Vertex>(column)};
  }
};

// Searching has a kernel of its own, since the checks of the other way would cost it registers.
template <class View, bool KnowsOrder>
struct is_negative_edge {
  View g;
  graph::negative_options options;

  THRAND_DETAIL_INLINE bool operator()(graph::edge<typename View::vertex_type> e) const {
    if (e.source == e.target && !options.loops) return false;
    if (options.undirected && (e.source > e.target || is_edge({e.target, e.source}))) return false;
    return !is_edge(e);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_edge(graph::edge<typename View::vertex_type> e) const {
    if constexpr (KnowsOrder) {
      return row_of(g, e.source).has(g.targets(), e.target);
    } else {
      check_end_offsets(g, report_graph_fault{});
      return g.has_edge(e.source, e.target);
    }
  }
};

}  // namespace detail

namespace graph::inline THRAND_DETAIL_BACKEND {

struct negative_edges_function {
  /// Goes through the cells of the adjacency matrix in shuffled order. That meets each edge at most
  /// once, so it ends however dense the graph is.
  template <detail::any_key Key, any_graph Graph>
  [[nodiscard]] uvector<edge<vertex_of<Graph>>> operator()(const exec_policy& exec, const Key& key,
                                                           const Graph& graph, std::int64_t k,
                                                           negative_options options = {}) const {
    const detail::trace_range range{"graph::negative_edges"};
    auto g = graph.view();
    const std::int64_t n = g.vertices();
    detail::require(g.is_sorted() || detail::view_facts::can_search(g),
                    "thrand::graph::negative_edges: needs a csr, or a view with assume_sorted()");
    detail::require(k >= 0, "thrand::graph::negative_edges: k is negative");
    detail::require(n <= detail::most_paired_vertices,
                    "thrand::graph::negative_edges: the vertices squared must be below 2^63");
    const auto too_few = [&](const char* how_many, std::int64_t pairs) {
      return std::invalid_argument{"thrand::graph::negative_edges: asked for " + std::to_string(k) +
                                   " pairs that are not edges, but there are " + how_many +
                                   std::to_string(pairs)};
    };
    const std::int64_t cells = n * n;
    const int share = options.undirected ? 2 : 1;
    const std::int64_t pairs = (cells - n) / share + (options.loops ? n : 0);
    if (k > pairs) throw too_few("at most ", pairs);

    uvector<edge<vertex_of<Graph>>> result(static_cast<std::size_t>(k), exec);
    const auto order =
        make_shuffle_iterator(derive(key, detail::purpose::negative_edges, 0), cells);
    detail::in_order ordered{exec};
    ordered.reads(key, graph);
    std::int64_t found = 0;
    for (std::int64_t seen = 0; found < k;) {
      if (seen == cells) throw too_few("only ", found);
      const std::int64_t more =
          detail::min_of(detail::max_of(seen, (k + k / 8 + 1024) * share), cells - seen);
      // Once the rows to read add up to the graph, it is cheaper to prove that they can be
      // searched.
      if (seen + more >= n) g = detail::searchable(exec, g, "thrand::graph::negative_edges");
      const auto candidates =
          view{order + seen, more} |
          views::transform(detail::pair_of_cell<vertex_of<Graph>>{{static_cast<std::uint64_t>(n)}});
      const auto keep = [&](auto is_negative) {
        const auto kept = candidates | views::filter(is_negative) | views::take(k - found);
        return copy(exec, kept, views::counted(result.data() + found, k - found)).get();
      };
      found += detail::view_facts::knows_order(g)
                   ? keep(detail::is_negative_edge<view_of<Graph>, true>{g, options})
                   : keep(detail::is_negative_edge<view_of<Graph>, false>{g, options});
      seen += more;
    }
    return result;
  }
};

/// negative_edges(exec, key, graph, k) gives k different pairs of vertices that are not edges, any
/// such list as likely as another. It waits, and throws if too few exist.
inline constexpr negative_edges_function negative_edges;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
