// The edges of one hop, a thread to an edge. Counting them has checked the offsets of their rows.
#pragma once

#include <thrand/detail/graph/cuda/batch_state.hpp>

#include <cstdint>

namespace thrand::detail {

// A stage's items, as select_by_weight wants them.
template <class View>
struct stage_frontier {
  batch_state<View> batch;
  int hop;

  [[nodiscard]] THRAND_DETAIL_INLINE bool draws(std::int64_t r) const {
    const item_range next = batch.stages[hop + 1].items;
    if (item_of(r) >= next.first || next.first == next.end) return false;
    return first_edge(r + 1) != first_edge(r);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t first_edge(std::int64_t r) const {
    return batch.counts.before(item_of(r)).edges;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE drawer drawer_of(std::int64_t r) const {
    return batch.drawer_of(batch.slot_of(item_of(r)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE key hop_key() const { return batch.stages[hop].hop_key; }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t item_of(std::int64_t r) const {
    return batch.stages[hop].items.first + static_cast<std::uint32_t>(r);
  }
};

template <class View>
struct draw_edge {
  using offset = typename View::offset_type;

  // With more, it spills registers.
  static constexpr int resident_blocks = 4;

  batch_state<View> batch;
  int hop;
  hop_fanouts fanouts;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const draw_rules<View>& rules = batch.rules;
    const item_range last = batch.stages[hop].items;
    const item_range own = batch.stages[hop + 1].items;
    if (i >= own.end - own.first) return;
    const std::uint32_t item = own.first + static_cast<std::uint32_t>(i);
    const std::uint32_t e = item - batch.seeds;

    const std::uint32_t parent =
        last.first + partition_point(last.end - last.first - 1, [&](std::uint32_t r) {
          return batch.counts.before(last.first + r + 1).edges <= e;
        });
    const vertex_table::slot source = batch.slot_of(parent);
    batch.out.sources[e] = batch.number_of(source);
    const drawer who = batch.drawer_of(source);
    const std::int64_t j = e - batch.counts.before(parent).edges;
    std::int64_t passed = 0;
    const auto pool = rules.find_pool(who, row_of(rules.g, who.vertex), fanouts, passed,
                                      [&](const auto& p) { return j < passed + p.given(); });
    const offset position =
        pool.row.first +
        rules.place_of(pool, rules.key_of(batch.stages[hop].hop_key, who, pool.type),
                       static_cast<std::uint32_t>(j - passed), batch.out.targets.data() + e);

    const auto target = rules.g.targets()[position];
    const bool has_ids = !batch.out.edge_ids.empty();
    const offset* const ids = rules.g.edge_ids();
    const offset id = has_ids && ids != nullptr ? ids[position] : position;
    if (rules.g.has_vertex(target)) [[likely]] {
      batch.slots[item] =
          batch.table.claim(rules.name_of(who.subgraph, target), own.claim_of(item));
    } else {
      batch.slots[item] = vertex_table::no_slot;
      batch.found->note(input_fault::edge_out_of_range, position);
    }
    if (has_ids) batch.out.edge_ids[e] = id;
  }
};

}  // namespace thrand::detail
