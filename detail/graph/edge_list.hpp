// Edges on their way to a CSR layout.
#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/algorithms/sort_pairs.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/graph/csr_view.hpp>
#include <thrand/views/filter.hpp>

#include <thrust/iterator/permutation_iterator.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// from[i] for each i of `order`.
template <class T, class It, class Index>
uvector<T> gathered(const exec_policy& exec, It from, const uvector<Index>& order) {
  uvector<T> result(order.size(), exec);
  copy(exec, view{thrust::make_permutation_iterator(from, order.begin()), std::ssize(order)},
       result);
  return result;
}

template <class Vertex, class Offset>
struct edge_arrays {
  Vertex *sources, *targets;
  Offset* ids;

  THRAND_DETAIL_INLINE void put(std::int64_t i, Vertex source, Vertex target, Offset id) const {
    sources[i] = source;
    targets[i] = target;
    ids[i] = id;
  }
};

template <class Edge>
auto has_integer_ends(const Edge& e) {
  [[maybe_unused]] const auto& [source, target] = e;
  return std::bool_constant<integer<std::remove_cvref_t<decltype(source)>> &&
                            integer<std::remove_cvref_t<decltype(target)>>>{};
}

template <class Vertex, class Offset>
struct take_edge {
  edge_arrays<Vertex, Offset> to;
  std::uint64_t vertices;
  first_fault* found;

  template <class Edge>
  THRAND_DETAIL_INLINE int operator()(std::int64_t i, const Edge& e) const {
    const auto& [source, target] = e;
    if (max_of(static_cast<std::uint64_t>(source), static_cast<std::uint64_t>(target)) >=
        vertices) {
      found->note(input_fault::edge_out_of_range, i);
    }
    to.put(i, static_cast<Vertex>(source), static_cast<Vertex>(target), static_cast<Offset>(i));
    return 0;
  }
};

template <class Vertex, class Offset>
struct first_edge_of {
  const Vertex* sources;
  Offset edges;

  THRAND_DETAIL_INLINE Offset operator()(std::int64_t v) const {
    return partition_point(edges, [&](Offset i) { return sources[i] < v; });
  }
};

// Of an edge of an arranged list, whose rows are sorted.
template <class Vertex, class Offset>
struct lacks_reverse {
  graph::csr_view<Vertex, Offset> g;
  const Vertex* sources;

  THRAND_DETAIL_INLINE bool operator()(std::int64_t i) const {
    return !row_of(g, g.targets()[i]).has(g.targets(), sources[i]);
  }
};

template <class Vertex, class Offset>
struct append_reverse {
  edge_arrays<Vertex, Offset> at;
  std::int64_t edges;
  const std::int64_t* chosen;

  THRAND_DETAIL_INLINE void operator()(std::int64_t j) const {
    const std::int64_t i = chosen[j];
    at.put(edges + j, at.targets[i], at.sources[i], at.ids[i]);
  }
};

template <class Vertex, class Offset>
class edge_list {
  using layout = graph::csr_view<Vertex, Offset>;

 public:
  // Edges with an end out of range are noted, and then the list must not be arranged.
  template <class Edges>
  edge_list(exec_policy exec, std::int64_t vertices, const Edges& edges, first_fault* found)
      : sources{exec}, targets{exec}, ids{exec}, offsets{exec}, exec_{exec}, vertices_{vertices} {
    resize(edges.size());
    const take_edge<Vertex, Offset> take{arrays(), static_cast<std::uint64_t>(vertices), found};
    detail::consume(exec, detail::transformed(take, indices{0}, edges.begin()), edges.size(),
                    call_sink<cuda::std::identity>{});
  }

  // Sorts by source, then target, then present order, and finds the offsets.
  void arrange() {
    uvector<Offset> order(ids.size(), exec_);
    copy(exec_, view{indices{0}, size()}, order);
    uvector<Vertex> keys(targets, exec_);
    detail::sort_pairs(exec_, keys, order, vertices_ - 1);
    sources = detail::gathered<Vertex>(exec_, sources.cbegin(), order);
    detail::sort_pairs(exec_, sources, order, vertices_ - 1);
    targets = detail::gathered<Vertex>(exec_, targets.cbegin(), order);
    ids = detail::gathered<Offset>(exec_, ids.cbegin(), order);

    offsets.resize(static_cast<std::size_t>(vertices_ + 1));
    const first_edge_of<Vertex, Offset> first{sources.data(), static_cast<Offset>(size())};
    detail::store(exec_, detail::transformed(first, indices{0}), vertices_ + 1, offsets.begin());
  }

  // For an arranged list, which it stays. Waits.
  void add_missing_reverses() {
    const std::int64_t n = size();
    const lacks_reverse<Vertex, Offset> lacks{layout{vertices_, n, offsets.data(), targets.data()},
                                              sources.data()};
    const uvector<std::int64_t> chosen =
        to_uvector(exec_, views::filter(view{indices{0}, n}, lacks));
    if (chosen.empty()) return;
    resize(n + std::ssize(chosen));
    detail::for_each_index(exec_, std::ssize(chosen),
                           append_reverse<Vertex, Offset>{arrays(), n, chosen.data()});
    arrange();
  }

  uvector<Vertex> sources, targets;
  uvector<Offset> ids, offsets;

 private:
  [[nodiscard]] std::int64_t size() const { return std::ssize(ids); }
  edge_arrays<Vertex, Offset> arrays() { return {sources.data(), targets.data(), ids.data()}; }

  void resize(std::int64_t edges) {
    check_graph_size<Vertex, Offset>(vertices_, edges);
    sources.resize(static_cast<std::size_t>(edges));
    targets.resize(sources.size());
    ids.resize(sources.size());
  }

  exec_policy exec_;
  std::int64_t vertices_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
