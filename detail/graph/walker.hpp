// One walk, on one thread.
#pragma once

#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/detail/graph/node2vec.hpp>
#include <thrand/detail/graph/path_writer.hpp>
#include <thrand/detail/keys/any_key.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>

namespace thrand::detail {

// Start i as a key to sort by: its vertex plus one, and zero for padding.
template <class View, class Starts>
struct take_start {
  View g;
  Starts starts;
  std::make_unsigned_t<typename View::vertex_type>* keys;
  std::int64_t* order;
  first_fault* found;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const auto v = detail::read_at(starts, i);
    const bool is_vertex = g.has_vertex(v);
    if (!is_vertex && !is_padding(v)) found->note(input_fault::vertex_out_of_range, i);
    keys[i] = is_vertex ? static_cast<std::remove_pointer_t<decltype(keys)>>(v) + 1 : 0;
    order[i] = i;
    if (i == 0) check_end_offsets(g, note_in{found});
  }
};

// A plain walk checks what it reads. node2vec has a graph whose order is known, and so is good.
template <bool Node2vec, class Key, class View, class T>
struct walker {
  using vertex = typename View::vertex_type;
  using offset = typename View::offset_type;

  // Walks wait on memory, so more of them at once outweigh a few spilled registers.
  static constexpr int resident_blocks = 4;

  // Attempts with these numbers decide on a restart, and on the excess of a return.
  static constexpr std::uint32_t restart_attempt = 0xffffffff, return_attempt = 0x80000000;

  // What an attempt gives in place of a vertex.
  static constexpr vertex rejected = -1, faulty = -2;

  Key root;
  View g;
  // The starts in rising order, as take_start gives them, and where each stood.
  const std::make_unsigned_t<vertex>* keys;
  const std::int64_t* order;
  std::uint64_t first_walk;
  std::uint32_t steps;
  std::uint64_t restart;
  node2vec_bias bias;
  T* out;
  const input_status* status;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (!status->ok()) return;
    path_writer<T> path{out + order[i] * (std::int64_t{steps} + 1), steps};
    const auto start = static_cast<vertex>(keys[i] - 1);
    path.put(0, start);
    std::uint32_t step = 0;
    if (start != graph::padding) step = walk(key_of(i, start), start, path);
    while (step < steps) path.put(++step, graph::padding);
  }

  // A walk is named by its start, and by how many before it have the same. All walks have one seed,
  // so that threads need no registers for round keys.
  [[nodiscard]] THRAND_DETAIL_INLINE key key_of(std::int64_t i, vertex start) const {
    std::int64_t first = i;
    if (i != 0 && keys[i - 1] == keys[i]) {
      first = partition_point(i, [&](std::int64_t j) { return keys[j] < keys[i]; });
    }
    const auto k = read_key(root);
    const auto name = derive(derive_item(k, purpose::walk, static_cast<std::uint64_t>(start)),
                             purpose::walk, first_walk + static_cast<std::uint64_t>(i - first));
    return key{k.seed() ^ static_cast<std::uint64_t>(purpose::walk), name.seed()};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool restarts_at(const key& k, std::uint32_t step) const {
    return restart != 0 && attempt{k, step, restart_attempt}.chance < restart;
  }

  // Returns the steps taken. One loop runs over steps and attempts alike, so that the threads of a
  // warp do not wait for the unluckiest at every step.
  THRAND_DETAIL_INLINE std::uint32_t walk(const key& k, vertex start, path_writer<T>& path) const {
    node2vec_step<vertex, offset> at{
        g.targets(), view_sums::of(g).mass, row_at(start), {}, graph::padding};
    vertex current = start;
    std::uint32_t step = 0;
    for (std::uint32_t number = 0; step < steps && at.here.total(at.mass) != 0;) {
      const bool restarts = number == 0 && restarts_at(k, step);
      const vertex next = restarts ? start : try_step(at, k, step, number++);
      if (next == rejected) continue;
      if (!Node2vec && next == faulty) [[unlikely]]
        return step;
      path.put(++step, next);
      at.previous = restarts ? graph::padding : current;
      at.behind = at.here;
      at.here = row_at(next);
      current = next;
      number = 0;
    }
    // A bad row looks like a sink. Telling them apart here keeps the report out of the loop.
    if (!Node2vec && step < steps) checked_row(g, current, report_graph_fault{});
    return step;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE vertex try_step(const node2vec_step<vertex, offset>& at,
                                                     const key& k, std::uint32_t step,
                                                     std::uint32_t number) const {
    const attempt words{k, step, number};
    const bool is_biased = Node2vec && at.previous != graph::padding;
    if (is_biased) {
      if (number == at.most_attempts()) return at.weigh(at, bias.p, bias.q, words);
      if (bias.splits_return &&
          at.returns(bias, attempt{k, step, return_attempt + number}.chance)) {
        return at.previous;
      }
    }
    const offset place = at.here.draw(at.mass, words.place);
    if (place == at.here.no_edge) return rejected;
    const vertex x = at.targets[at.here.first + place];
    if (!Node2vec && !g.has_vertex(x)) [[unlikely]] {
      report_graph_fault{}(input_fault::edge_out_of_range, at.here.first + place);
      return faulty;
    }
    return !is_biased || at.accepts(bias, x, words.chance) ? x : rejected;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE graph_row<offset> row_at(vertex v) const {
    if constexpr (Node2vec) {
      return row_of(g, v);
    } else {
      return checked_row(g, v, [](input_fault /*fault*/, std::int64_t /*index*/) {});
    }
  }
};

// The CPU has a quicker way for plain walks.
template <class Policy, class Walker>
void run_walks(Policy& policy, std::int64_t n, const Walker& how) {
  detail::for_each_index(policy, n, how);
}

}  // namespace thrand::detail
