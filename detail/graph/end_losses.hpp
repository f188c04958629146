// Whether hiding betrays a batch's links. Links in sorted order share their ends, and hiding them
// takes those ends' edges. If the ends of the negatives keep theirs, a model can read the label off
// the degree. An end's *loss* is the share of its edges that other links hide.
#pragma once

#include <thrand/detail/graph/draw_rules.hpp>
#include <thrand/detail/graph/link_set.hpp>

#include <cmath>
#include <cstdint>
#include <cuda/atomic>

namespace thrand::detail {

// Over the ends that have an edge to lose.
struct loss_sum {
  static constexpr std::int64_t whole = 1 << 16;

  std::int64_t ends, losses, squares;
  std::int64_t edges;    // that they had to lose
  std::int64_t repeats;  // in wholes: c links that share an end add c - 1

  [[nodiscard]] std::int64_t mean() const { return losses / ends; }
  [[nodiscard]] std::int64_t variance() const { return squares / ends - mean() * mean(); }
};

// For the sources, or for the targets. `ids` is how many a new end may take.
struct side_losses {
  loss_sum of_links, of_negatives;

  // Whether the links lose more by over 1/parts, beyond chance. Chance is four standard errors, and
  // two whole losses, since few ends may show no variance. Negatives that repeat the ids of a small
  // range are no more evidence than those ids.
  [[nodiscard]] bool differ(std::int64_t ids, std::int64_t parts) const {
    const std::int64_t m = min_of(min_of(of_links.ends, of_negatives.ends), ids);
    if (m == 0) return false;
    const std::int64_t excess = gap(parts) - 2 * loss_sum::whole / m;
    return excess > 0 && excess * excess * m > 16 * (of_links.variance() + of_negatives.variance());
  }

  // A few losses prove nothing, but a few shuffled links seldom share an end at all. Where the
  // links lose more, this is minus the logarithm of the chance that they repeat so many ends, by
  // Chernoff's bound for a Poisson count. The negatives' ends are a sample of the ids, and so tell
  // how many edges the links come from. If they are ends of links, each adds about half a repeat or
  // more, and no surprise is left.
  [[nodiscard]] double surprise(std::int64_t ids, std::int64_t links) const {
    if (of_links.ends == 0 || of_negatives.ends == 0 || gap(64) <= 0) return 0;
    const auto n = static_cast<double>(links);
    const double repeats =
        static_cast<double>(of_links.repeats - 2 * of_negatives.repeats) / loss_sum::whole;
    const double edges = static_cast<double>(of_negatives.edges) / n * static_cast<double>(ids);
    const double expected = static_cast<double>(of_links.edges) * (n - 1) / 2 / edges;
    return repeats > expected ? repeats * (std::log(repeats / expected) - 1) : 0;
  }

 private:
  // Shuffled links need the 9/8, since busy vertices have parallel edges, which are hidden
  // together.
  [[nodiscard]] std::int64_t gap(std::int64_t parts) const {
    return of_links.mean() - 9 * of_negatives.mean() / 8 - loss_sum::whole / parts;
  }
};

struct end_losses {
  side_losses sides[2];
};

// Four indices make a link: its two ends, and those of its first negative. An end that they share
// is left out.
template <class View>
struct add_loss {
  using offset = typename View::offset_type;

  link_set<View> set;
  hidden_edges<offset> hidden;
  const std::int64_t* link_times;
  int negatives;
  graph::link_end corrupt;
  end_losses* sums;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const std::int64_t link = i / 4;
    const int side = static_cast<int>(i % 2);
    if (!is_new(corrupt, side)) return;
    const bool is_negative = i % 4 >= 2;
    const std::int64_t end = set.ends(side)[is_negative ? set.links + link * negatives : link];
    if (end == graph::padding) return;
    const auto row = row_of(set.g, set.ends(side)[link]);
    const auto own =
        run_to(set.g, row, static_cast<typename View::vertex_type>(set.ends(1 - side)[link]));
    if (own.size == 0) return;

    const auto pool = pool_of(rarest_type(row, own), end, link);
    const offset* const drawable = view_sums::of(set.g).drawable;
    offset others = pool.row.total(drawable);
    for (offset j = 0; j < own.size; ++j) {
      const offset at = position_by_target(set.g, own.first + j);
      if (at >= pool.row.first && at - pool.row.first < pool.row.size)
        others -= graph_row<offset>{at, 1}.total(drawable);
    }
    if (others == 0) return;
    loss_sum& sum = is_negative ? sums->sides[side].of_negatives : sums->sides[side].of_links;
    add(sum.ends, 1);
    add(sum.edges, others);
    const std::int64_t lost = others - pool.size;
    if (lost == 0) return;
    const std::int64_t loss = loss_sum::whole * lost / others;
    add(sum.repeats, loss_sum::whole * lost / (lost + own.size));
    add(sum.losses, loss);
    add(sum.squares, loss * loss);
  }

 private:
  // Of the types of a link's own edges, the one that its end has fewest of, and so loses soonest.
  [[nodiscard]] THRAND_DETAIL_INLINE int rarest_type(graph_row<offset> row,
                                                     graph_row<offset> own) const {
    const int* const types = view_labels::of(set.g).types;
    int rarest = -1;
    offset fewest = 0;
    for (offset j = 0; types != nullptr && j < own.size; ++j) {
      const int type = types[position_by_target(set.g, own.first + j)];
      if (type == rarest) continue;
      const offset count = row.template find<true>(types, type) - row.find(types, type);
      if (rarest >= 0 && (count > fewest || (count == fewest && type > rarest))) continue;
      rarest = type;
      fewest = count;
    }
    return rarest;
  }

  // What a vertex can draw of this type, for this link.
  [[nodiscard]] THRAND_DETAIL_INLINE edge_pool<offset> pool_of(int type, std::int64_t vertex,
                                                               std::int64_t link) const {
    const int* const types = view_labels::of(set.g).types;
    const auto row = row_of(set.g, vertex);
    offset first = types != nullptr ? row.find(types, type) : 0;
    if (first == row.size || (types != nullptr && types[row.first + first] != type)) return {};
    const draw_rules<View> rules{set.g, hidden, link_times, 0, false, false, false, false};
    return rules.next_pool({vertex, link, true}, row, {1, nullptr}, first);
  }

  THRAND_DETAIL_INLINE static void add(std::int64_t& sum, std::int64_t x) {
    cuda::atomic_ref<std::int64_t, cuda::thread_scope_device>{sum}.fetch_add(
        x, cuda::std::memory_order_relaxed);
  }
};

}  // namespace thrand::detail
