// Reads of a graph's arrays that may hold anything. Each calls complain(fault, index) for what is
// wrong, and gives something that is safe to go on with.
#pragma once

#include <thrand/algorithms/input_status.hpp>
#include <thrand/detail/base/report_fault.hpp>
#include <thrand/detail/graph/row.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// The complaint of code that has no status to leave a fault in.
struct report_graph_fault {
  THRAND_DETAIL_INLINE void operator()(input_fault fault, std::int64_t i) const {
    report_fault(wording_of(fault), i);
  }
};

// The row of a vertex of the graph. With bad offsets it is empty.
template <class View, class Complain>
THRAND_DETAIL_INLINE auto checked_row(const View& g, std::int64_t v, const Complain& complain) {
  using row = graph_row<typename View::offset_type>;
  using word = std::make_unsigned_t<typename View::offset_type>;
  const auto first = g.offsets()[v];
  const auto end = g.offsets()[v + 1];
  const auto edges = static_cast<word>(g.edges());
  if (static_cast<word>(first) <= static_cast<word>(end) && static_cast<word>(end) <= edges)
      [[likely]] {
    return row{first, end - first};
  }
  const bool starts_outside = static_cast<word>(first) > edges;
  complain(starts_outside || static_cast<word>(end) > edges ? input_fault::offset_out_of_range
                                                            : input_fault::offset_decreases,
           starts_outside ? v : v + 1);
  return row{0, 0};
}

// Offsets that count from 1, or that belong to other targets, look right in almost every row.
template <class View, class Complain>
THRAND_DETAIL_INLINE void check_end_offsets(const View& g, const Complain& complain) {
  const bool starts_well = g.offsets()[0] == 0;
  if (starts_well && g.offsets()[g.vertices()] == g.edges()) return;
  complain(input_fault::offsets_miss_edges, starts_well ? g.vertices() : 0);
}

// For a caller that has found rows to overlap, which they do only if an offset decreases.
template <class View, class Complain>
THRAND_DETAIL_INLINE void find_decrease(const View& g, const Complain& complain) {
  std::int64_t i = 1;
  THRAND_DETAIL_NO_UNROLL
  while (i < g.vertices() && g.offsets()[i] >= g.offsets()[i - 1]) ++i;
  complain(input_fault::offset_decreases, i);
}

// Whether a row has the target x, in whatever order its targets are. It reads them all.
template <class View, class Row, class Complain>
THRAND_DETAIL_INLINE bool scan_row(const View& g, Row row, std::int64_t x,
                                   const Complain& complain) {
  bool has = false;
  for (auto i = row.first; i != row.first + row.size; ++i) {
    if (!g.has_vertex(g.targets()[i])) [[unlikely]] {
      complain(input_fault::edge_out_of_range, i);
      break;
    }
    has |= g.targets()[i] == x;
  }
  return has;
}

}  // namespace thrand::detail
