// From the runs of a link_set to hidden_edges.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/algorithms/sort_pairs.hpp>
#include <thrand/detail/graph/hidden_edges.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Offset>
struct units_of_previous_run {
  const graph_row<Offset>* runs;
  weight_sums<Offset> sums;

  THRAND_DETAIL_INLINE edge_units operator()(std::int64_t i) const {
    if (i == 0) return {};
    return {static_cast<std::uint64_t>(runs[i - 1].total(sums.drawable)),
            runs[i - 1].total(sums.mass)};
  }
};

// The position of hidden edge i, where the runs count in the order of targets.
template <class Offset>
struct position_in_runs {
  hidden_edges<Offset> in_order;
  const Offset* by_target;
  std::uint64_t* keys;
  Offset* positions;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const auto edges_before = [&](std::int64_t r) {
      return static_cast<std::int64_t>(in_order.before[r].drawable);
    };
    const auto r =
        partition_point(in_order.count, [&](std::int64_t j) { return edges_before(j + 1) <= i; });
    positions[i] = by_target[in_order.runs[r].first + (i - edges_before(r))];
    keys[i] = static_cast<std::uint64_t>(positions[i]);
  }
};

template <class Offset>
struct run_of_one {
  const Offset* positions;
  graph_row<Offset>* runs;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const { runs[i] = {positions[i], 1}; }
};

// Owns the arrays of hidden_edges.
template <class Offset>
class hidden_runs {
 public:
  // It waits if the graph has times or types.
  template <class View>
  hidden_runs(const exec_policy& exec, const View& g, uvector<graph_row<Offset>> runs)
      : runs_{std::move(runs)}, before_{exec} {
    // In such a graph, the edges to one target are not side by side.
    if (const Offset* const by_target = view_labels::of(g).by_target) {
      add_up(exec, {});
      const std::size_t n = runs_.empty() ? 0 : before_.element(runs_.size()).drawable;
      uvector<std::uint64_t> keys(n, exec);
      uvector<Offset> positions(n, exec);
      detail::for_each_index(
          exec, std::ssize(keys),
          position_in_runs<Offset>{get(), by_target, keys.data(), positions.data()});
      detail::sort_pairs(exec, keys, positions, g.edges());
      runs_ = uvector<graph_row<Offset>>(n, exec);
      detail::for_each_index(exec, std::ssize(runs_),
                             run_of_one<Offset>{positions.data(), runs_.data()});
    }
    add_up(exec, view_sums::of(g));
  }

  [[nodiscard]] hidden_edges<Offset> get() const {
    return {runs_.data(), before_.data(), std::ssize(runs_)};
  }

 private:
  void add_up(const exec_policy& exec, weight_sums<Offset> sums) {
    if (runs_.empty()) return;
    before_ = uvector<edge_units>(runs_.size() + 1, exec);
    detail::running_sums(exec, std::ssize(before_),
                         units_of_previous_run<Offset>{runs_.data(), sums}, before_.data());
  }

  uvector<graph_row<Offset>> runs_;
  uvector<edge_units> before_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
