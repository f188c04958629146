// Launches the stages of a batch, each for the most items that it could have.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/graph/draw_neighbors.hpp>
#include <thrand/detail/graph/extend_sums.hpp>
#include <thrand/detail/graph/fixed_point_weights.hpp>
#include <thrand/detail/graph/number_vertices.hpp>

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The stage before has at most `rows` items, which draw at most `edges`.
template <class View>
void draw_hop(const exec_policy& exec, const batch_state<View>& batch, int hop, int fanout,
              std::int64_t rows, std::int64_t edges) {
  if constexpr (!std::is_void_v<typename View::weight_type>) {
    if (view_sums::of(batch.g).mass != nullptr && !batch.replace && fanout > 0 && edges > 0) {
      using segments = stage_segments<View>;
      const segments stage{
          batch, hop, fanout, rows, batch.g.edges(), view_facts::most_degree(batch.g), edges};
      detail::select_top_k(exec, stage, batch.g.weights(), min_of<std::int64_t>(fanout, edges),
                           typename segments::selected{stage}, batch.found);
    }
  }
  detail::for_each_index(exec, edges, draw_edge<View>{batch, hop, fanout});
}

template <class Key, class View, class Seeds>
void run_batch(exec_policy exec, const Key& root, const View& g, const Seeds& seeds,
               const graph::neighbor_options& options, const graph::batch_arrays& out,
               input_status* status) {
  using state = batch_state<View>;
  const std::int64_t n = seeds.size();
  const auto hops = static_cast<int>(options.fanouts.size());
  const std::int64_t most = graph::max_batch_size(g, n, options).edges;
  const std::int64_t room = std::min({size_of(out.sources), most, state::most_items - n});
  const std::uint32_t table_size = state::table_type::size_for(min_of(g.vertices(), n + room));

  const scratch<typename state::table_type::slot, exec_policy> table{exec, table_size};
  const scratch<std::uint32_t, exec_policy> slots{exec, n + room + 1};
  const std::int64_t tiles = (n + room) / growing_sums<batch_counts>::tile + 1;
  const scratch<batch_counts, exec_policy> counts{exec, n + room + tiles};
  const scratch<batch_stage, exec_policy> stages{exec, hops + 1};
  const scratch<first_fault, exec_policy> found{exec, 1};
  state batch{.g = g,
              .out = out,
              .seeds = static_cast<std::uint32_t>(n),
              .edge_room = static_cast<std::uint32_t>(room),
              .hops = hops,
              .replace = options.replace,
              .expand_once = options.expand_once,
              .table = {table.data(), table_size},
              .slots = slots.data(),
              .counts = {counts.data(), counts.data() + n + room, slots.data() + n + room},
              .stages = stages.data(),
              .found = found.data()};

  detail::for_each_index(exec, max_of<std::int64_t>(table_size, hops + 1),
                         open_batch<View, Key>{batch, root});
  cumulative_weights<View> weights{exec};
  batch.g = weights.prepare(exec, g, options.weighted, batch.found);
  detail::for_each_index(exec, n, claim_seed<View, typename Seeds::iterator>{batch, seeds.begin()});

  std::int64_t items = n;
  int hop = 0;
  for (const std::int64_t bound : detail::hop_bounds(g, n, options)) {
    const int fanout = options.fanouts[hop];
    detail::extend(exec, batch.counts, count_stage<View>{batch, hop, fanout, bound, most}, items);
    const std::int64_t rows = std::exchange(items, min_of(bound, room));
    detail::draw_hop(exec, batch, hop++, fanout, rows, items);
  }
  detail::extend(exec, batch.counts, count_stage<View>{batch, hops, 0, 0, most}, items);
  detail::for_each_index(exec, max_of(size_of(out.sources), size_of(out.vertices), n, hops + 2),
                         close_batch<View>{batch, status});
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
