/// @file
/// What neighbour sampling is asked for, and what it gives.
#pragma once

#include <thrand/detail/sampling/segments.hpp>
#include <thrand/detail/views/as_view.hpp>
#include <thrand/graph/csr_view.hpp>
#include <thrand/memory/uvector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cuda/std/span>
#include <vector>

namespace thrand::graph {

/// The fanout that takes every edge once.
inline constexpr int all_neighbors = -1;

struct neighbor_options {
  /// How many edges a vertex draws, at each hop from the seeds outward.
  std::vector<int> fanouts{};
  bool replace = false;
  /// In proportion to the graph's weights. An edge of weight zero is never taken.
  bool weighted = false;
  /// A vertex draws only at the first hop that it could. Then what a seed reaches depends on the
  /// other seeds.
  bool expand_once = false;
};

/// A batch, as arrays in device memory. Vertices are numbered by their place in `vertices`.
template <class Array>
struct batch_of {
  /// The graph's ids: the seeds, then the targets of the edges, each where it first appears.
  Array vertices{};
  /// The edges, hop after hop, by the numbers of their ends. The source is the vertex that drew.
  Array sources{}, targets{}, edge_ids{};
  /// Hops + 2 bounds in `vertices`: of the seeds, and of those that each hop adds.
  Array vertex_offsets{};
  /// Hops + 1 bounds among the edges.
  Array edge_offsets{};
  /// The number of each seed as it was given.
  Array seed_numbers{};
};

/// A pointer and a size, a span, or a container. Unlike a span, it refuses a container on the host.
template <class T>
struct basic_batch_array : cuda::std::span<T> {
  using span = cuda::std::span<T>;

  basic_batch_array() = default;
  basic_batch_array(span array) : span{array} {}

  template <detail::integer Size>
  basic_batch_array(T* data, Size size) : span{data, static_cast<std::size_t>(size)} {
    detail::require(!detail::is_negative(size), "thrand::graph: an array's size is negative");
  }

  template <detail::has_iterators Container>
    requires(!std::derived_from<Container, span>)
  basic_batch_array(Container& array)
      : basic_batch_array{thrust::raw_pointer_cast(array.data()), detail::as_view(array).size()} {
    for (detail::owner* const only : owners_of(detail::as_view(array))) owner_ = only;
  }

 private:
  friend detail::owner* owner_of(const basic_batch_array& self) { return self.owner_; }

  detail::owner* owner_ = nullptr;
};

using batch_array = basic_batch_array<std::int64_t>;

/// The caller's own arrays. `edge_ids` and `seed_numbers` may be left empty.
using batch_arrays = batch_of<batch_array>;

}  // namespace thrand::graph

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {
using batch = batch_of<uvector<std::int64_t>>;
}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND

namespace thrand::graph {

struct batch_size {
  std::int64_t vertices, edges;
};

}  // namespace thrand::graph

namespace thrand::detail {

// The most edges at each hop.
template <class View>
std::vector<std::int64_t> hop_bounds(const View& g, std::int64_t seeds,
                                     const graph::neighbor_options& options) {
  require(seeds >= 0, "thrand::graph: the number of seeds is negative");
  require(options.fanouts.size() <= 1024, "thrand::graph: a batch has at most 1024 hops");
  std::vector<std::int64_t> bounds;
  std::int64_t reached = seeds;
  for (const int k : options.fanouts) {
    require(k >= graph::all_neighbors, "thrand::graph: a fanout must be -1, for all, or from 0 up");
    const std::int64_t rows = min_of(reached, min_of(g.vertices(), g.edges()));
    const std::int64_t degree = view_facts::most_degree(g);
    const bool takes_all = k == graph::all_neighbors;
    reached =
        options.replace && !takes_all
            ? most_picks(rows, k, std::int64_t{1} << 50)
            : most_picks(rows, takes_all ? degree : min_of<std::int64_t>(k, degree), g.edges());
    bounds.push_back(reached);
  }
  return bounds;
}

}  // namespace thrand::detail

namespace thrand::graph {

/// Array sizes that no batch of so many seeds exceeds. It reads nothing from the device.
template <any_graph Graph>
[[nodiscard]] batch_size max_batch_size(const Graph& graph, std::int64_t seeds,
                                        const neighbor_options& options) {
  const auto g = graph.view();
  std::int64_t edges = 0;
  for (const std::int64_t most : detail::hop_bounds(g, seeds, options)) edges += most;
  if (options.expand_once && !options.replace) edges = detail::min_of(edges, g.edges());
  return {detail::min_of(g.vertices(), detail::min_of(seeds, g.vertices()) + edges), edges};
}

}  // namespace thrand::graph
