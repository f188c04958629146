// A batch on the CPU. Threads share out the draws of a hop, and one then numbers its vertices.
#pragma once

#include <thrand/detail/graph/host/vertex_numbers.hpp>
#include <thrand/detail/graph/select_by_weight.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/sampling/host/many_permutations.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The vertices that draw at a hop.
template <class View>
struct host_frontier {
  draw_rules<View> rules;
  const std::int64_t* names;
  const std::uint32_t* numbers;
  std::int64_t size, seeds;
  std::int64_t* starts;  // of each one's edges, and then their end
  key of_hop;

  [[nodiscard]] bool draws(std::int64_t r) const { return starts[r + 1] != starts[r]; }
  [[nodiscard]] std::int64_t first_edge(std::int64_t r) const { return starts[r]; }
  [[nodiscard]] key hop_key() const { return of_hop; }
  [[nodiscard]] drawer drawer_of(std::int64_t r) const {
    return rules.drawer_of(names[numbers[r]], numbers[r] < seeds);
  }

  // The same, in a loop over r.
  [[nodiscard]] drawer next_drawer(std::int64_t r) const {
    if (r + 16 < size) __builtin_prefetch(rules.g.offsets() + drawer_of(r + 16).vertex);
    return drawer_of(r);
  }
};

template <class View>
class host_batch {
 public:
  host_batch(const exec_policy& exec, const batch_job<View>& job, first_fault& found)
      : exec_{exec}, job_{job}, out_{job.out}, found_{found}, numbers_{exec}, frontier_{exec} {}

  // Takes the names of the seeds, and a key for each hop.
  void run(uvector<std::int64_t>& seeds, const std::vector<key>& keys) {
    const std::int64_t hops = std::ssize(keys);
    out_.vertex_offsets[0] = out_.edge_offsets[0] = 0;
    number(seeds.data(), std::ssize(seeds), 0);
    if (!out_.seed_numbers.empty())
      std::copy_n(seeds.data(), seeds.size(), out_.seed_numbers.data());
    for (std::int64_t hop = 0; hop < hops; ++hop) {
      if (!draw_hop(hop, keys[hop], job_.edge_room(std::ssize(seeds)))) break;
    }
    close();
  }

 private:
  // Loads of memory that are in flight at once, and the edges that a thread takes at a time.
  static constexpr std::int64_t ahead = 24, piece = 16384;

  void number(std::int64_t* names, std::int64_t n, std::int64_t stage) {
    numbers_.number(names, n, job_.plan.most.vertices,
                    stage < std::ssize(job_.plan.hops) ? &frontier_ : nullptr,
                    job_.rules.expand_once);
    out_.vertex_offsets[stage + 1] = std::ssize(numbers_.names());
  }

  // Returns false after a fault.
  bool draw_hop(std::int64_t hop, const key& hop_key, std::int64_t room) {
    const hop_plan& plan = job_.plan.hops[hop];
    const hop_fanouts fanouts{plan.fanouts[0],
                              plan.fanouts.size() > 1 ? plan.fanouts.data() : nullptr};
    const std::int64_t rows = std::ssize(frontier_);
    const scratch<std::int64_t, exec_policy> starts{exec_, rows + 1};
    const host_frontier<View> from{job_.rules, numbers_.names().data(), frontier_.data(),
                                   rows,       out_.vertex_offsets[1],  starts.data(),
                                   hop_key};
    in_pieces(rows, [&](std::int64_t first, std::int64_t last) {
      for (std::int64_t r = first; r < last; ++r)
        from.starts[r + 1] = from.rules.count_edges(from.next_drawer(r), fanouts, &found_);
    });
    const std::int64_t before = from.starts[0] = out_.edge_offsets[hop];
    for (std::int64_t r = 0; r < rows; ++r)
      from.starts[r + 1] = min_of(from.starts[r] + from.starts[r + 1], too_many_edges);
    const std::int64_t all = out_.edge_offsets[hop + 1] = from.starts[rows];
    const edge_limits limits{plan.most_edges, job_.plan.most.edges, room};
    if (!found_.status().ok() || !limits.allow(job_.rules.g, all, all - before, &found_))
      return false;

    detail::select_by_weight(exec_, job_, from, plan, fanouts, rows, all - before, &found_);
    in_pieces(all - before, [&](std::int64_t first, std::int64_t last) {
      const auto row_from = [&](std::int64_t e) {
        return std::lower_bound(from.starts, from.starts + rows, before + e) - from.starts;
      };
      draw_positions(from, fanouts, row_from(first), row_from(last));
      read_edges(from, row_from(first), row_from(last));
    });
    number(out_.targets.data() + before, all - before, hop + 1);
    return true;
  }

  template <class Work>
  void in_pieces(std::int64_t n, const Work& work) {
    if (n <= piece) return work(0, n);
    detail::share_out(exec_, cuda::ceil_div(n, piece),
                      [&](std::int64_t j) { work(j * piece, min_of((j + 1) * piece, n)); });
  }

  // Leaves the edges' positions among the targets.
  void draw_positions(const host_frontier<View>& from, hop_fanouts fanouts, std::int64_t first,
                      std::int64_t last) const {
    const draw_rules<View>& rules = from.rules;
    const auto shuffled = std::make_unique_for_overwrite<many_permutations>();
    for (std::int64_t r = first; r < last; ++r) {
      const drawer who = from.next_drawer(r);
      if (!from.draws(r)) continue;
      std::fill(out_.sources.data() + from.starts[r], out_.sources.data() + from.starts[r + 1],
                from.numbers[r]);
      const auto row = row_of(rules.g, who.vertex);
      std::int64_t* to = out_.targets.data() + from.starts[r];
      for (typename View::offset_type next = 0; next < row.size;) {
        const auto pool = rules.next_pool(who, row, fanouts, next);
        const key k = rules.key_of(from.of_hop, who, pool.type);
        const auto count = static_cast<std::uint32_t>(pool.given());
        if (count != 0 && rules.shuffles(pool) && pool.hidden.count == 0) {
          std::fill_n(to, count, pool.row.first);
          shuffled->add(permutation{k, static_cast<std::uint64_t>(pool.size)}, count, to);
        } else {
          for (std::uint32_t j = 0; j < count; ++j)
            to[j] = pool.row.first + rules.place_of(pool, k, j, to + j);
        }
        to += count;
      }
    }
    shuffled->finish();
  }

  // Replaces them with the names of their targets.
  void read_edges(const host_frontier<View>& from, std::int64_t first, std::int64_t last) const {
    const View g = from.rules.g;
    std::int64_t* const to = out_.targets.data();
    std::int64_t* const to_ids = out_.edge_ids.empty() ? nullptr : out_.edge_ids.data();
    const auto* const ids = to_ids != nullptr ? g.edge_ids() : nullptr;
    const std::int64_t end = from.starts[last];
    for (std::int64_t e = from.starts[first]; e < end; ++e) {
      if (e + ahead < end) {
        __builtin_prefetch(g.targets() + to[e + ahead]);
        if (ids != nullptr) __builtin_prefetch(ids + to[e + ahead]);
      }
      const std::int64_t position = std::exchange(to[e], graph::padding);
      if (to_ids != nullptr) to_ids[e] = ids != nullptr ? ids[position] : position;
      if (const auto target = g.targets()[position]; g.has_vertex(target)) [[likely]] {
        const std::int64_t source = from.rules.disjoint ? from.names[out_.sources[e]] : 0;
        to[e] = from.rules.name_of(from.rules.drawer_of(source, false).subgraph, target);
      } else {
        found_.note(input_fault::edge_out_of_range, position);
      }
    }
  }

  // After a fault the batch is empty.
  void close() {
    const uvector<std::int64_t>& names = numbers_.names();
    if (found_.status().ok() && std::ssize(names) > size_of(out_.vertices))
      found_.note(input_fault::no_room_for_vertices, std::ssize(names));
    if (!found_.status().ok()) {
      for (const auto bounds : {out_.vertex_offsets, out_.edge_offsets})
        std::ranges::fill(bounds, 0);
      std::ranges::fill(out_.seed_numbers, graph::padding);
    }
    const graph::batch_size size{out_.vertex_offsets.back(), out_.edge_offsets.back()};
    const std::int64_t* const name = names.data();
    for (std::int64_t i = 0; i < size.vertices; ++i) {
      const drawer who = job_.rules.drawer_of(name[i], false);
      out_.vertices[i] = who.vertex;
      if (!out_.subgraphs.empty()) out_.subgraphs[i] = who.subgraph;
    }
    deliver(job_.status, found_.status());
    if (job_.size != nullptr) {
      *job_.size = size;
      return;
    }
    const auto pad = [](cuda::std::span<std::int64_t> array, std::int64_t used) {
      if (!array.empty()) std::ranges::fill(array.subspan(used), graph::padding);
    };
    for (const auto array : {out_.vertices, out_.subgraphs}) pad(array, size.vertices);
    for (const auto array : {out_.sources, out_.targets, out_.edge_ids}) pad(array, size.edges);
  }

  exec_policy exec_;
  const batch_job<View>& job_;
  const batch_spans& out_;
  first_fault& found_;
  vertex_numbers<> numbers_;
  uvector<std::uint32_t> frontier_;
};

template <class Key, class Seeds, class View>
void run_batch(const exec_policy& exec, const Key& root, const Seeds& seeds,
               const batch_job<View>& job) {
  first_fault found = job.faults != nullptr ? *job.faults : first_fault{};
  if (!view_facts::can_search(job.rules.g)) check_end_offsets(job.rules.g, note_in{&found});
  const seed_name<View, typename Seeds::iterator> name_of{job.rules, seeds.begin(), job.subgraphs,
                                                          &found};
  uvector<std::int64_t> names(static_cast<std::size_t>(seeds.size()), exec);
  std::generate_n(names.data(), names.size(), [&, i = 0]() mutable { return name_of(i++); });
  std::vector<key> keys;
  while (keys.size() < job.plan.hops.size()) keys.push_back(key_of_hop(root, std::ssize(keys)));
  host_batch<View>{exec, job, found}.run(names, keys);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
