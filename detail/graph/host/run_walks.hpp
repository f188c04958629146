// Walks on the CPU. A step is two loads that miss the cache, so a thread takes many walks at once,
// and asks for each load long before it needs it.
#pragma once

#include <thrand/detail/graph/walker.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <algorithm>
#include <cstdint>

namespace thrand::detail {

template <class Key, class View, class T>
class walk_group {
 public:
  static constexpr int most = 32;

  walk_group(const walker<false, Key, View, T>& how, std::int64_t first, std::int64_t last)
      : how_{how} {
    for (std::int64_t i = first; i < last; ++i) {
      T* const path = how.out + how.order[i] * (std::int64_t{how.steps} + 1);
      const auto start = static_cast<vertex>(how.keys[i] - 1);
      path[0] = start;
      if (start != graph::padding) walks_[count_++] = {how.key_of(i, start), path, start, start, 0};
      if (start == graph::padding) std::fill_n(path + 1, how.steps, graph::padding);
    }
  }

  void run() {
    for (std::uint32_t step = 0; step < how_.steps && count_ != 0; ++step) {
      for (int i = 0; i < count_;) {
        if (choose(walks_[i], step)) {
          ++i;
        } else {
          std::fill_n(walks_[i].path + step + 1, how_.steps - step, graph::padding);
          walks_[i] = walks_[--count_];
        }
      }
      for (int i = 0; i < count_; ++i) follow(walks_[i], step);
    }
  }

 private:
  using vertex = typename View::vertex_type;
  using offset = typename View::offset_type;

  static constexpr offset restarts = -1;

  struct walk {
    key k;
    T* path;
    vertex start, current;
    offset position;
  };

  // Returns false at a sink.
  bool choose(walk& w, std::uint32_t step) const {
    const std::uint64_t* const mass = view_sums::of(how_.g).mass;
    const auto row = checked_row(how_.g, w.current, report_graph_fault{});
    if (row.total(mass) == 0) return false;
    w.position = restarts;
    if (how_.restarts_at(w.k, step)) return true;
    offset place = row.no_edge;
    for (std::uint32_t number = 0; place == row.no_edge; ++number)
      place = row.draw(mass, attempt{w.k, step, number}.place);
    w.position = row.first + place;
    __builtin_prefetch(how_.g.targets() + w.position);
    return true;
  }

  void follow(walk& w, std::uint32_t step) const {
    w.current = w.position == restarts ? w.start : how_.g.targets()[w.position];
    // On the CPU this throws.
    if (!how_.g.has_vertex(w.current)) [[unlikely]]
      report_graph_fault{}(input_fault::edge_out_of_range, w.position);
    __builtin_prefetch(how_.g.offsets() + w.current);
    w.path[std::int64_t{step} + 1] = w.current;
  }

  const walker<false, Key, View, T> how_;
  walk walks_[most];
  int count_ = 0;
};

template <cpu_policy Policy, class Key, class View, class T>
void run_walks(Policy& policy, std::int64_t n, const walker<false, Key, View, T>& how) {
  if (!how.status->ok()) return;
  using group = walk_group<Key, View, T>;
  chunks{cuda::ceil_div(n, group::most)}.for_each(
      policy, [&](std::int64_t /*chunk*/, std::int64_t first, std::int64_t last) {
        for (std::int64_t i = first * group::most; i < last * group::most; i += group::most)
          group{how, i, min_of(i + group::most, n)}.run();
      });
}

}  // namespace thrand::detail
