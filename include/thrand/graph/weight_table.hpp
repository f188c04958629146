#pragma once

#include <thrand/detail/graph/fixed_point_weights.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {

/// The sums of a view's weights, which every weighted call would otherwise compute anew. Give the
/// table to an algorithm in place of the view, whose arrays must outlive it and stay as they are.
template <class View>
class weight_table {
 public:
  /// Waits, and throws for a bad offset or weight. Given a place for an input_status, it does
  /// neither, and later calls take a bad weight for zero, or report it again.
  template <class... Status>
    requires detail::status_place<Status...>
  weight_table(exec_policy exec, const View& graph, Status&&... status)
      : graph_{graph}, table_{exec} {
    const detail::trace_range range{"graph::weight_table"};
    detail::in_order order{exec};
    order.reads(graph);
    const auto work = [&](input_status* outcome) {
      scalar<detail::first_fault> found{{}, exec};
      table_.build(exec, graph, found.data());
      detail::run_once(exec, detail::deliver_status{found.data(), outcome});
    };
    detail::with_status(exec, "thrand::graph::weight_table", work, status...);
    if (sizeof...(Status) == 0 && !detail::is_capturing(exec.stream())) table_.set_finished();
  }

  [[nodiscard]] View view() const& { return detail::view_sums::with(graph_, table_.sums()); }
  void view() const&& = delete;

 private:
  template <class Visit>
  friend void for_each_part(const weight_table& self, const Visit& visit) {
    visit(self.graph_);
    visit(self.table_);
  }

  View graph_;
  detail::cumulative_weights<View> table_;
};

}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND
