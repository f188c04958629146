#pragma once

#include <thrand/distributions/uniform_index.hpp>
#include <thrand/graph/edge.hpp>
#include <thrand/random/random_iterator.hpp>

#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cstdint>

namespace thrand {
namespace detail {

template <class Vertex>
struct join_ends {
  template <class Ends>
  THRAND_DETAIL_INLINE graph::edge<Vertex> operator()(const Ends& ends) const {
    const auto& [source, target] = ends;
    return {static_cast<Vertex>(source), static_cast<Vertex>(target)};
  }
};

}  // namespace detail

namespace graph {

/// The endless sequence of edges from any of `sources` vertices to any of `targets`. They are
/// independent, so loops and repeats occur, and are the same for both types of id.
template <id_type Vertex = std::int32_t, detail::any_key Key>
[[nodiscard]] auto make_uniform_edge_iterator(const Key& key, std::int64_t sources,
                                              std::int64_t targets) {
  const auto ends = [&](int which, std::int64_t n) {
    detail::require(n > 0, "thrand::graph: uniform edges need at least one vertex");
    detail::require(detail::fits<Vertex>(n - 1), "thrand::graph: so many vertices need 64-bit ids");
    return make_random_iterator(derive(key, detail::purpose::uniform_edges, which),
                                uniform_index<std::int64_t>{n});
  };
  return thrust::make_transform_iterator(
      thrust::make_zip_iterator(ends(0, sources), ends(1, targets)), detail::join_ends<Vertex>{});
}

template <id_type Vertex = std::int32_t, detail::any_key Key>
[[nodiscard]] auto make_uniform_edge_iterator(const Key& key, std::int64_t vertices) {
  return graph::make_uniform_edge_iterator<Vertex>(key, vertices, vertices);
}

}  // namespace graph
}  // namespace thrand
