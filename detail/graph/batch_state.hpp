// A batch is a list of items, each of which names a vertex: the seeds, and then the edges with
// their targets. It grows in stages, of which the seeds are the first and each hop is one more. A
// loop makes a stage's items, which claim their vertices. Running sums then count the vertices that
// are new, and the edges that the winners of the claims will draw. All counts stay on the device.
#pragma once

#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/detail/graph/growing_sums.hpp>
#include <thrand/detail/graph/vertex_table.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/graph/neighbor_batch.hpp>

#include <cstdint>

namespace thrand::detail {

THRAND_DETAIL_INLINE std::int64_t size_of(cuda::std::span<std::int64_t> array) {
  return static_cast<std::int64_t>(array.size());
}

struct alignas(8) batch_counts {
  static constexpr std::uint32_t too_many = 0xffffffff;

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
  static constexpr std::int64_t most_items = (std::int64_t{1} << 31) - 1;

  using offset = typename View::offset_type;
  using table_type = vertex_table<typename View::vertex_type>;

  View g;
  graph::batch_arrays out;
  std::uint32_t seeds, edge_room;
  int hops;
  bool replace, expand_once;

  table_type table;
  std::uint32_t* slots;  // by item
  growing_sums<batch_counts> counts;
  batch_stage* stages;
  first_fault* found;

  [[nodiscard]] THRAND_DETAIL_INLINE const auto& slot_of(std::uint32_t item) const {
    return table.slots[slots[item]];
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t number_of(
      const typename table_type::slot& slot) const {
    return counts.before(slot.first_item).vertices;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE key key_of(int hop, std::int64_t vertex) const {
    const key& k = stages[hop].hop_key;
    return key{k.seed(), k.subsequence() + static_cast<std::uint64_t>(vertex)};
  }

  // Whether a vertex gives all the edges that it has, and so draws nothing.
  [[nodiscard]] THRAND_DETAIL_INLINE bool takes_all(offset drawable, int fanout) const {
    return fanout == graph::all_neighbors || drawable == 0 || (!replace && drawable <= fanout);
  }
};

}  // namespace thrand::detail
