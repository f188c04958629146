#pragma once

#include <thrand/detail/graph/hide_runs.hpp>
#include <thrand/detail/graph/link_negatives.hpp>
#include <thrand/detail/graph/run_batch.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/graph/link_batch.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace thrand {
namespace detail {

template <class View>
void check_links(const View& g, std::int64_t links, const graph::link_options& options) {
  require(g.is_sorted() || view_facts::can_search(g),
          "thrand::graph::sample_links: needs a csr, or a view with assume_sorted()");
  require(g.vertices() <= most_paired_vertices,
          "thrand::graph::sample_links: the vertices squared must be below 2^63");
  require(options.negatives >= 0, "thrand::graph::sample_links: negatives must be from 0 up");
  require(links <= most_batch_items / 2 / (options.negatives + std::int64_t{1}),
          "thrand::graph::sample_links: a batch has fewer than 2^30 links, with their negatives");
  const auto check_range = [&](const std::string& name, const auto& range) {
    if (!range || (range->first >= 0 && range->first < range->end && range->end <= g.vertices()))
      return;
    throw std::invalid_argument{"thrand::graph::sample_links: " + name + ", from " +
                                std::to_string(range->first) + " up to " +
                                std::to_string(range->end) + ", is empty or goes beyond the " +
                                std::to_string(g.vertices()) + " vertices"};
  };
  check_range("sources", options.sources);
  check_range("targets", options.targets);
  // In a bipartite graph, the other end would come from the wrong side too.
  require(options.negatives == 0 || options.corrupt != graph::link_end::both ||
              options.sources.has_value() == options.targets.has_value(),
          "thrand::graph::sample_links: negatives draw both ends anew, but only one has a range: "
          "give sources and targets, or set corrupt to the end that has it");
  require(!options.vertex_times.is_given() ||
              (view_labels::of(g).has_times && std::ssize(options.vertex_times) == g.vertices()),
          "thrand::graph::sample_links: vertex_times needs a graph with times, and one for each "
          "vertex");
}

}  // namespace detail

namespace graph::inline THRAND_DETAIL_BACKEND {

struct sample_links_function {
  /// An element of `links` is an edge, or any pair such as views::zip(sources, targets) gives.
  template <detail::any_key Key, any_graph Graph, class Links>
  [[nodiscard]] link_batch operator()(const exec_policy& exec, const Key& key, const Graph& graph,
                                      Links&& links, const neighbor_options& neighbors,
                                      const link_options& options = {}) const {
    using view_type = view_of<Graph>;
    // nvcc 12.8 cannot compile view_type::offset_type here.
    using offset = std::remove_cvref_t<decltype(*graph.view().offsets())>;
    constexpr const char* caller = "thrand::graph::sample_links";
    const detail::trace_range range{"graph::sample_links"};
    const auto given = detail::as_view(links);
    static_assert(decltype(detail::has_integer_ends(given[0]))::value,
                  "thrand::graph::sample_links: a link must be two integers");
    const std::int64_t n = given.size();
    detail::check_links(graph.view(), n, options);
    detail::check_options(graph.view(), neighbors, n);
    detail::in_order order{exec};
    order.reads(key, graph, given, neighbors.times, options.vertex_times);
    const detail::ready_graph ready{exec, detail::searchable(exec, graph.view(), caller),
                                    neighbors.weighted, caller};
    const view_type& g = ready.view();

    const std::int64_t all = n * (options.negatives + std::int64_t{1});
    const auto twice = [](std::int64_t count) { return static_cast<std::size_t>(2 * count); };
    uvector<std::uint64_t> pairs(twice(n), exec);
    uvector<offset> is_reverse(twice(n), exec);
    uvector<std::int64_t> seeds(twice(all), exec);
    uvector<std::int64_t> subgraphs(detail::is_disjoint(neighbors) ? twice(all) : 0, exec);
    scalar<detail::first_fault> found{{}, exec};
    const auto set = [&] {
      return detail::link_set<view_type>{
          g, n, all, pairs.data(), is_reverse.data(), seeds.data(), subgraphs.data(), found.data()};
    };
    detail::for_each_index(
        exec, n, detail::take_link<view_type, decltype(given.begin())>{set(), given.begin()});
    detail::sort_pairs(exec, pairs, is_reverse, g.vertices() * g.vertices());

    uvector<detail::graph_row<offset>> runs(options.hide ? twice(n) : 0, exec);
    detail::for_each_index(exec, std::ssize(runs), detail::find_run<view_type>{set(), runs.data()});
    const detail::hidden_runs<offset> hidden{exec, g, std::move(runs)};
    if (all != n)
      detail::draw_negatives(exec, key, set(), hidden.get(), neighbors.times.data(), options);

    batch b = detail::make_batch(exec, key, g, detail::as_view(std::as_const(seeds)), neighbors,
                                 {hidden.get(), subgraphs.data(), found.data()}, caller);
    const auto numbers = b.seed_numbers.cbegin();
    return {std::move(b), uvector<std::int64_t>(numbers, numbers + all, exec),
            uvector<std::int64_t>(numbers + all, numbers + 2 * all, exec)};
  }
};

/// sample_links(exec, key, graph, links, neighbor_options, link_options) gives a batch around the
/// ends of the links and of their negatives. No edge between the ends of a given link is in it. It
/// waits, and throws for a bad link, for one that can have no negative, and for links whose hiding
/// would tell them from any negatives.
inline constexpr sample_links_function sample_links;

}  // namespace graph::inline THRAND_DETAIL_BACKEND
}  // namespace thrand
