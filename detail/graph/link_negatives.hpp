// The negatives of a batch of links.
//
// Links in sorted order share an end, and hiding them takes its edges. A uniform vertex in that
// end's place would keep its own, and a model could read the label off the degree. So where hiding
// *strips* the links' sources or targets, new ones come from among those.
#pragma once

#include <thrand/detail/graph/draw_rules.hpp>
#include <thrand/detail/graph/link_set.hpp>

#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

// The share of its other edges that hiding takes from an end, summed over the links.
struct end_losses {
  static constexpr std::uint64_t whole = 1 << 16;

  std::uint64_t by_side[2];  // sources, then targets

  [[nodiscard]] THRAND_DETAIL_INLINE bool strips(int side, std::int64_t links) const {
    return 3 * by_side[side] > whole * static_cast<std::uint64_t>(links);
  }
};

// Index 2 i is the source of link i, and the next is its target.
template <class View>
struct add_loss {
  link_set<View> set;
  hidden_edges<typename View::offset_type> hidden;
  const std::int64_t* link_times;
  end_losses* losses;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const int side = static_cast<int>(i % 2);
    if (const std::uint64_t share = lost_share(i / 2, side)) {
      cuda::atomic_ref<std::uint64_t, cuda::thread_scope_device>{losses->by_side[side]}.fetch_add(
          share, cuda::std::memory_order_relaxed);
    }
  }

  // It counts the edges that the end could draw, of the type of the link's own.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t lost_share(std::int64_t link, int side) const {
    using offset = typename View::offset_type;
    const std::int64_t end = set.ends(side)[link];
    if (end == graph::padding) return 0;
    const auto row = row_of(set.g, end);
    const auto own =
        run_to(set.g, row, static_cast<typename View::vertex_type>(set.ends(1 - side)[link]));
    if (own.size == 0) return 0;

    const auto& labels = view_labels::of(set.g);
    const auto position = [&](offset j) {
      return labels.by_target != nullptr ? labels.by_target[own.first + j] : own.first + j;
    };
    offset first = labels.types != nullptr ? row.find(labels.types, labels.types[position(0)]) : 0;
    const draw_rules<View> rules{set.g, hidden, link_times, 0, false, false, false, false};
    const auto pool = rules.next_pool({end, link, true}, row, {1, nullptr}, first);
    const offset* const drawable = view_sums::of(set.g).drawable;
    offset others = pool.row.total(drawable);
    for (offset j = 0; j < own.size; ++j) {
      const offset at = position(j);
      if (at >= pool.row.first && at - pool.row.first < pool.row.size)
        others -= graph_row<offset>{at, 1}.total(drawable);
    }
    if (others == pool.size) return 0;
    return end_losses::whole * static_cast<std::uint64_t>(others - pool.size) /
           static_cast<std::uint64_t>(others);
  }
};

// What one end of a negative may be: an id of the range, or with a list, an element of that.
struct end_choices {
  graph::vertex_range range;
  const std::int64_t* list;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t count() const {
    return static_cast<std::uint64_t>(range.end - range.first);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t at(std::uint64_t j) const {
    const std::int64_t i = range.first + static_cast<std::int64_t>(j);
    return list != nullptr ? list[i] : i;
  }
};

// Goes through the possible pairs in shuffled order, and so ends however dense the graph is.
template <class View, class Key>
struct draw_negative {
  // The links' own ends may make no negative at all, as in a clique.
  static constexpr std::uint64_t most_tries_among_links = 256;

  link_set<View> set;
  Key root;
  int negatives;
  graph::link_end corrupt;
  graph::vertex_range sources, targets;
  const std::int64_t *link_times, *vertex_times;  // the second may be null
  const end_losses* losses;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const std::int64_t link = i / negatives;
    set.put(set.links + i, link, graph::padding, graph::padding);
    if (set.ends(0)[link] == graph::padding) return;
    const auto own =
        derive_item(read_key(root), purpose::link_negatives, static_cast<std::uint64_t>(i));
    THRAND_DETAIL_NO_UNROLL
    for (bool among_links = is_stripped(0) || is_stripped(1);; among_links = false) {
      if (search(i, among_links ? derive(own, purpose::link_negatives, 0) : own, among_links))
        return;
      if (!among_links) return set.found->note(input_fault::no_negative, link);
    }
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_new(int side) const {
    return corrupt != (side == 0 ? graph::link_end::target : graph::link_end::source);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_stripped(int side) const {
    return is_new(side) && losses->strips(side, set.links);
  }

  template <class Item>
  [[nodiscard]] THRAND_DETAIL_INLINE bool search(std::int64_t i, const Item& k,
                                                 bool among_links) const {
    const std::int64_t link = i / negatives;
    const auto choices = [&](int side, graph::vertex_range range) -> end_choices {
      if (!is_new(side)) return {{link, link + 1}, set.ends(side)};
      if (among_links && is_stripped(side)) return {{0, set.links}, set.ends(side)};
      return {range, nullptr};
    };
    const auto is_allowed = [&](int side, graph::vertex_range range, std::int64_t v) {
      return !is_new(side) || (v >= range.first && v < range.end &&
                               (vertex_times == nullptr || vertex_times[v] <= link_times[link]));
    };
    const end_choices from = choices(0, sources), to = choices(1, targets);
    const std::uint64_t cells = from.count() * to.count();
    const std::uint64_t tries =
        among_links ? min_of(cells, std::uint64_t{most_tries_among_links}) : cells;
    const permutation order{k, cells};
    for (std::uint64_t t = 0; t < tries; ++t) {
      const std::uint64_t cell = order.at(t);
      const std::int64_t u = from.at(cell / to.count()), v = to.at(cell % to.count());
      if (u == v || !is_allowed(0, sources, u) || !is_allowed(1, targets, v)) continue;
      if (set.g.has_edge(u, v) || set.has_link(u, v)) continue;
      set.put(set.links + i, link, u, v);
      return true;
    }
    return false;
  }
};

}  // namespace thrand::detail
