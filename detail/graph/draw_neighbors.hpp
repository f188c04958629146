// The edges of one hop, a thread to an edge. Counting them has checked the offsets of their rows.
#pragma once

#include <thrand/detail/graph/batch_state.hpp>
#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/detail/sampling/top_k.hpp>

#include <cstdint>

namespace thrand::detail {

// A stage's items as the segments of select_top_k. One that needs no draw is empty. The places
// drawn wait among the targets, which are written last.
template <class View>
struct stage_segments {
  batch_state<View> batch;
  int hop, fanout;
  std::int64_t count, elements, longest, picks;

  THRAND_DETAIL_INLINE void note_overlap() const { find_decrease(batch.g, note_in{batch.found}); }

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t item_of(std::int64_t r) const {
    return batch.stages[hop].items.first + static_cast<std::uint32_t>(r);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE segment_span span(std::int64_t r) const {
    const item_range next = batch.stages[hop + 1].items;
    const std::uint32_t item = item_of(r);
    if (item >= next.first || next.first == next.end) return {};
    if (batch.counts.before(item + 1).edges == batch.counts.before(item).edges) return {};
    const auto row = row_of(batch.g, batch.slot_of(item).vertex);
    if (batch.takes_all(row.total(view_sums::of(batch.g).drawable), fanout)) return {};
    return {row.first, row.size};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE key key_of(std::int64_t r) const {
    return batch.key_of(hop, batch.slot_of(item_of(r)).vertex);
  }

  struct selected {
    stage_segments rows;

    THRAND_DETAIL_INLINE void put(std::int64_t r, std::int64_t rank, std::int64_t place) const {
      rows.batch.out.targets[rows.batch.counts.before(rows.item_of(r)).edges + rank] = place;
    }
    THRAND_DETAIL_INLINE void count(std::int64_t /*r*/, std::int64_t /*number*/) const {}
  };
};

template <class View>
struct draw_edge {
  using offset = typename View::offset_type;

  batch_state<View> batch;
  int hop, fanout;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const item_range last = batch.stages[hop].items;
    const item_range own = batch.stages[hop + 1].items;
    if (i >= own.end - own.first) return;
    const std::uint32_t item = own.first + static_cast<std::uint32_t>(i);
    const std::uint32_t e = item - batch.seeds;

    const std::uint32_t parent =
        last.first + partition_point(last.end - last.first - 1, [&](std::uint32_t r) {
          return batch.counts.before(last.first + r + 1).edges <= e;
        });
    const auto& source = batch.slot_of(parent);
    const std::int64_t number = batch.number_of(source);
    const auto row = row_of(batch.g, source.vertex);
    const offset position = row.first + place_of(row, batch.key_of(hop, source.vertex),
                                                 e - batch.counts.before(parent).edges, e);

    const auto target = batch.g.targets()[position];
    const bool has_ids = !batch.out.edge_ids.empty();
    const offset* const ids = batch.g.edge_ids();
    const offset id = has_ids && ids != nullptr ? ids[position] : position;
    if (batch.g.has_vertex(target)) [[likely]] {
      batch.slots[item] = batch.table.claim(target, own.claim_of(item));
    } else {
      batch.slots[item] = batch.table.no_slot;
      batch.found->note(input_fault::edge_out_of_range, position);
    }
    batch.out.sources[e] = number;
    if (has_ids) batch.out.edge_ids[e] = id;
  }

  // Of the j-th edge that a row gives, which is edge e of the batch.
  [[nodiscard]] THRAND_DETAIL_INLINE offset place_of(graph_row<offset> row, const key& k,
                                                     std::uint32_t j, std::uint32_t e) const {
    const weight_sums<offset> sums = view_sums::of(batch.g);
    if (batch.takes_all(row.total(sums.drawable), fanout)) {
      return row.place_of(sums.drawable, static_cast<offset>(j));
    }
    if (batch.replace) {
      for (std::uint32_t number = 0;; ++number) {
        const offset place = row.draw(sums.mass, attempt{k, j, number}.place);
        if (place != row.no_edge) return place;
      }
    }
    if (sums.mass != nullptr) {
      // A selection that noted a fault may have left nothing here.
      const auto place = static_cast<std::uint64_t>(batch.out.targets[e]);
      return static_cast<offset>(min_of(place, static_cast<std::uint64_t>(row.size - 1)));
    }
    return static_cast<offset>(permutation{k, static_cast<std::uint64_t>(row.size)}.at(j));
  }
};

}  // namespace thrand::detail
