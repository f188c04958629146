// Which edges a vertex of a batch draws. The CPU and the GPU share this, and each numbers the
// vertices in its own way.
//
// A vertex draws from one *pool* for each type of edge that it has: the edges of that type that are
// not too late, not hidden, and not of weight zero.
#pragma once

#include <thrand/detail/graph/fixed_point_weights.hpp>
#include <thrand/detail/graph/hidden_edges.hpp>
#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/graph/neighbor_batch.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// A vertex of a batch.
struct drawer {
  std::int64_t vertex, subgraph;
  bool may_end_link;  // only such a vertex has hidden edges
};

struct hop_fanouts {
  int of_all;
  const int* by_type;  // or null

  [[nodiscard]] THRAND_DETAIL_INLINE int of(int type) const {
    return by_type != nullptr ? by_type[type] : of_all;
  }
};

template <class Offset>
struct edge_pool {
  graph_row<Offset> row;  // which spans it
  hidden_edges<Offset> hidden;
  Offset size;
  int type, fanout;
  bool gives_all;

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t given() const {
    return gives_all ? std::int64_t{size} : std::int64_t{fanout};
  }
};

template <class View>
struct draw_rules {
  using offset = typename View::offset_type;
  using pool = edge_pool<offset>;

  View g;
  hidden_edges<offset> hidden;
  const std::int64_t* times;  // by subgraph, or null
  int vertex_bits;
  bool replace, expand_once, most_recent, disjoint;

  // A vertex's name is its id, and above that its subgraph.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t name_of(std::int64_t subgraph,
                                                          std::int64_t vertex) const {
    return subgraph << vertex_bits | vertex;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE drawer drawer_of(std::int64_t name, bool is_seed) const {
    return {name & ((std::int64_t{1} << vertex_bits) - 1), name >> vertex_bits,
            hidden.count != 0 && (is_seed || disjoint)};
  }

  // The pool that starts at place `next` of the vertex's row. Moves that on to the next pool.
  THRAND_DETAIL_INLINE pool next_pool(const drawer& who, graph_row<offset> whole,
                                      hop_fanouts fanouts, offset& next) const {
    const auto& labels = view_labels::of(g);
    pool p{};
    p.row = {whole.first + next, whole.size - next};
    if (labels.types != nullptr) {
      p.type = labels.types[p.row.first];
      p.row.size = p.row.template find<true>(labels.types, p.type);
    }
    next += p.row.size;
    p.fanout = fanouts.of(p.type);
    if (p.fanout == 0) return p;
    if (times != nullptr) p.row.size = p.row.template find<true>(labels.times, times[who.subgraph]);
    if (who.may_end_link) p.hidden = hidden.within(p.row);
    p.size = p.row.total(view_sums::of(g).drawable) -
             static_cast<offset>(p.hidden.units(&edge_units::drawable, p.hidden.count));
    p.gives_all =
        p.fanout == graph::all_neighbors || p.size == 0 || (!replace && p.size <= p.fanout);
    return p;
  }

  // Goes through the pools until is_last(pool), and returns that one, or else an empty one.
  // `passed` gets how many edges the pools before it give.
  template <class IsLast>
  THRAND_DETAIL_INLINE pool find_pool(const drawer& who, graph_row<offset> whole,
                                      hop_fanouts fanouts, std::int64_t& passed,
                                      const IsLast& is_last) const {
    passed = 0;
    THRAND_DETAIL_NO_UNROLL
    for (offset next = 0; next < whole.size;) {
      const pool p = next_pool(who, whole, fanouts, next);
      if (is_last(p)) return p;
      passed += p.given();
    }
    return {};
  }

  // This checks the vertex's offsets.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t count_edges(const drawer& who,
                                                              hop_fanouts fanouts,
                                                              first_fault* found) const {
    std::int64_t all = 0;
    if (fanouts.by_type == nullptr && fanouts.of_all == 0) return all;
    find_pool(who, checked_row(g, who.vertex, note_in{found}), fanouts, all,
              [](const pool& /*p*/) { return false; });
    return all;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE key key_of(const key& hop_key, const drawer& who,
                                                int type) const {
    const key k{hop_key.seed(), hop_key.subsequence() + static_cast<std::uint64_t>(who.vertex)};
    if (who.subgraph == 0 && type == 0) return k;
    // All keys of a hop have one seed, so that a GPU's threads share its round keys.
    const auto n = join(static_cast<std::uint32_t>(type), static_cast<std::uint32_t>(who.subgraph));
    return key{k.seed(), derive(k, purpose::neighbors, n).subsequence()};
  }

  // Whether the pool's places come from select_by_weight, or else from a permutation.
  [[nodiscard]] THRAND_DETAIL_INLINE bool races(const pool& p) const {
    return !p.gives_all && !replace && view_sums::of(g).mass != nullptr;
  }
  [[nodiscard]] THRAND_DETAIL_INLINE bool shuffles(const pool& p) const {
    return !p.gives_all && !replace && !most_recent && view_sums::of(g).mass == nullptr;
  }

  // The place in its row of edge j of those that a pool gives. If it races, that is in `selected`.
  [[nodiscard]] THRAND_DETAIL_INLINE offset place_of(const pool& p, const key& k, std::uint32_t j,
                                                     const std::int64_t* selected) const {
    const weight_sums<offset> sums = view_sums::of(g);
    const auto size = static_cast<std::uint64_t>(p.size);
    std::uint64_t number = j;
    if (most_recent) {
      number = size - 1 - j;
    } else if (races(p)) {
      // A selection that noted a fault may have left nothing there.
      return static_cast<offset>(min_of(static_cast<std::uint64_t>(*selected),
                                        static_cast<std::uint64_t>(p.row.size - 1)));
    } else if (shuffles(p)) {
      number = permutation{k, size}.at(j);
    } else if (!p.gives_all) {
      if (sums.mass != nullptr) return draw_by_mass(p, attempt{k, j, 0}.place);
      offset drawn = p.row.no_edge;
      for (std::uint32_t t = 0; drawn == p.row.no_edge; ++t)
        drawn = graph_row<offset>{0, p.size}.draw(nullptr, attempt{k, j, t}.place);
      number = static_cast<std::uint64_t>(drawn);
    }
    return p.hidden.place_of(p.row, sums.drawable, &edge_units::drawable, number);
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE offset draw_by_mass(const pool& p, std::uint64_t word) const {
    const std::uint64_t* const mass = view_sums::of(g).mass;
    const std::uint64_t hidden_mass = p.hidden.units(&edge_units::mass, p.hidden.count);
    const std::uint64_t all = p.row.total(mass) - hidden_mass;
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      // The masses are scaled to the row's greatest weight, which may be far above the pool's.
      const bool is_part = view_labels::of(g).by_target != nullptr || hidden_mass != 0;
      if (is_part && all >> 24 < static_cast<std::uint64_t>(p.size)) [[unlikely]]
        return draw_by_own_mass(g.weights() + p.row.first, p.row, p.hidden, word);
    }
    return p.hidden.place_of(p.row, mass, &edge_units::mass, multiply_wide(word, all).high);
  }

  // As if the row had no other edges. It reads them all.
  template <class Weight>
  THRAND_DETAIL_COLD static offset draw_by_own_mass(const Weight* weights, graph_row<offset> row,
                                                    hidden_edges<offset> hidden,
                                                    std::uint64_t word) {
    const auto weight_at = [&](offset j) {
      return hidden.has(row.first + j) ? weight<Weight>{} : weight<Weight>{weights[j]};
    };
    int top = no_exponent;
    for (offset j = 0; j < row.size; ++j) {
      if (const auto w = weight_at(j); w.can_be_drawn()) top = max_of(top, w.split().exponent);
    }
    const auto mass_at = [&](offset j) {
      return fixed_mass(weight_at(j), top, static_cast<std::uint64_t>(row.size));
    };
    std::uint64_t all = 0;
    for (offset j = 0; j < row.size; ++j) all += mass_at(j);
    const std::uint64_t unit = multiply_wide(word, all).high;
    offset j = 0;
    for (std::uint64_t sum = mass_at(0); sum <= unit && j + 1 < row.size;) sum += mass_at(++j);
    return j;
  }
};

}  // namespace thrand::detail
