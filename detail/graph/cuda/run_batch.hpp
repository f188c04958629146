// Launches the stages of a batch, each for the most items that it could have.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/graph/cuda/draw_neighbors.hpp>
#include <thrand/detail/graph/cuda/extend_sums.hpp>
#include <thrand/detail/graph/cuda/number_vertices.hpp>
#include <thrand/detail/graph/select_by_weight.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Carries numbers in a kernel's arguments, since an upload cannot be captured.
struct store_fanouts {
  static constexpr std::int64_t most = 512;

  int values[most];
  int* to;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const { to[i] = values[i]; }
};

// Those of all hops, one after another, if they differ by type.
template <class Policy>
uvector<int> fanouts_by_type(const Policy& exec, const batch_plan& plan) {
  std::vector<int> all;
  for (const hop_plan& hop : plan.hops) {
    if (hop.fanouts.size() > 1) all.insert(all.end(), hop.fanouts.begin(), hop.fanouts.end());
  }
  uvector<int> stored(all.size(), exec);
  for (std::int64_t first = 0; first < std::ssize(all); first += store_fanouts::most) {
    const std::int64_t n = min_of(std::ssize(all) - first, +store_fanouts::most);
    store_fanouts some{{}, stored.data() + first};
    std::copy_n(all.begin() + first, n, some.values);
    detail::for_each_index(exec, n, some);
  }
  return stored;
}

template <class Key, class Seeds, class View>
void run_batch(exec_policy exec, const Key& root, const Seeds& seeds, const batch_job<View>& job) {
  const batch_plan& plan = job.plan;
  const std::int64_t n = seeds.size();
  const auto hops = static_cast<int>(plan.hops.size());
  const std::int64_t room = job.edge_room(n);
  const std::uint32_t table_size = vertex_table::size_for(min_of(plan.most.vertices, n + room));

  const scratch<vertex_table::slot, exec_policy> table{exec, table_size};
  const scratch<std::uint32_t, exec_policy> slots{exec, n + room + 1};
  const std::int64_t tiles = (n + room) / growing_sums<batch_counts>::tile + 1;
  const scratch<batch_counts, exec_policy> counts{exec, n + room + tiles};
  const scratch<batch_stage, exec_policy> stages{exec, hops + 1};
  const scratch<first_fault, exec_policy> found{exec, 1};
  const uvector<int> by_type = detail::fanouts_by_type(exec, plan);
  const batch_state<View> batch{
      .rules = job.rules,
      .out = job.out,
      .seeds = static_cast<std::uint32_t>(n),
      .hops = hops,
      .table = {table.data(), table_size},
      .slots = slots.data(),
      .counts = {counts.data(), counts.data() + n + room, slots.data() + n + room},
      .stages = stages.data(),
      .found = found.data()};

  detail::for_each_index(exec, max_of<std::int64_t>(table_size, hops + 1),
                         open_batch<View, Key>{batch, root, job.faults});
  detail::for_each_index(exec, n,
                         claim_seed<View, typename Seeds::iterator>{
                             {job.rules, seeds.begin(), job.subgraphs, batch.found},
                             batch.table,
                             batch.slots,
                             batch.seeds});

  std::int64_t items = n;
  for (int h = 0; h < hops; ++h) {
    const hop_plan& hop = plan.hops[h];
    const hop_fanouts fanouts{hop.fanouts[0],
                              by_type.empty() ? nullptr : by_type.data() + h * hop.fanouts.size()};
    const edge_limits limits{hop.most_edges, plan.most.edges, room};
    detail::extend(exec, batch.counts, count_stage<View>{batch, h, fanouts, limits}, items);
    const std::int64_t rows = std::exchange(items, min_of(hop.most_edges, room));
    detail::select_by_weight(exec, job, stage_frontier<View>{batch, h}, hop, fanouts, rows, items,
                             batch.found);
    detail::for_each_index(exec, items, draw_edge<View>{batch, h, fanouts});
  }
  detail::extend(exec, batch.counts, count_stage<View>{batch, hops, {}, {0, plan.most.edges, room}},
                 items);
  detail::for_each_index(exec,
                         max_of(size_of(job.out.sources), size_of(job.out.vertices), n, hops + 2),
                         close_batch<View>{batch, job.status, job.size});
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
