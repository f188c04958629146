/// @file
/// R-MAT: Chakrabarti, Zhan and Faloutsos, "R-MAT: a recursive model for graph mining" (2004). An
/// edge picks a quadrant of the adjacency matrix, then a quadrant of that, down to one cell.
#pragma once

#include <thrand/detail/graph/rmat_levels.hpp>
#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/graph/edge.hpp>
#include <thrand/random/random_iterator.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

namespace thrand {
namespace graph {

/// The chances of the bits (0, 0), (0, 1), (1, 0) and (1, 1) for source and target. The defaults
/// are those of Graph 500.
struct quadrants {
  double a = 0.57, b = 0.19, c = 0.19, d = 0.05;
};

struct rmat_options {
  /// Sources are below 2^scale, and so are targets unless they have a scale of their own.
  int scale = 0;
  std::optional<int> target_scale{};
  /// One for all levels, or one for each, from the highest bit down.
  std::vector<quadrants> levels{quadrants{}};
  /// Renames the vertices by a random permutation, so that an id says nothing of a degree.
  bool scramble = false;
};

}  // namespace graph

namespace detail {

template <class Vertex, class Key>
class rmat_edge {
 public:
  // So many blocks come with every edge. At scale 24, one edge in 57 needs more.
  static constexpr int given = 3;

  rmat_edge() = default;

  rmat_edge(const Key& further, const graph::rmat_options& options)
      : further_{further},
        scales_{options.scale, options.target_scale.value_or(options.scale)},
        scramble_{options.scramble} {
    const int levels = max_of(scales_[0], scales_[1]);
    require(min_of(scales_[0], scales_[1]) >= 0 && levels < 32 * halves,
            "thrand::graph: an R-MAT scale must be from 0 to 31, or to 63 for 64-bit ids");
    const auto& all = options.levels;
    require(all.size() == 1 || std::ssize(all) == levels,
            "thrand::graph: R-MAT needs one set of quadrants, or one for each level");
    for (int level = 0; level < levels; ++level) set(level, all[all.size() == 1 ? 0 : level]);
    for (const int end : {0, 1}) names_[end] = {further, std::uint64_t{1} << scales_[end]};
  }

  template <class Parts>
  THRAND_DETAIL_INLINE graph::edge<Vertex> operator()(const Parts& parts) const {
    const auto& [index, first, second, third] = parts;
    id ends[2] = {};
    THRAND_DETAIL_UNROLL
    for (int half = 0; half < halves; ++half) {
      const rmat_levels& levels = levels_[half];
      auto found = levels.start();
      if (half == 0) levels.read(found, 0, {first, second, third});
      // Unrolled, so that a kernel finds the table among its parameters.
      THRAND_DETAIL_UNROLL
      for (int j = half == 0 ? given : 0; j < rmat_levels::blocks; ++j) {
        if (found.open == 0) break;
        const std::uint64_t n =
            (2 * static_cast<std::uint64_t>(index) + half) * rmat_levels::blocks;
        levels.read(found, j, {read_key(further_).seek(n + j).words()});
      }
      THRAND_DETAIL_UNROLL
      for (int end = 0; end < 2; ++end)
        ends[end] |= id{levels.bits(found, end)} << 32 * (halves - 1 - half);
    }
    THRAND_DETAIL_UNROLL
    for (int end = 0; end < 2; ++end) {
      ends[end] = ends[end] >> 1 >> (32 * halves - 1 - scales_[end]);
    }
    if (scramble_) {
      THRAND_DETAIL_UNROLL
      for (int end = 0; end < 2; ++end)
        ends[end] = static_cast<id>(names_[end].get().at_in_full_grid(ends[end]));
    }
    return {static_cast<Vertex>(ends[0]), static_cast<Vertex>(ends[1])};
  }

 private:
  using id = std::make_unsigned_t<Vertex>;
  static constexpr int halves = sizeof(Vertex) / 4;

  void set(int level, const graph::quadrants& q) {
    const double sums[] = {q.a, q.a + q.b, q.a + q.b + q.c, q.a + q.b + q.c + q.d};
    require(q.a >= 0 && q.b >= 0 && q.c >= 0 && q.d >= 0 && std::abs(sums[3] - 1) <= 1e-6,
            "thrand::graph: R-MAT's a, b, c and d must not be negative, and must add up to 1");
    const auto upto = [&](int i) { return std::int64_t{std::llround(sums[i] / sums[3] * 0x1p32)}; };
    levels_[level / 32].set(level % 32,
                            {upto(0), upto(1) - upto(0), upto(2) - upto(1), upto(3) - upto(2)});
  }

  Key further_{};
  rmat_levels levels_[halves]{};
  int scales_[2]{};
  bool scramble_ = false;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  keyed_permutation<Key> names_[2]{};
};

}  // namespace detail

namespace graph {

/// The endless sequence of a key's R-MAT edges, which are independent, so loops and repeats occur.
/// Like any random iterator it points at no memory. The edges are the same for both types of id.
template <id_type Vertex = std::int32_t, detail::any_key Key>
[[nodiscard]] auto make_rmat_iterator(const Key& key, const rmat_options& options) {
  const auto child = [&](int n) { return derive(key, detail::purpose::rmat, n); };
  const auto blocks = [&](int n) { return make_random_iterator(child(n), detail::whole_block{}); };
  using make_edge = detail::rmat_edge<Vertex, decltype(child(0))>;
  const thrust::counting_iterator<std::int64_t, typename detail::system_of<Key>::type> index{0};
  return thrust::make_transform_iterator(
      thrust::make_zip_iterator(index, blocks(0), blocks(1), blocks(2)),
      make_edge{child(make_edge::given), options});
}

}  // namespace graph
}  // namespace thrand
