// Launches the stages of a batch, each for the most items that it could have.
#pragma once

#include <thrand/detail/graph/draw_neighbors.hpp>
#include <thrand/detail/graph/masses.hpp>
#include <thrand/detail/graph/number_vertices.hpp>
#include <thrand/detail/indexed.hpp>

#include <thrust/iterator/tabulate_output_iterator.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

template <class View>
void scan_frontier(const exec_policy& exec, const batch_state<View>& batch, int s, int fanout,
                   std::int64_t items) {
  const enter_frontier<View> enter{{}, batch, s, fanout};
  detail::scan_view<scan_kind::inclusive, frontier_entry>(
      exec, filtered_view{view{thrust::make_transform_iterator(indices{0}, enter), items}},
      view{thrust::make_tabulate_output_iterator(number_vertex<View>{batch, s}), items}, {},
      cuda::std::plus<>{}, &batch.records[s].frontier_size);
}

// The frontier has at most `rows` vertices, which draw at most `edges`.
template <class View>
void draw_hop(const exec_policy& exec, const batch_state<View>& batch, int hop, int fanout,
              std::int64_t rows, std::int64_t edges) {
  if constexpr (!std::is_void_v<typename View::weight_type>) {
    if (batch.g.sums().mass != nullptr && !batch.replace && fanout > 0 && edges > 0) {
      using races = frontier_races<View>;
      detail::run_races(exec, races{batch, hop, fanout, rows, batch.g.edges()}, batch.g.weights(),
                        min_of<std::int64_t>(fanout, edges), typename races::winners{batch, hop},
                        batch.found);
    }
  }
  detail::for_each_index(exec, max_of(edges, std::int64_t{1}), draw_edge<View>{batch, hop, fanout});
}

template <class Key, class View, class Seeds>
void run_batch(exec_policy exec, const Key& root, const View& g, const Seeds& seeds,
               const graph::neighbor_options& options, const graph::batch_arrays& out,
               input_status* status) {
  using state = batch_state<View>;
  const std::int64_t n = seeds.size();
  const auto hops = static_cast<int>(options.fanouts.size());
  const std::int64_t room = std::min(
      {size_of(out.sources), graph::max_batch_size(g, n, options).edges, state::most_items - n});
  const std::int64_t most_vertices = min_of(g.vertices(), n + room);
  const std::uint32_t table_size = state::table_type::size_for(most_vertices);

  const scratch<typename state::table_type::slot, exec_policy> table{exec, table_size};
  const scratch<std::uint32_t, exec_policy> slots{exec, n + room + 1};
  const scratch<frontier_entry, exec_policy> frontier{exec, most_vertices + 1};
  const scratch<stage_record, exec_policy> records{exec, hops + 1};
  const scratch<survey, exec_policy> found{exec, 1};
  state batch{.g = g,
              .out = out,
              .seeds = n,
              .edge_room = room,
              .hops = hops,
              .replace = options.replace,
              .expand_once = options.expand_once,
              .table = {table.data(), table_size},
              .slots = slots.data(),
              .frontier = frontier.data(),
              .records = records.data(),
              .found = found.data()};

  detail::for_each_index(exec, max_of<std::int64_t>(table_size, hops + 1),
                         open_batch<View, Key>{batch, root});
  mass_table<View> masses{exec};
  batch.g = masses.prepare(exec, g, options.weighted, batch.found);
  detail::for_each_index(exec, n, claim_seed<View, typename Seeds::iterator>{batch, seeds.begin()});

  std::int64_t items = n;
  int hop = 0;
  for (const std::int64_t bound : detail::hop_bounds(g, n, options)) {
    const int fanout = options.fanouts[hop];
    detail::scan_frontier(exec, batch, hop, fanout, items);
    const std::int64_t rows = min_of(items, g.vertices());
    items = min_of(bound, room);
    detail::draw_hop(exec, batch, hop++, fanout, rows, rows == 0 ? 0 : items);
  }
  detail::scan_frontier(exec, batch, hops, 0, items);
  detail::for_each_index(exec, max_of(size_of(out.sources), size_of(out.vertices), n, hops + 2),
                         close_batch<View>{batch, status});
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
