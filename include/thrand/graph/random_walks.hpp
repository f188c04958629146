#pragma once

#include <thrand/detail/algorithms/sort_pairs.hpp>
#include <thrand/detail/graph/fixed_point_weights.hpp>
#include <thrand/detail/graph/host/run_walks.hpp>
#include <thrand/detail/graph/walker.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace thrand {
namespace graph {

struct walk_options {
  /// A walk is its start and so many more vertices. From a sink on, they are padding.
  std::int64_t steps = 0;
  /// In proportion to the graph's weights. A vertex whose weights are all zero is a sink.
  bool weighted = false;
  /// The chance that a step goes back to the start, and not along an edge.
  double restart = 0;
  /// Those of node2vec. A high p shuns the previous vertex, and a high q keeps near it.
  double p = 1, q = 1;
  /// The walks from one vertex are numbered from here, in the order of the starts. A key, a start
  /// and a number always give the same walk.
  std::int64_t first_walk = 0;
};

}  // namespace graph

namespace detail {

// Returns the size of the output.
template <class View>
std::int64_t check_walks(const View& g, std::int64_t walks, const graph::walk_options& options) {
  require(options.steps >= 0 && options.steps < std::int64_t{1} << 32,
          "thrand::graph::random_walks: the steps must be from 0 to 2^32 - 1");
  require(
      walks <= min_of(first_fault::most_elements, (std::int64_t{1} << 60) / (options.steps + 1)),
      "thrand::graph::random_walks: at most 2^40 walks, with 2^60 vertices in all");
  require(options.restart >= 0 && options.restart <= 1,
          "thrand::graph::random_walks: restart must be from 0 to 1");
  require(options.p > 0 && options.q > 0 && is_finite(options.p) && is_finite(options.q),
          "thrand::graph::random_walks: p and q must be positive and finite");
  require(g.is_sorted() || (options.p == 1 && options.q == 1),
          "thrand::graph::random_walks: p and q need a csr without times or types, or a view with "
          "assume_sorted()");
  require(options.first_walk >= 0, "thrand::graph::random_walks: first_walk is negative");
  return walks * (options.steps + 1);
}

}  // namespace detail

namespace graph::inline THRAND_DETAIL_BACKEND {

struct random_walks_into_function {
  template <detail::any_key Key, any_graph Graph, class Starts, class Out, class... Status>
    requires detail::status_place<Status...>
  void operator()(exec_policy exec, const Key& key, const Graph& graph, Starts&& starts,
                  const walk_options& options, Out&& out, Status&&... status) const {
    using view_type = view_of<Graph>;
    using id = detail::element_of<Out&>;
    static_assert(detail::integer<detail::element_of<Starts&>>,
                  "thrand::graph: starts must be integers");
    static_assert(id_type<id>, "thrand::graph: walks go to an array of signed 32- or 64-bit ids");
    const detail::trace_range range{"graph::random_walks"};
    const auto from = detail::as_view(starts);
    const auto to = detail::as_view(out);
    const std::int64_t n = from.size();
    detail::require(to.size() == detail::check_walks(graph.view(), n, options),
                    "thrand::graph::random_walks: the output needs steps + 1 ids for each start");
    detail::require(detail::fits<id>(graph.view().vertices() - 1),
                    "thrand::graph::random_walks: so many vertices need an output of 64-bit ids");

    detail::require_apart(graph.view(), to.begin(), to.size());
    detail::in_order ordered{exec};
    ordered.reads(key, graph, from).writes(to);
    const auto work = [&](input_status* outcome) {
      scalar<detail::first_fault> found{{}, exec};
      detail::cumulative_weights<view_type> weights{exec};
      const bool is_plain = options.p == 1 && options.q == 1;
      view_type g = weights.prepare(exec, graph.view(), options.weighted, found.data());
      // Checking each row as it is searched would read a hub again at every visit.
      if (!is_plain && !detail::view_facts::knows_order(g)) g = detail::prove_order(exec, g, found);
      uvector<std::make_unsigned_t<vertex_of<Graph>>> keys(static_cast<std::size_t>(n), exec);
      uvector<std::int64_t> order(keys.size(), exec);
      detail::for_each_index(exec, n,
                             detail::take_start<view_type, decltype(from.begin())>{
                                 g, from.begin(), keys.data(), order.data(), found.data()});
      detail::run_once(exec, detail::deliver_status{found.data(), outcome});
      detail::sort_pairs(exec, keys, order, g.vertices());

      const auto run = [&](auto is_node2vec) {
        detail::run_walks(exec, n,
                          detail::walker<decltype(is_node2vec)::value, Key, view_type, id>{
                              key,
                              g,
                              keys.data(),
                              order.data(),
                              static_cast<std::uint64_t>(options.first_walk),
                              static_cast<std::uint32_t>(options.steps),
                              detail::word_threshold(options.restart),
                              {options.p, options.q},
                              thrust::unwrap_contiguous_iterator(to.begin()),
                              outcome});
      };
      if (is_plain) return run(std::false_type{});
      run(std::true_type{});
    };
    detail::with_status(exec, "thrand::graph::random_walks", work, status...);
  }
};

/// random_walks_into(exec, key, graph, starts, options, out) writes a walk for each start, one
/// after another. It waits, and throws for a bad start, with the output untouched. Given a place
/// for an input_status, it does neither. A walk that meets a bad offset or target ends there, and
/// the next wait throws.
inline constexpr random_walks_into_function random_walks_into;

struct random_walks_function {
  template <detail::any_key Key, any_graph Graph, class Starts>
  [[nodiscard]] uvector<vertex_of<Graph>> operator()(const exec_policy& exec, const Key& key,
                                                     const Graph& graph, Starts&& starts,
                                                     const walk_options& options) const {
    const auto from = detail::as_view(starts);
    uvector<vertex_of<Graph>> walks(
        static_cast<std::size_t>(detail::check_walks(graph.view(), from.size(), options)), exec);
    random_walks_into(exec, key, graph, from, options, walks);
    return walks;
  }
};

/// random_walks(exec, key, graph, starts, options) gives the same in a new vector.
inline constexpr random_walks_function random_walks;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
