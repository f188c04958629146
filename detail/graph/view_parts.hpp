// What the library needs of a csr_view, and users do not.
#pragma once

#include <thrand/detail/graph/row.hpp>
#include <thrand/detail/integer.hpp>
#include <thrand/detail/require.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Vertex, class Offset>
void check_graph_size(std::int64_t vertices, std::int64_t edges) {
  require(min_of(vertices, edges) >= 0 && max_of(vertices, edges) <= std::int64_t{1} << 40,
          "thrand::graph: a graph has from 0 to 2^40 vertices and edges");
  require(fits<Vertex>(vertices - 1), "thrand::graph: so many vertices need 64-bit ids");
  require(fits<Offset>(edges), "thrand::graph: so many edges need 64-bit offsets");
}

template <class View>
THRAND_INLINE auto row_of(const View& g, typename View::vertex_type v) {
  const auto* const at = g.offsets() + v;
  return graph_row<typename View::offset_type>{at[0], at[1] - at[0]};
}

// The sums of weights that a view carries, if its owner has them.
struct view_sums {
  template <class View>
  THRAND_INLINE static auto of(const View& g) {
    return g.sums_;
  }

  template <class View>
  static View with(View g, const weight_sums<typename View::offset_type>& sums) {
    g.sums_ = sums;
    return g;
  }
};

}  // namespace thrand::detail
