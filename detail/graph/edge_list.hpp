// Edges on their way to a CSR layout.
#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/algorithms/sort_pairs.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/graph/csr_view.hpp>
#include <thrand/views/filter.hpp>

#include <thrust/iterator/permutation_iterator.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cuda/std/tuple>
#include <utility>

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

// The times and types that a csr is given, by id. Either may be null.
struct given_labels {
  const std::int64_t* times;
  const int* types;

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t time_of(std::int64_t id) const {
    return times != nullptr ? times[id] : 0;
  }
  [[nodiscard]] THRAND_DETAIL_INLINE int type_of(std::int64_t id) const {
    return types != nullptr ? types[id] : 0;
  }
};

// What edges are sorted by, besides their ends.
enum class edge_key : std::uint8_t { id, time, type };

// Some bits of an edge's key, so that the one sort of vertex ids serves for all keys.
template <class Vertex, class Offset>
struct key_piece {
  static constexpr int bits = 22;

  const Offset *order, *ids;
  given_labels labels;
  edge_key which;
  int shift;

  THRAND_DETAIL_INLINE Vertex operator()(std::int64_t i) const {
    const Offset id = ids[order[i]];
    auto key = static_cast<std::uint64_t>(which == edge_key::type ? labels.type_of(id) : id);
    if (which == edge_key::time)
      key = static_cast<std::uint64_t>(labels.time_of(id)) ^ std::uint64_t{1} << 63;
    return static_cast<Vertex>(key >> shift & ((1 << bits) - 1));
  }
};

// Of an edge of a list whose rows are sorted by target, type and time. A reverse has the same type
// and time.
template <class Vertex, class Offset>
struct lacks_reverse {
  edge_arrays<Vertex, Offset> at;
  const Offset* offsets;
  given_labels labels;

  THRAND_DETAIL_INLINE bool operator()(std::int64_t i) const {
    const auto wanted = key_of(i, at.sources[i]);
    const Offset first = offsets[at.targets[i]], size = offsets[at.targets[i] + 1] - first;
    const auto key_at = [&](Offset j) { return key_of(first + j, at.targets[first + j]); };
    const Offset j = partition_point(size, [&](Offset k) { return key_at(k) < wanted; });
    return j == size || key_at(j) != wanted;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto key_of(std::int64_t i, Vertex end) const {
    const Offset id = labels.types != nullptr || labels.times != nullptr ? at.ids[i] : 0;
    return cuda::std::tuple{end, labels.type_of(id), labels.time_of(id)};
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

template <class Offset>
struct invert_order {
  const Offset* order;
  Offset* inverse;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    inverse[order[i]] = static_cast<Offset>(i);
  }
};

template <class Vertex, class Offset>
class edge_list {
 public:
  // Edges with an end out of range are noted, and then the list must not be arranged.
  template <class Edges>
  edge_list(exec_policy exec, std::int64_t vertices, const Edges& edges, given_labels labels,
            first_fault* found)
      : sources{exec},
        targets{exec},
        ids{exec},
        offsets{exec},
        exec_{exec},
        vertices_{vertices},
        labels_{labels} {
    resize(edges.size());
    const take_edge<Vertex, Offset> take{arrays(), static_cast<std::uint64_t>(vertices), found};
    detail::consume(exec, detail::transformed(take, indices{0}, edges.begin()), edges.size(),
                    call_sink<cuda::std::identity>{});
  }

  // Sorts by source, then by target, type, time and present order, and finds the offsets.
  void arrange() {
    uvector<Offset> order = positions();
    if (labels_.times != nullptr) sort_by(edge_key::time, order);
    if (labels_.types != nullptr) sort_by(edge_key::type, order);
    const bool is_moved = labels_.times != nullptr || labels_.types != nullptr;
    sort_by(is_moved ? detail::gathered<Vertex>(exec_, targets.cbegin(), order)
                     : uvector<Vertex>(targets, exec_),
            order);
    follow(order);

    offsets.resize(static_cast<std::size_t>(vertices_ + 1));
    const first_edge_of<Vertex, Offset> first{sources.data(), static_cast<Offset>(size())};
    detail::store(exec_, detail::transformed(first, indices{0}), vertices_ + 1, offsets.begin());
  }

  // For an arranged list, which it stays. Waits.
  void add_missing_reverses() {
    const std::int64_t n = size();
    const lacks_reverse<Vertex, Offset> lacks{arrays(), offsets.data(), labels_};
    const uvector<std::int64_t> chosen =
        to_uvector(exec_, views::filter(view{indices{0}, n}, lacks));
    if (chosen.empty()) return;
    resize(n + std::ssize(chosen));
    detail::for_each_index(exec_, std::ssize(chosen),
                           append_reverse<Vertex, Offset>{arrays(), n, chosen.data()});
    arrange();
  }

  // Sorts the rows of an arranged list by type, and then by time and id if it has times. Returns
  // where each edge went.
  uvector<Offset> arrange_by_labels() {
    uvector<Offset> order = positions();
    if (labels_.times != nullptr) {
      sort_by(edge_key::id, order);
      sort_by(edge_key::time, order);
    }
    if (labels_.types != nullptr) sort_by(edge_key::type, order);
    follow(order);
    uvector<Offset> moved_to(order.size(), exec_);
    detail::for_each_index(exec_, size(), invert_order<Offset>{order.data(), moved_to.data()});
    return moved_to;
  }

  uvector<Vertex> sources, targets;
  uvector<Offset> ids, offsets;

 private:
  [[nodiscard]] std::int64_t size() const { return std::ssize(ids); }
  edge_arrays<Vertex, Offset> arrays() { return {sources.data(), targets.data(), ids.data()}; }

  [[nodiscard]] uvector<Offset> positions() const {
    uvector<Offset> all(ids.size(), exec_);
    copy(exec_, view{indices{0}, size()}, all);
    return all;
  }

  // These two are stable.
  void sort_by(uvector<Vertex> ends, uvector<Offset>& order) const {
    detail::sort_pairs(exec_, ends, order, vertices_ - 1);
  }

  void sort_by(edge_key which, uvector<Offset>& order) {
    using piece = key_piece<Vertex, Offset>;
    const int bits = which == edge_key::time   ? 64
                     : which == edge_key::type ? 16
                                               : static_cast<int>(std::bit_width(ids.size()));
    uvector<Vertex> keys(ids.size(), exec_);
    for (int shift = 0; shift < bits; shift += piece::bits) {
      const piece key_of{order.data(), ids.data(), labels_, which, shift};
      detail::store(exec_, detail::transformed(key_of, indices{0}), size(), keys.begin());
      detail::sort_pairs(exec_, keys, order, (1 << min_of(bits - shift, +piece::bits)) - 1);
    }
  }

  // Puts the edges in the order of their sources, and within that in this one, which it updates.
  void follow(uvector<Offset>& order) {
    sources = detail::gathered<Vertex>(exec_, sources.cbegin(), order);
    detail::sort_pairs(exec_, sources, order, vertices_ - 1);
    targets = detail::gathered<Vertex>(exec_, targets.cbegin(), order);
    // Until the first time, an edge's id is its position.
    ids = offsets.empty() ? std::move(order) : detail::gathered<Offset>(exec_, ids.cbegin(), order);
  }

  void resize(std::int64_t edges) {
    check_graph_size<Vertex, Offset>(vertices_, edges);
    sources.resize(static_cast<std::size_t>(edges));
    targets.resize(sources.size());
    ids.resize(sources.size());
  }

  exec_policy exec_;
  std::int64_t vertices_;
  given_labels labels_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
