// The draws of a hop that are weighted and without replacement. Their places in their pools' rows
// wait among the batch's targets, which are written last.
#pragma once

#include <thrand/detail/graph/batch_job.hpp>
#include <thrand/detail/sampling/top_k.hpp>

#if defined(__CUDACC__) && THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/graph/cuda/select_few.hpp>
#endif

#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The pools of one type, as the segments of top_k_on. One that needs no draw is empty.
//
// A frontier has draws(r), and if that is true, drawer_of(r) and first_edge(r). It has hop_key().
template <class View, class Frontier>
struct pool_segments {
  draw_rules<View> rules;
  Frontier frontier;
  hop_fanouts fanouts;
  int type;
  std::int64_t* places;
  first_fault* found;
  std::int64_t count, elements, longest, picks;

  THRAND_DETAIL_INLINE void note_overlap() const { find_decrease(rules.g, note_in{found}); }

  [[nodiscard]] THRAND_DETAIL_INLINE segment_span span(std::int64_t r) const {
    if (!frontier.draws(r)) return {};
    std::int64_t passed = 0;
    const auto pool = pool_of(r, passed);
    if (!rules.races(pool)) return {};
    return {pool.row.first, pool.row.size};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE key key_of(std::int64_t r) const {
    return rules.key_of(frontier.hop_key(), frontier.drawer_of(r), type);
  }

  // Where a segment's places go.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t* output_of(std::int64_t r) const {
    std::int64_t passed = 0;
    if (type != 0) pool_of(r, passed);
    return places + frontier.first_edge(r) + passed;
  }

  struct selected {
    pool_segments pools;

    THRAND_DETAIL_INLINE void put(std::int64_t r, std::int64_t rank, std::int64_t place) const {
      pools.output_of(r)[rank] = place;
    }
    THRAND_DETAIL_INLINE void count(std::int64_t /*r*/, std::int64_t /*number*/) const {}
  };

 private:
  THRAND_DETAIL_INLINE auto pool_of(std::int64_t r, std::int64_t& passed) const {
    const drawer who = frontier.drawer_of(r);
    return rules.find_pool(who, row_of(rules.g, who.vertex), fanouts, passed,
                           [this](const auto& pool) { return pool.type == type; });
  }
};

// Hidden edges read as zero.
template <class Weight, class Offset>
struct visible_weights : checked_weights<const Weight*> {
  hidden_edges<Offset> hidden;

  [[nodiscard]] THRAND_DETAIL_INLINE auto read(segment_span segment, std::int64_t i) const {
    auto four = checked_weights<const Weight*>::read(segment, i);
    if (hidden.count == 0) return four;
    const auto near = hidden.up_to(segment.first + i + 4);
    THRAND_DETAIL_UNROLL
    for (int j = 0; j < 4; ++j) {
      if (near.has_near_end(segment.first + i + j)) four[j] = {};
    }
    return four;
  }
};

// The frontier has at most `rows` vertices, which draw at most `edges`.
template <class View, class Frontier>
void select_by_weight(exec_policy exec, const batch_job<View>& job, const Frontier& frontier,
                      const hop_plan& hop, hop_fanouts fanouts, std::int64_t rows,
                      std::int64_t edges, first_fault* found) {
  using number = typename View::weight_type;
  if constexpr (!std::is_void_v<number>) {
    const View& g = job.rules.g;
    if (view_sums::of(g).mass == nullptr || job.rules.replace || edges == 0) return;
    const visible_weights<number, typename View::offset_type> weights{{g.weights(), found},
                                                                      job.rules.hidden};
    for (int type = 0; type < std::ssize(hop.fanouts); ++type) {
      if (hop.fanouts[type] <= 0) continue;
      using segments = pool_segments<View, Frontier>;
      const segments pools{.rules = job.rules,
                           .frontier = frontier,
                           .fanouts = fanouts,
                           .type = type,
                           .places = job.out.targets.data(),
                           .found = found,
                           .count = rows,
                           .elements = job.plan.all_edges,
                           .longest = view_facts::most_degree(g),
                           .picks = edges};
      const auto k = min_of<std::int64_t>(hop.fanouts[type], edges);
      if constexpr (gpu_policy<exec_policy>) {
        if (can_select_few(pools, k)) {
          select_few(exec, pools, weights, k);
          continue;
        }
      }
      top_k_on(exec, pools, weights, k, typename segments::selected{pools});
    }
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
