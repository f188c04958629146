#pragma once

#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>

namespace thrand {
namespace detail {

struct deliver_first_status {
  const first_fault* found;
  input_status* status;

  THRAND_DETAIL_INLINE void operator()() const {
    deliver(status, found[found[0].status().ok() ? 1 : 0].status());
  }
};

}  // namespace detail

namespace graph::inline THRAND_DETAIL_BACKEND {

struct validate_function {
  template <any_graph Graph, class... Status>
    requires detail::status_place<Status...>
  auto operator()(exec_policy exec, const Graph& graph, Status&&... status) const {
    const detail::trace_range range{"graph::validate"};
    const auto g = graph.view();
    detail::in_order order{exec};
    order.reads(graph);
    const auto work = [&](input_status* outcome) {
      uvector<detail::first_fault> found(2, exec);
      const auto look = [&](const auto& at, std::int64_t n, detail::first_fault* to) {
        detail::reduce_source_into(exec, detail::transformed(at, detail::indices{0}), n,
                                   detail::first_fault{}, cuda::std::plus<>{}, to);
      };
      look(detail::check_vertex<view_of<Graph>>{g}, g.vertices() + 1, found.data());
      look(detail::check_edge<view_of<Graph>>{g}, g.edges(), found.data() + 1);
      detail::run_once(exec, detail::deliver_first_status{found.data(), outcome});
    };
    detail::with_status(exec, "thrand::graph::validate", work, status...);
    if constexpr (sizeof...(Status) == 0)
      return g.is_sorted() && !detail::is_capturing(exec.stream())
                 ? detail::view_facts::with_order(g)
                 : g;
  }
};

/// validate(exec, graph) checks offsets, targets, weights, and the order if that is assumed. It
/// waits, and throws for the first fault. Given a place for an input_status, it does neither.
///
/// The form that waits returns the view. No later call checks that view's order again, so it is for
/// arrays that stay as they are.
inline constexpr validate_function validate;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
