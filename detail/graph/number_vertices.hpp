// The steps of a batch that start it, number its vertices and end it.
#pragma once

#include <thrand/detail/graph/batch_state.hpp>

#include <cstdint>
#include <new>

namespace thrand::detail {

template <class View, class Key>
struct open_batch {
  batch_state<View> batch;
  Key root;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (i < batch.table.size)
      new (batch.table.slots + i) typename batch_state<View>::table_type::slot;
    if (i > batch.hops) return;
    const auto child = derive(read_key(root), purpose::neighbors, static_cast<std::uint64_t>(i));
    batch.stages[i] = {{0, batch.seeds}, key{child.seed(), child.subsequence()}};
    if (i != 0) return;
    *batch.found = {};
    if (!view_facts::knows_order(batch.g)) check_end_offsets(batch.g, note_in{batch.found});
    batch.counts.clear();
  }
};

template <class View, class Seeds>
struct claim_seed {
  batch_state<View> batch;
  Seeds seeds;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const auto v = detail::read_at(seeds, i);
    batch.slots[i] = batch.table.no_slot;
    if (batch.g.has_vertex(v)) {
      batch.slots[i] =
          batch.table.claim(static_cast<typename View::vertex_type>(v),
                            item_range{0, batch.seeds}.claim_of(static_cast<std::uint32_t>(i)));
    } else if (!is_padding(v)) {
      batch.found->note(input_fault::vertex_out_of_range, i);
    }
  }
};

// What stage s adds to the counts.
template <class View>
struct count_stage {
  batch_state<View> batch;
  int s, fanout;
  // The most edges that good offsets allow: from this stage, and from all of them.
  std::int64_t most_drawn, most_edges;

  [[nodiscard]] THRAND_DETAIL_INLINE item_range range() const { return batch.stages[s].items; }

  [[nodiscard]] THRAND_DETAIL_INLINE batch_counts element(std::uint32_t item) const {
    const std::uint32_t at = batch.slots[item];
    if (at == batch.table.no_slot) return {};
    auto& slot = batch.table.slots[at];
    if (slot.claim != range().claim_of(item)) return {};
    const auto v = slot.vertex;
    const bool is_new = slot.first_item == batch.table.no_item;
    if (is_new) slot.first_item = item;

    std::int64_t edges = is_new || !batch.expand_once ? fanout : 0;
    if (edges != 0) {
      const auto row = checked_row(batch.g, v, note_in{batch.found});
      const auto drawable = row.total(view_sums::of(batch.g).drawable);
      if (batch.takes_all(drawable, fanout))
        edges = min_of<std::int64_t>(drawable, batch_counts::too_many);
    }
    return {static_cast<std::uint32_t>(edges), is_new ? 1U : 0U};
  }

  // Lays out the next stage, which is empty after a fault.
  THRAND_DETAIL_INLINE void finish(batch_counts all) const {
    const std::uint32_t first = range().end;
    const bool goes_on = batch.found->status().ok() && fits(all, first - batch.seeds);
    if (s < batch.hops) {
      batch.stages[s + 1].items = {first, goes_on ? batch.seeds + all.edges : first};
    } else if (goes_on && all.vertices > size_of(batch.out.vertices)) {
      batch.found->note(input_fault::no_room_for_vertices, all.vertices);
    }
  }

  // Notes the cause if the edges do not.
  [[nodiscard]] THRAND_DETAIL_INLINE bool fits(batch_counts all, std::uint32_t edges_before) const {
    if (all.edges - edges_before > most_drawn || all.edges > most_edges) [[unlikely]] {
      find_decrease(batch.g, note_in{batch.found});
      return false;
    }
    if (all.edges > batch.edge_room) batch.found->note(input_fault::no_room_for_edges, all.edges);
    return all.edges <= batch.edge_room;
  }
};

// Writes element i of every array that lacks it. After a fault the batch is empty.
template <class View>
struct close_batch {
  batch_state<View> batch;
  input_status* status;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const graph::batch_arrays& out = batch.out;
    const input_status outcome = batch.found->status();
    const std::uint32_t items = batch.stages[batch.hops].items.end;
    const std::uint32_t vertices = batch.counts.before(items).vertices;
    const bool ok = outcome.ok();
    const auto put = [i](cuda::std::span<std::int64_t> array, std::int64_t x) {
      if (i < size_of(array)) array[i] = x;
    };

    if (ok && batch.seeds + i < items) {
      put(out.targets, number(batch.seeds + static_cast<std::uint32_t>(i)));
    } else {
      put(out.sources, graph::padding);
      put(out.targets, graph::padding);
      put(out.edge_ids, graph::padding);
    }
    if (i < batch.seeds)
      put(out.seed_numbers, ok ? number(static_cast<std::uint32_t>(i)) : graph::padding);
    if (!ok || i >= vertices) put(out.vertices, graph::padding);
    if (i <= batch.hops + 1) {
      const item_range stage = i <= batch.hops ? batch.stages[i].items : item_range{items, items};
      put(out.vertex_offsets, ok ? batch.counts.before(stage.first).vertices : 0);
      put(out.edge_offsets, ok ? stage.end - batch.seeds : 0);
    }
    if (i == 0) deliver(status, outcome);
  }

  // The number of an item's vertex. The first item to name a vertex also lists it.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t number(std::uint32_t item) const {
    if (batch.slots[item] == batch.table.no_slot) return graph::padding;
    const auto slot = batch.slot_of(item);
    const std::int64_t result = batch.number_of(slot);
    if (slot.first_item == item) batch.out.vertices[result] = slot.vertex;
    return result;
  }
};

}  // namespace thrand::detail
