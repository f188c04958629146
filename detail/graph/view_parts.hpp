// What the library needs of a csr_view, and users do not.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/graph/row.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/runtime/owner.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// Pairs of so many are fewer than 2^63.
inline constexpr std::int64_t most_paired_vertices = 3'037'000'499;

template <class Vertex, class Offset>
void check_graph_size(std::int64_t vertices, std::int64_t edges) {
  require(min_of(vertices, edges) >= 0 && max_of(vertices, edges) <= std::int64_t{1} << 40,
          "thrand::graph: a graph has from 0 to 2^40 vertices and edges");
  require(fits<Vertex>(vertices - 1), "thrand::graph: so many vertices need 64-bit ids");
  require(fits<Offset>(edges), "thrand::graph: so many edges need 64-bit offsets");
}

// For an output of n elements.
template <class View, class Out>
void require_apart(const View& g, const Out& out, std::int64_t n) {
  const auto meets = [&]<class T>(const T* array, [[maybe_unused]] std::int64_t size) {
    if constexpr (std::is_void_v<T>) {
      return false;
    } else {
      return array != nullptr && detail::overlap(array, size, out, n);
    }
  };
  require(!meets(g.offsets(), g.vertices() + 1) && !meets(g.targets(), g.edges()) &&
              !meets(g.weights(), g.edges()) && !meets(g.edge_ids(), g.edges()),
          "thrand::graph: an output overlaps the graph");
}

// For a vertex whose offsets are known to be good.
template <class View>
THRAND_DETAIL_INLINE auto row_of(const View& g, std::int64_t v) {
  const auto* const at = g.offsets() + v;
  return graph_row<typename View::offset_type>{at[0], at[1] - at[0]};
}

// The sums of weights that a view carries, if its owner has them.
struct view_sums {
  template <class View>
  THRAND_DETAIL_INLINE static auto of(const View& g) {
    return g.sums_;
  }

  template <class View>
  static View with(View g, const weight_sums<typename View::offset_type>& sums) {
    g.sums_ = sums;
    return g;
  }
};

// The times and types of a csr's edges, by position. If it has either, its rows are sorted by type
// and then by time.
template <class Offset>
struct edge_labels {
  const std::int64_t* times = nullptr;
  const int* types = nullptr;
  // The positions of such a graph, with those of each row in the order of their targets.
  const Offset* by_target = nullptr;
  int type_count = 0;  // 0 without types
  bool has_times = false;
};

struct view_labels {
  template <class View>
  THRAND_DETAIL_INLINE static const auto& of(const View& g) {
    return g.labels_;
  }

  template <class View>
  static View with(View g, const edge_labels<typename View::offset_type>& labels) {
    g.labels_ = labels;
    return g;
  }
};

// The position in the graph of edge i, where each row counts in the order of its targets.
template <class View, class Offset>
THRAND_DETAIL_INLINE Offset position_by_target(const View& g, Offset i) {
  const Offset* const order = view_labels::of(g).by_target;
  return order != nullptr ? order[i] : i;
}

// The edges of a row to one target, in a graph that can be searched. If it has labels, the run is
// one of by_target.
template <class View, class Row>
THRAND_DETAIL_INLINE Row run_to(const View& g, Row row, typename View::vertex_type target) {
  using offset = typename View::offset_type;
  const auto target_at = [&](offset i) { return g.targets()[position_by_target(g, i)]; };
  const offset first = row.first + partition_point(row.size, [&](offset j) {
                         return target_at(row.first + j) < target;
                       });
  // Most runs are short, so the search widens from their start.
  const offset rest = row.first + row.size - first;
  const auto is_in = [&](offset j) { return target_at(first + j) == target; };
  offset bound = 0;
  while (bound < rest && is_in(bound)) bound += min_of<offset>(bound + 1, rest - bound);
  return {first, partition_point(bound, is_in)};
}

// What the library has seen for itself of a view's arrays.
struct view_facts {
  // Whether the offsets and targets are good, and each row is sorted.
  template <class View>
  THRAND_DETAIL_INLINE static bool knows_order(const View& g) {
    return g.knows_order_;
  }

  // Whether the offsets and targets are good, and run_to works.
  template <class View>
  THRAND_DETAIL_INLINE static bool can_search(const View& g) {
    return g.knows_order_ || g.labels_.by_target != nullptr;
  }

  template <class View>
  static View with_order(View g) {
    g.is_sorted_ = g.knows_order_ = true;
    return g;
  }

  // That of the csr whose arrays these are.
  template <class View>
  static View with_owner(View g, owner* of_arrays) {
    g.owner_ = of_arrays;
    return g;
  }

  // No row is longer.
  template <class View>
  static std::int64_t most_degree(const View& g) {
    return g.most_degree_;
  }

  template <class View>
  static View with_most_degree(View g, std::int64_t degree) {
    g.most_degree_ = degree;
    return g;
  }
};

// The view of arrays that a csr has built, with all that it knows of them.
template <class View, class Offset>
View as_built(const View& arrays, const weight_sums<Offset>& sums,
              const edge_labels<Offset>& labels, std::int64_t most_degree) {
  const View ordered = labels.by_target == nullptr ? view_facts::with_order(arrays) : arrays;
  return view_labels::with(
      view_sums::with(view_facts::with_most_degree(ordered, most_degree), sums), labels);
}

}  // namespace thrand::detail
