#pragma once

#include <thrand/detail/choice/segments.hpp>
#include <thrand/detail/choice/with_status.hpp>
#include <thrand/detail/trace.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand {
namespace detail {

template <class View>
struct survey_vertex {
  View g;

  THRAND_INLINE survey operator()(std::int64_t i) const {
    const survey found = survey_offset<decltype(g.offsets())>{g.offsets(), g.edges()}(i);
    const std::int64_t offset = g.offsets()[i];
    const bool misses = (i == 0 && offset != 0) || (i == g.vertices() && offset != g.edges());
    return found + survey::of(misses ? input_fault::offsets_miss_edges : input_fault::none, i);
  }
};

// Follows no offset, so bad ones do no harm.
template <class View>
struct survey_edge {
  View g;

  THRAND_INLINE survey operator()(std::int64_t i) const {
    const auto* const targets = g.targets();
    if (!g.has_vertex(targets[i])) return survey::of(input_fault::edge_out_of_range, i);
    if (g.is_sorted() && i != 0 && targets[i] < targets[i - 1]) {
      const auto v = first_not(g.vertices(), [&](std::int64_t u) { return g.offsets()[u] < i; });
      if (g.offsets()[v] != i) return survey::of(input_fault::targets_unsorted, i);
    }
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      using checked = weight<typename View::weight_type>;
      if (g.weights() != nullptr) return survey::of(checked{g.weights()[i]}.fault(), i);
    }
    return {};
  }
};

struct first_verdict {
  const survey* found;
  input_status* status;

  THRAND_INLINE void operator()() const {
    *status = found[found[0].verdict().ok() ? 1 : 0].verdict();
  }
};

}  // namespace detail

namespace graph::inline THRAND_BACKEND_NAMESPACE {

struct validate_function {
  template <any_graph Graph, class... Status>
    requires detail::status_place<Status...>
  void operator()(exec_policy exec, const Graph& graph, Status&&... status) const {
    const detail::trace_range range{"graph::validate"};
    const auto g = graph.view();
    const auto work = [&](input_status* verdict) {
      uvector<detail::survey> found(2, exec);
      const auto look = [&](const auto& at, std::int64_t n, detail::survey* to) {
        detail::reduce_source_into(exec, detail::transformed(at, detail::indices{0}), n,
                                   detail::survey{}, cuda::std::plus<>{}, to);
      };
      look(detail::survey_vertex<view_of<Graph>>{g}, g.vertices() + 1, found.data());
      look(detail::survey_edge<view_of<Graph>>{g}, g.edges(), found.data() + 1);
      detail::run_once(exec, detail::first_verdict{found.data(), verdict});
    };
    detail::with_status(exec, "thrand::graph::validate", work, status...);
  }
};

// validate(exec, graph) checks offsets, targets, weights, and the order if that is assumed. It
// waits, and throws for the first fault. Given a place for an input_status, it does neither.
inline constexpr validate_function validate;

}  // namespace graph::inline THRAND_BACKEND_NAMESPACE
}  // namespace thrand
