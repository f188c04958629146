#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/graph/checked_reads.hpp>
#include <thrand/detail/graph/view_parts.hpp>
#include <thrand/detail/runtime/owner.hpp>
#include <thrand/graph/edge.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::graph {

/// A directed graph in someone else's arrays, in device memory. The edges from vertex v are those
/// from offsets[v] up to offsets[v + 1]. Whatever reads the arrays checks what it reads.
template <id_type Vertex = std::int32_t, id_type Offset = std::int64_t, class Weight = void>
class csr_view {
 public:
  using vertex_type = Vertex;
  using offset_type = Offset;
  using weight_type = Weight;

  /// There is one offset more than there are vertices, and a target and a weight for each edge.
  csr_view(std::int64_t vertices, std::int64_t edges, const Offset* offsets, const Vertex* targets,
           const Weight* weights = nullptr)
      : vertices_{vertices},
        edges_{edges},
        offsets_{offsets},
        targets_{targets},
        weights_{weights} {
    detail::check_graph_size<Vertex, Offset>(vertices, edges);
    detail::require(offsets != nullptr && (targets != nullptr || edges == 0),
                    "thrand::graph: the offsets or the targets are null");
    detail::require(vertices != 0 || edges == 0, "thrand::graph: there are edges but no vertices");
  }

  /// The same graph, with the claim that the targets of each vertex are in rising order.
  [[nodiscard]] csr_view assume_sorted() const {
    csr_view same = *this;
    same.is_sorted_ = true;
    return same;
  }

  /// The same graph, whose edge at position i is reported as ids[i], and not as i.
  [[nodiscard]] csr_view with_edge_ids(const Offset* ids) const {
    csr_view same = *this;
    same.ids_ = ids;
    return same;
  }

  /// Algorithms take whatever has this member.
  [[nodiscard]] csr_view view() const { return *this; }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t vertices() const { return vertices_; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t edges() const { return edges_; }
  [[nodiscard]] THRAND_DETAIL_INLINE const Offset* offsets() const { return offsets_; }
  [[nodiscard]] THRAND_DETAIL_INLINE const Vertex* targets() const { return targets_; }
  [[nodiscard]] THRAND_DETAIL_INLINE const Weight* weights() const { return weights_; }
  [[nodiscard]] THRAND_DETAIL_INLINE const Offset* edge_ids() const { return ids_; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_sorted() const { return is_sorted_; }

  template <detail::integer Id>
  [[nodiscard]] THRAND_DETAIL_INLINE bool has_vertex(Id v) const {
    return static_cast<std::uint64_t>(v) < static_cast<std::uint64_t>(vertices_);
  }

  /// The rest read the arrays, so they are for kernels and functors. A source or a position that
  /// the graph lacks is a fault, as is a bad offset or target.
  [[nodiscard]] THRAND_DETAIL_INLINE Offset degree(std::int64_t v) const { return row(v).size; }

  [[nodiscard]] THRAND_DETAIL_INLINE Offset edge_id(std::int64_t position) const {
    if (static_cast<std::uint64_t>(position) >= static_cast<std::uint64_t>(edges_)) [[unlikely]] {
      detail::report_fault("thrand::graph: edge_id was given a position that is not an edge's");
      return padding;
    }
    return ids_ != nullptr ? ids_[position] : static_cast<Offset>(position);
  }

  /// A binary search in the view of a csr, and in a sorted one that `validate` has returned. In any
  /// other it reads all targets of the source.
  [[nodiscard]] THRAND_DETAIL_INLINE bool has_edge(std::int64_t source, std::int64_t target) const {
    const auto edges = row(source);
    const auto x = static_cast<Vertex>(target);
    if (knows_order_) return has_vertex(target) && edges.has(targets_, x);
    if (labels_.by_target != nullptr)
      return has_vertex(target) && detail::run_to(*this, edges, x).size != 0;
    return detail::scan_row(*this, edges, target, detail::report_graph_fault{});
  }

 private:
  friend detail::view_sums;
  friend detail::view_labels;
  friend detail::view_facts;
  friend detail::owner* owner_of(const csr_view& self) { return self.owner_; }

  [[nodiscard]] THRAND_DETAIL_INLINE detail::graph_row<Offset> row(std::int64_t v) const {
    if (has_vertex(v)) [[likely]]
      return detail::checked_row(*this, v, detail::report_graph_fault{});
    detail::report_fault(
        "thrand::graph: degree or has_edge was given an id that is not a vertex of the graph");
    return {0, 0};
  }

  std::int64_t vertices_, edges_, most_degree_ = edges_;
  const Offset* offsets_;
  const Vertex* targets_;
  const Weight* weights_;
  const Offset* ids_ = nullptr;
  detail::weight_sums<Offset> sums_;
  detail::edge_labels<Offset> labels_;
  detail::owner* owner_ = nullptr;
  bool is_sorted_ = false, knows_order_ = false;
};

/// A csr_view, a csr or a weight_table.
template <class G>
concept any_graph = requires(const G& g) { csr_view{g.view()}; };

template <any_graph G>
using view_of = decltype(std::declval<const G&>().view());

template <any_graph G>
using vertex_of = typename view_of<G>::vertex_type;

}  // namespace thrand::graph
