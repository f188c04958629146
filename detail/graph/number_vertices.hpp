// The steps of a batch that start it, number its vertices and end it.
#pragma once

#include <thrand/detail/graph/batch_state.hpp>
#include <thrand/detail/make_source.hpp>

#include <cstdint>
#include <cuda/std/optional>
#include <new>

namespace thrand::detail {

template <class View, class Key>
struct open_batch {
  batch_state<View> batch;
  Key root;

  THRAND_INLINE void operator()(std::int64_t i) const {
    if (i < batch.table.size)
      new (batch.table.slots + i) typename batch_state<View>::table_type::slot;
    if (i == 0) *batch.found = {};
    if (i > batch.hops) return;
    const auto child = derive(read_key(root), purpose::neighbors, static_cast<std::uint64_t>(i));
    batch.records[i] = {{0, batch.seeds, 0}, 0, key{child.seed(), child.subsequence()}};
  }
};

template <class View, class Seeds>
struct claim_seed {
  batch_state<View> batch;
  Seeds seeds;

  THRAND_INLINE void operator()(std::int64_t i) const {
    const auto v = detail::read_at(seeds, i);
    batch.slots[i] = batch.table.no_slot;
    if (batch.g.has_vertex(v)) {
      batch.slots[i] = batch.table.claim(static_cast<typename View::vertex_type>(v),
                                         batch.records[0].stage.claim_of(i));
    } else if (!is_padding(v)) {
      batch.found->note(input_fault::vertex_out_of_range, i);
    }
  }
};

// What item i of stage s adds to the frontier. Being costly keeps the scan's stretches short.
template <class View>
struct enter_frontier : drawing_functor {
  batch_state<View> batch;
  int s, fanout;

  THRAND_INLINE cuda::std::optional<frontier_entry> operator()(std::int64_t i) const {
    const batch_stage& stage = batch.records[s].stage;
    if (i >= stage.items()) return {};
    const std::uint32_t at = batch.slots[stage.first_item + i];
    if (at == batch.table.no_slot) return {};
    const auto& slot = batch.table.slots[at];
    if (slot.claim != stage.claim_of(i)) return {};
    const bool is_new = slot.number < 0;
    if (!is_new && (batch.expand_once || fanout == 0)) return {};

    std::int64_t edges = fanout;
    if (fanout != 0) {
      const auto drawable = batch.g.row(slot.vertex).total(batch.g.sums().drawable);
      if (batch.takes_all(drawable, fanout)) edges = drawable;
    }
    return frontier_entry{edges, is_new ? 1 : 0, at};
  }
};

template <class View>
struct number_vertex {
  batch_state<View> batch;
  int s;

  THRAND_INLINE void operator()(std::int64_t r, const frontier_entry& entry) const {
    batch.frontier[r] = entry;
    auto& slot = batch.table.slots[entry.slot];
    if (slot.number >= 0) return;
    const std::int64_t number = batch.records[s].stage.first_vertex + entry.new_vertices - 1;
    slot.number = static_cast<std::int32_t>(number);
    if (number < size_of(batch.out.vertices)) batch.out.vertices[number] = slot.vertex;
  }
};

// Writes element i of every array that lacks it. After a fault the batch is empty.
template <class View>
struct close_batch {
  batch_state<View> batch;
  input_status* status;

  THRAND_INLINE void operator()(std::int64_t i) const {
    const graph::batch_arrays& out = batch.out;
    const batch_stage end = batch.after(batch.hops);
    input_status verdict = batch.found->verdict();
    if (verdict.ok() && end.first_vertex > size_of(out.vertices)) {
      verdict = {input_fault::no_room_for_vertices, end.first_vertex};
    }
    if (i == 0) *status = verdict;

    const bool ok = verdict.ok();
    const auto put = [i](cuda::std::span<std::int64_t> array, std::int64_t x) {
      if (i < size_of(array)) array[i] = x;
    };
    const auto number_of = [&](std::int64_t item) -> std::int64_t {
      const std::uint32_t at = batch.slots[item];
      return at == batch.table.no_slot ? graph::padding : batch.table.slots[at].number;
    };
    if (ok && batch.seeds + i < end.first_item) {
      out.targets[i] = number_of(batch.seeds + i);
    } else {
      put(out.sources, graph::padding);
      put(out.targets, graph::padding);
      put(out.edge_ids, graph::padding);
    }
    if (!ok || i >= end.first_vertex) put(out.vertices, graph::padding);
    if (i < size_of(out.seed_numbers)) out.seed_numbers[i] = ok ? number_of(i) : graph::padding;
    if (i <= batch.hops + 1) {
      const batch_stage stage = i <= batch.hops ? batch.records[i].stage : end;
      put(out.vertex_offsets, ok ? stage.first_vertex : 0);
      put(out.edge_offsets, ok ? stage.end_item - batch.seeds : 0);
    }
  }
};

}  // namespace thrand::detail
