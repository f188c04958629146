// A batch is a list of items, each of which names a vertex: the seeds, and then the edges with
// their targets. It grows in stages, of which the seeds are the first and each hop is one more. A
// loop makes a stage's items, which claim their vertices. Running sums then count the vertices that
// are new, and the edges that the winners of the claims will draw. All counts stay on the device.
#pragma once

#include <thrand/detail/graph/batch_job.hpp>
#include <thrand/detail/graph/cuda/growing_sums.hpp>
#include <thrand/detail/graph/cuda/vertex_table.hpp>

#include <cstdint>

namespace thrand::detail {

struct alignas(8) batch_counts {
  static constexpr std::uint32_t too_many = too_many_edges;

  std::uint32_t edges;  // these stop at too_many
  std::uint32_t vertices;

  THRAND_DETAIL_INLINE friend batch_counts operator+(batch_counts a, batch_counts b) {
    return {a.edges + min_of(b.edges, too_many - a.edges), a.vertices + b.vertices};
  }
};

struct alignas(8) item_range {
  std::uint32_t first, end;

  // Later stages outbid earlier ones, and within a stage, earlier items do.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int32_t claim_of(std::uint32_t item) const {
    return static_cast<std::int32_t>(end - 1 - (item - first));
  }
};

struct batch_stage {
  item_range items;
  key hop_key;  // for what they draw
};

template <class View>
struct batch_state {
  draw_rules<View> rules;
  batch_spans out;
  std::uint32_t seeds;
  int hops;

  vertex_table table;
  std::uint32_t* slots;  // by item
  growing_sums<batch_counts> counts;
  batch_stage* stages;
  first_fault* found;

  [[nodiscard]] THRAND_DETAIL_INLINE const auto& slot_of(std::uint32_t item) const {
    return table.slots[slots[item]];
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t number_of(const vertex_table::slot& slot) const {
    return counts.before(slot.first_item).vertices;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE drawer drawer_of(const vertex_table::slot& slot) const {
    return rules.drawer_of(slot.name, slot.first_item < seeds);
  }
};

}  // namespace thrand::detail
