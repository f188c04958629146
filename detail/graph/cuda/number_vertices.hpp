// The steps of a batch that start it, number its vertices and end it.
#pragma once

#include <thrand/detail/graph/cuda/batch_state.hpp>

#include <cstdint>
#include <new>

namespace thrand::detail {

template <class View, class Key>
struct open_batch {
  batch_state<View> batch;
  Key root;
  const first_fault* earlier;  // or null

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (i < batch.table.size) new (batch.table.slots + i) vertex_table::slot;
    if (i > batch.hops) return;
    batch.stages[i] = {{0, batch.seeds}, key_of_hop(root, i)};
    if (i != 0) return;
    *batch.found = earlier != nullptr ? *earlier : first_fault{};
    if (!view_facts::can_search(batch.rules.g))
      check_end_offsets(batch.rules.g, note_in{batch.found});
    batch.counts.clear();
  }
};

template <class View, class Seeds>
struct claim_seed {
  seed_name<View, Seeds> name_of;
  vertex_table table;
  std::uint32_t* slots;
  std::uint32_t seeds;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const std::int64_t name = name_of(i);
    const std::int32_t claim = item_range{0, seeds}.claim_of(static_cast<std::uint32_t>(i));
    slots[i] = name != graph::padding ? table.claim(name, claim) : vertex_table::no_slot;
  }
};

// What stage s adds to the counts.
template <class View>
struct count_stage {
  batch_state<View> batch;
  int s;
  hop_fanouts fanouts;
  edge_limits limits;

  [[nodiscard]] THRAND_DETAIL_INLINE item_range range() const { return batch.stages[s].items; }

  [[nodiscard]] THRAND_DETAIL_INLINE batch_counts element(std::uint32_t item) const {
    const std::uint32_t at = batch.slots[item];
    if (at == batch.table.no_slot) return {};
    auto& slot = batch.table.slots[at];
    if (slot.claim != range().claim_of(item)) return {};
    const bool is_new = slot.first_item == batch.table.no_item;
    if (is_new) slot.first_item = item;

    const std::int64_t edges =
        is_new || !batch.rules.expand_once
            ? batch.rules.count_edges(batch.drawer_of(slot), fanouts, batch.found)
            : 0;
    return {static_cast<std::uint32_t>(min_of(edges, +too_many_edges)), is_new ? 1U : 0U};
  }

  // Lays out the next stage, which is empty after a fault.
  THRAND_DETAIL_INLINE void finish(batch_counts all) const {
    const std::uint32_t first = range().end;
    const bool goes_on =
        batch.found->status().ok() &&
        limits.allow(batch.rules.g, all.edges, all.edges - (first - batch.seeds), batch.found);
    if (s < batch.hops) {
      batch.stages[s + 1].items = {first, goes_on ? batch.seeds + all.edges : first};
    } else if (goes_on && all.vertices > size_of(batch.out.vertices)) {
      batch.found->note(input_fault::no_room_for_vertices, all.vertices);
    }
  }
};

// Writes element i of every array that lacks it. After a fault the batch is empty.
template <class View>
struct close_batch {
  batch_state<View> batch;
  input_status* status;
  graph::batch_size* size;  // or null, and then the arrays are padded

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const batch_spans& out = batch.out;
    const input_status outcome = batch.found->status();
    const std::uint32_t items = batch.stages[batch.hops].items.end;
    const std::uint32_t vertices = batch.counts.before(items).vertices;
    const bool ok = outcome.ok();
    const auto put = [i](cuda::std::span<std::int64_t> array, std::int64_t x) {
      if (i < size_of(array)) array[i] = x;
    };

    if (ok && batch.seeds + i < items) {
      put(out.targets, number(batch.seeds + static_cast<std::uint32_t>(i)));
    } else if (size == nullptr) {
      put(out.sources, graph::padding);
      put(out.targets, graph::padding);
      put(out.edge_ids, graph::padding);
    }
    if (i < batch.seeds)
      put(out.seed_numbers, ok ? number(static_cast<std::uint32_t>(i)) : graph::padding);
    if (size == nullptr && (!ok || i >= vertices)) {
      put(out.vertices, graph::padding);
      put(out.subgraphs, graph::padding);
    }
    if (i <= batch.hops + 1) {
      const item_range stage = i <= batch.hops ? batch.stages[i].items : item_range{items, items};
      put(out.vertex_offsets, ok ? batch.counts.before(stage.first).vertices : 0);
      put(out.edge_offsets, ok ? stage.end - batch.seeds : 0);
    }
    if (i != 0) return;
    deliver(status, outcome);
    if (size != nullptr) *size = {ok ? vertices : 0, ok ? items - batch.seeds : 0};
  }

  // The number of an item's vertex. The first item to name a vertex also lists it.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t number(std::uint32_t item) const {
    if (batch.slots[item] == batch.table.no_slot) return graph::padding;
    const auto slot = batch.slot_of(item);
    const std::int64_t result = batch.number_of(slot);
    if (slot.first_item != item) return result;
    const drawer who = batch.drawer_of(slot);
    batch.out.vertices[result] = who.vertex;
    if (!batch.out.subgraphs.empty()) batch.out.subgraphs[result] = who.subgraph;
    return result;
  }
};

}  // namespace thrand::detail
