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
THRAND_DETAIL_INLINE auto row_of(const View& g, typename View::vertex_type v) {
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

// What the library has seen for itself of a view's arrays.
struct view_facts {
  // Whether the offsets and targets are good, and each row is sorted.
  template <class View>
  THRAND_DETAIL_INLINE static bool knows_order(const View& g) {
    return g.knows_order_;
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

}  // namespace thrand::detail
