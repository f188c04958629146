// The edges of one hop, a thread to an edge.
#pragma once

#include <thrand/detail/choice/run_races.hpp>
#include <thrand/detail/graph/batch_state.hpp>
#include <thrand/detail/shuffle/permutation.hpp>

#include <cstdint>

namespace thrand::detail {

// The frontier as rows and winners for run_races. A row that need not race is empty. The winners'
// places wait among the targets, which are written last.
template <class View>
struct frontier_races {
  batch_state<View> batch;
  int hop, fanout;
  std::int64_t count, elements;

  [[nodiscard]] THRAND_INLINE auto vertex_of(std::int64_t r) const {
    return batch.table.slots[batch.frontier[r].slot].vertex;
  }

  [[nodiscard]] THRAND_INLINE row_span span(std::int64_t r) const {
    if (r >= batch.records[hop].frontier_size || !batch.has_room(batch.after(hop))) return {};
    const auto row = batch.g.row(vertex_of(r));
    if (batch.takes_all(row.total(batch.g.sums().drawable), fanout)) return {};
    return {row.first, row.size};
  }

  [[nodiscard]] THRAND_INLINE key key_of(std::int64_t r) const {
    return batch.key_of(hop, vertex_of(r));
  }

  struct winners {
    batch_state<View> batch;
    int hop;

    THRAND_INLINE void put(std::int64_t r, std::int64_t rank, std::int64_t place) const {
      const std::int64_t first = batch.records[hop].stage.end_item - batch.seeds;
      batch.out.targets[first + batch.sums_of(r).edges + rank] = place;
    }
    THRAND_INLINE void count(std::int64_t /*r*/, std::int64_t /*number*/) const {}
  };
};

template <class View>
struct draw_edge {
  using offset = typename View::offset_type;

  batch_state<View> batch;
  int hop, fanout;

  THRAND_INLINE void operator()(std::int64_t i) const {
    batch_stage stage = batch.after(hop);
    if (!batch.has_room(stage)) {
      const std::int64_t needed = min_of(stage.end_item - batch.seeds, std::int64_t{1} << 55);
      if (i == 0) batch.found->note(input_fault::no_room_for_edges, needed);
      stage.end_item = stage.first_item;
    }
    if (i == 0) batch.records[hop + 1].stage = stage;
    if (i >= stage.items()) return;

    const auto r = first_not(static_cast<std::int32_t>(batch.records[hop].frontier_size - 1),
                             [&](std::int32_t x) { return batch.frontier[x].edges <= i; });
    const auto& source = batch.table.slots[batch.frontier[r].slot];
    const auto v = source.vertex;
    const std::int64_t e = stage.first_item - batch.seeds + i;
    const auto row = batch.g.row(v);
    const offset position =
        row.first +
        place_of(row, batch.key_of(hop, v), static_cast<offset>(i - batch.sums_of(r).edges), e);

    const auto target = batch.g.targets()[position];
    if (!batch.out.edge_ids.empty()) batch.out.edge_ids[e] = batch.g.edge_id(position);
    batch.out.sources[e] = source.number;
    batch.slots[stage.first_item + i] = batch.table.claim(target, stage.claim_of(i));
  }

  // Of the j-th edge that a row gives, which is edge e of the batch.
  [[nodiscard]] THRAND_INLINE offset place_of(graph_row<offset> row, const key& k, offset j,
                                              std::int64_t e) const {
    const weight_sums<offset> sums = batch.g.sums();
    if (batch.takes_all(row.total(sums.drawable), fanout)) return row.place_of(sums.drawable, j);
    if (batch.replace) {
      for (std::uint32_t number = 0;; ++number) {
        const offset place =
            row.draw(sums.mass, attempt{k, static_cast<std::uint32_t>(j), number}.place);
        if (place != row.no_edge) return place;
      }
    }
    if (sums.mass != nullptr) return static_cast<offset>(batch.out.targets[e]);
    return static_cast<offset>(permutation{k, static_cast<std::uint64_t>(row.size)}.at(j));
  }
};

}  // namespace thrand::detail
