// A batch that is ready to run, in the terms that the CPU and the GPU share.
#pragma once

#include <thrand/detail/graph/batch_plan.hpp>
#include <thrand/detail/graph/draw_rules.hpp>

#include <cstdint>
#include <cuda/std/span>
#include <string>

namespace thrand::detail {

THRAND_DETAIL_INLINE std::int64_t size_of(cuda::std::span<std::int64_t> array) {
  return static_cast<std::int64_t>(array.size());
}

// All that the host needs to learn of a batch, so that it waits once.
struct batch_outcome {
  input_status status;
  graph::batch_size size;

  friend bool tells_of(const batch_outcome& self, const std::string& text) {
    return tells_of(self.status, text);
  }
};

// What links and blocks add to a batch's options.
template <class View>
struct batch_extras {
  hidden_edges<typename View::offset_type> hidden{};
  // Of each seed of a disjoint batch. If it is null, a seed's is its position.
  const std::int64_t* subgraphs = nullptr;
  // What earlier work has found.
  const first_fault* faults = nullptr;
};

// The arrays, without what only the host needs of them.
using batch_spans = graph::batch_of<cuda::std::span<std::int64_t>>;

template <class View>
struct batch_job {
  // The graph has sums if the batch is weighted, and otherwise none.
  batch_job(const View& g, const batch_plan& its_plan, const graph::neighbor_options& options,
            const batch_extras<View>& extras, const graph::batch_arrays& to)
      : rules{g,
              extras.hidden,
              options.times.data(),
              its_plan.vertex_bits,
              options.replace,
              options.expand_once,
              options.most_recent,
              is_disjoint(options)},
        plan{its_plan},
        out{to.vertices,       to.sources,      to.targets,      to.edge_ids,
            to.vertex_offsets, to.edge_offsets, to.seed_numbers, to.subgraphs},
        subgraphs{extras.subgraphs},
        faults{extras.faults} {}

  [[nodiscard]] std::int64_t edge_room(std::int64_t seeds) const {
    return std::min({size_of(out.sources), plan.most.edges, most_batch_items - seeds});
  }

  draw_rules<View> rules;
  const batch_plan& plan;
  batch_spans out;
  const std::int64_t* subgraphs;
  const first_fault* faults;
  input_status* status = nullptr;
  // If this is set, it gets the batch's size, and the rest of the arrays need no padding.
  graph::batch_size* size = nullptr;
};

// The name of seed i, or padding.
template <class View, class Seeds>
struct seed_name {
  draw_rules<View> rules;
  Seeds seeds;
  const std::int64_t* subgraphs;
  first_fault* found;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t i) const {
    const auto v = detail::read_at(seeds, i);
    if (rules.g.has_vertex(v)) {
      const std::int64_t subgraph = !rules.disjoint ? 0 : subgraphs != nullptr ? subgraphs[i] : i;
      return rules.name_of(subgraph, static_cast<std::int64_t>(v));
    }
    if (!is_padding(v)) found->note(input_fault::vertex_out_of_range, i);
    return graph::padding;
  }
};

template <class Key>
THRAND_DETAIL_INLINE key key_of_hop(const Key& root, std::int64_t hop) {
  const auto child = derive(read_key(root), purpose::neighbors, static_cast<std::uint64_t>(hop));
  return key{child.seed(), child.subsequence()};
}

// Mixed twice, so that no stride of ids piles up.
THRAND_DETAIL_INLINE std::uint32_t hash_of_name(std::int64_t name) {
  const std::uint64_t x = static_cast<std::uint64_t>(name) * 0x9e3779b97f4a7c15;
  return static_cast<std::uint32_t>((x ^ x >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

// Counts of edges stop here.
inline constexpr std::int64_t too_many_edges = 0xffffffff;

// Whether a batch can go on to have `all` edges, of which the last hop draws `drawn`.
struct edge_limits {
  // The first two are the most that good offsets allow.
  std::int64_t most_drawn, most_edges, room;

  // Notes the cause if it cannot.
  template <class View>
  [[nodiscard]] THRAND_DETAIL_INLINE bool allow(const View& g, std::int64_t all, std::int64_t drawn,
                                                first_fault* found) const {
    if (drawn > most_drawn || all > most_edges) [[unlikely]] {
      find_decrease(g, note_in{found});
      return false;
    }
    if (all > room) found->note(input_fault::no_room_for_edges, all);
    return all <= room;
  }
};

}  // namespace thrand::detail
