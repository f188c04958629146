// Runs a batch, into a caller's arrays or into new ones.
#pragma once

#include <thrand/detail/graph/batch_job.hpp>
#include <thrand/memory/scalar.hpp>

#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/graph/host/run_batch.hpp>
#elif defined(__CUDACC__)
#include <thrand/detail/graph/cuda/run_batch.hpp>
#endif

#include <cstddef>
#include <cstdint>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Seeds>
void check_seeds(const Seeds& seeds) {
  static_assert(integer<typename Seeds::value_type>, "thrand::graph: seeds must be integers");
  require(seeds.size() <= most_batch_items, "thrand::graph: a batch has fewer than 2^31 seeds");
}

// The edges to make room for at first. A fanout that leaves the size to the degrees gets a guess,
// and the hops after it get nothing, since a first try tells more about them than any bound.
inline std::int64_t first_room(const batch_plan& plan, std::int64_t seeds, bool replace) {
  constexpr int guess = 32, most_likely_fanout = 1024;
  const auto is_open = [&](int k) {
    return k == graph::all_neighbors || (k > most_likely_fanout && !replace);
  };
  std::int64_t room = 0, rows = seeds;
  for (const hop_plan& hop : plan.hops) {
    if (std::ranges::any_of(hop.fanouts, is_open)) {
      room += most_picks(rows, guess, hop.most_edges);
      break;
    }
    room += rows = hop.most_edges;
  }
  return min_of(room, std::clamp(1024 * seeds, std::int64_t{1} << 20,
                                 max_of(std::int64_t{1} << 23, 16 * seeds)));
}

// A graph with the sums that a batch needs, for a call that waits anyway.
template <class View>
class ready_graph {
 public:
  ready_graph(const exec_policy& exec, const View& given, bool weighted, const char* caller)
      : sums_{exec}, g_{weighted ? given : view_sums::with(given, {})} {
    if (!weighted || view_sums::of(g_).mass != nullptr) return;
    scalar<first_fault> found{{}, exec};
    g_ = sums_.prepare(exec, g_, true, found.data());
    found.get().status().throw_if_faulty(caller);
  }

  [[nodiscard]] const View& view() const { return g_; }

 private:
  cumulative_weights<View> sums_;
  View g_;
};

// The bound may be far too high, so this starts with less room and grows it. The graph is that of
// a ready_graph.
template <class Key, class View, class Seeds>
graph::batch make_batch(const exec_policy& exec, const Key& key, const View& g, const Seeds& seeds,
                        const graph::neighbor_options& options, const batch_extras<View>& extras,
                        const char* caller) {
  const std::int64_t n = seeds.size();
  const batch_plan plan{g, n, options};
  const std::int64_t hops = std::ssize(plan.hops);
  const std::int64_t limit = min_of(plan.most.edges, most_batch_items - n);
  const auto array = [&](std::int64_t size) {
    return uvector<std::int64_t>(static_cast<std::size_t>(size), exec);
  };
  scalar<batch_outcome> place{exec};
  for (std::int64_t wanted = first_room(plan, n, options.replace);;) {
    const std::int64_t room = min_of(wanted, limit);
    const std::int64_t vertices = min_of(plan.most.vertices, n + room);
    graph::batch b{
        array(vertices), array(room),     array(room), array(room),
        array(hops + 2), array(hops + 1), array(n),    array(is_disjoint(options) ? vertices : 0)};
    batch_job job{g,
                  plan,
                  options,
                  extras,
                  {b.vertices, b.sources, b.targets, b.edge_ids, b.vertex_offsets, b.edge_offsets,
                   b.seed_numbers, b.subgraphs}};
    job.status = &place.data()->status;
    job.size = &place.data()->size;
    run_batch(exec, key, seeds, job);
    const auto [status, size] = place.get();
    if (status.fault == input_fault::no_room_for_edges && status.index <= limit) {
      wanted = 2 * status.index;
      continue;
    }
    status.throw_if_faulty(caller);
    const auto cut = [](uvector<std::int64_t>& v, std::int64_t length) {
      v.resize(min_of(v.size(), static_cast<std::size_t>(length)));
      if (v.size() < v.capacity() / 2) v.shrink_to_fit();
    };
    for (auto* const v : {&b.vertices, &b.subgraphs}) cut(*v, size.vertices);
    for (auto* const v : {&b.sources, &b.targets, &b.edge_ids}) cut(*v, size.edges);
    return b;
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
