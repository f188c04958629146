// A batch grows in stages: the seeds are stage 0, and each hop is one more. A stage has items,
// which are seeds or edges, and each names a vertex. One loop makes the items, which claim their
// vertices. One scan then keeps the first to name each, numbers those that are new, and lays out
// the edges that they will draw: the frontier. All counts stay on the device.
#pragma once

#include <thrand/detail/choice/survey.hpp>
#include <thrand/detail/graph/vertex_table.hpp>
#include <thrand/graph/neighbor_batch.hpp>

#include <cstdint>

namespace thrand::detail {

THRAND_INLINE std::int64_t size_of(cuda::std::span<std::int64_t> array) {
  return static_cast<std::int64_t>(array.size());
}

// A vertex of the frontier, with sums over the frontier up to and including it.
struct frontier_entry {
  std::int64_t edges;
  std::int32_t new_vertices;
  std::uint32_t slot;

  THRAND_INLINE friend frontier_entry operator+(const frontier_entry& a, const frontier_entry& b) {
    return {a.edges + b.edges, a.new_vertices + b.new_vertices, b.slot};
  }
};

struct batch_stage {
  // Items are counted through the batch, seeds first.
  std::int64_t first_item, end_item;
  std::int64_t first_vertex;

  [[nodiscard]] THRAND_INLINE std::int64_t items() const { return end_item - first_item; }

  // Later stages outbid earlier ones, and within a stage, earlier items do.
  [[nodiscard]] THRAND_INLINE std::int32_t claim_of(std::int64_t i) const {
    return static_cast<std::int32_t>(end_item - 1 - i);
  }
};

struct stage_record {
  batch_stage stage;
  std::int64_t frontier_size;
  key hop_key;  // for the draws of that frontier
};

template <class View>
struct batch_state {
  static constexpr std::int64_t most_items = (std::int64_t{1} << 31) - 1;

  using vertex = typename View::vertex_type;
  using offset = typename View::offset_type;
  using table_type = vertex_table<vertex>;

  View g;
  graph::batch_arrays out;
  std::int64_t seeds, edge_room;
  int hops;
  bool replace, expand_once;

  table_type table;
  std::uint32_t* slots;  // by item
  frontier_entry* frontier;
  stage_record* records;
  survey* found;

  // The sums over the first `rows` of the frontier.
  [[nodiscard]] THRAND_INLINE frontier_entry sums_of(std::int64_t rows) const {
    return rows == 0 ? frontier_entry{} : frontier[rows - 1];
  }

  // The stage that follows stage s, as long as the frontier is that of s.
  [[nodiscard]] THRAND_INLINE batch_stage after(int s) const {
    const batch_stage& last = records[s].stage;
    const frontier_entry all = sums_of(records[s].frontier_size);
    return {last.end_item, last.end_item + all.edges, last.first_vertex + all.new_vertices};
  }

  [[nodiscard]] THRAND_INLINE bool has_room(const batch_stage& stage) const {
    return stage.end_item - seeds <= edge_room;
  }

  [[nodiscard]] THRAND_INLINE key key_of(int hop, vertex v) const {
    const key& k = records[hop].hop_key;
    return key{k.seed(), k.subsequence() + static_cast<std::uint64_t>(v)};
  }

  // Whether a vertex gives all the edges that it has, and so draws nothing.
  [[nodiscard]] THRAND_INLINE bool takes_all(offset drawable, int fanout) const {
    return fanout == graph::all_neighbors || drawable == 0 || (!replace && drawable <= fanout);
  }
};

}  // namespace thrand::detail
