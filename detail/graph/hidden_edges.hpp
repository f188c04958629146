// Edges that a batch must not draw, as runs of positions in the graph. Draws count among the edges
// that remain, and so need no second try.
#pragma once

#include <thrand/detail/graph/row.hpp>

#include <cstdint>

namespace thrand::detail {

// What some edges add to the two weight_sums.
struct alignas(16) edge_units {
  std::uint64_t drawable, mass;

  THRAND_DETAIL_INLINE friend edge_units operator+(edge_units a, edge_units b) {
    return {a.drawable + b.drawable, a.mass + b.mass};
  }
};

// The runs rise. One may be empty, and then precedes any other that starts where it does. None
// crosses the end of a row that is asked about.
template <class Offset>
struct hidden_edges {
  const graph_row<Offset>* runs = nullptr;
  const edge_units* before = nullptr;  // for each run, and for their end
  std::int64_t count = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE hidden_edges within(graph_row<Offset> row) const {
    const std::int64_t skipped = starting_before(row.first);
    const hidden_edges rest{runs + skipped, before + skipped, count - skipped};
    const Offset end = row.first + row.size;
    if (rest.count == 0 || rest.runs[0].first >= end) return {};
    return rest.up_to(end);
  }

  // The runs that start before this position.
  [[nodiscard]] THRAND_DETAIL_INLINE hidden_edges up_to(std::int64_t position) const {
    return {runs, before, starting_before(position)};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool has(std::int64_t position) const {
    return up_to(position + 1).has_near_end(position);
  }

  // `has`, by a search from the last run back.
  [[nodiscard]] THRAND_DETAIL_INLINE bool has_near_end(std::int64_t position) const {
    std::int64_t i = count;
    while (i != 0 && runs[i - 1].first > position) --i;
    return i != 0 && position - runs[i - 1].first < runs[i - 1].size;
  }

  using unit_kind = std::uint64_t edge_units::*;

  // Of the first n runs.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t units(unit_kind kind, std::int64_t n) const {
    return n == 0 ? 0 : before[n].*kind - before[0].*kind;
  }

  // row.place_of, for a unit that counts among the edges that remain. These are the row's runs.
  template <class Sum>
  [[nodiscard]] THRAND_DETAIL_INLINE Offset place_of(graph_row<Offset> row, const Sum* sums,
                                                     unit_kind kind, std::uint64_t unit) const {
    const std::int64_t passed = partition_point(count, [&](std::int64_t i) {
      const auto all = static_cast<std::uint64_t>(row.before(sums, runs[i].first - row.first));
      return all - units(kind, i) <= unit;
    });
    return row.place_of(sums, static_cast<Sum>(unit + units(kind, passed)));
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t starting_before(std::int64_t position) const {
    return partition_point(count, [&](std::int64_t i) { return runs[i].first < position; });
  }
};

}  // namespace thrand::detail
