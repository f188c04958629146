// The negatives of a batch of links.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/graph/draw_negative.hpp>
#include <thrand/detail/graph/end_losses.hpp>
#include <thrand/memory/scalar.hpp>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace thrand::detail {

[[noreturn]] inline void refuse_links(const std::string& why) {
  throw std::invalid_argument{
      "thrand::graph::sample_links: " + why +
      ". Hiding them takes so many edges there that a model could tell them from any negatives: "
      "shuffle the links. If they are shuffled and pairs repeat, give each pair once, or sample "
      "earlier times without hiding"};
}

inline namespace THRAND_DETAIL_BACKEND {

// A negative that keeps one end of its link cannot have the other too. So a vertex that is the
// other end of many links would be much rarer among the negatives. It waits.
inline void require_varied_ends(const exec_policy& exec, const std::int64_t* ends, std::int64_t n) {
  std::vector<std::int64_t> sorted(static_cast<std::size_t>(n));
  detail::copy_to_host(sorted.data(), ends, sorted.size() * sizeof(std::int64_t), exec.stream());
  std::erase(sorted, graph::padding);
  std::ranges::sort(sorted);
  const auto third = static_cast<std::size_t>(n / 3);
  for (std::size_t i = third; i < sorted.size(); ++i) {
    if (sorted[i] == sorted[i - third])
      refuse_links("over a third of these links share vertex " + std::to_string(sorted[i]));
  }
}

// Uniform negatives come first. Where their ends lose less than the links' do, they are drawn again
// among those. It waits if links are to be hidden.
template <class Key, class View, class Offset>
void draw_negatives(const exec_policy& exec, const Key& key, const link_set<View>& set,
                    hidden_edges<Offset> hidden, const std::int64_t* link_times,
                    const graph::link_options& options) {
  const graph::vertex_range whole{0, set.g.vertices()};
  draw_negative<View, Key> draw{set,
                                key,
                                options.negatives,
                                options.corrupt,
                                options.sources.value_or(whole),
                                options.targets.value_or(whole),
                                link_times,
                                options.vertex_times.data(),
                                {false, false},
                                0};
  const auto draw_and_measure = [&] {
    detail::for_each_index(exec, set.all_links - set.links, draw);
    if (hidden.count == 0) return end_losses{};
    scalar<end_losses> sums{{}, exec};
    detail::for_each_index(
        exec, 4 * set.links,
        add_loss<View>{set, hidden, link_times, options.negatives, options.corrupt, sums.data()});
    return sums.get();
  };
  const std::int64_t ids[2]{draw.sources.end - draw.sources.first,
                            draw.targets.end - draw.targets.first};
  // Drawing again does little harm to a shuffled batch, but refusing it would end the training.
  constexpr double seldom = 4, next_to_never = 18;
  const end_losses uniform = draw_and_measure();
  for (const int side : {0, 1}) {
    const side_losses& losses = uniform.sides[side];
    const bool differ = losses.differ(ids[side], 64);
    if (differ && !is_new(options.corrupt, 1 - side))
      require_varied_ends(exec, set.ends(side), set.links);
    draw.is_stripped[side] = differ || losses.surprise(ids[side], set.links) > seldom;
  }
  if (!draw.is_stripped[0] && !draw.is_stripped[1]) return;
  draw.lesser_side = uniform.sides[0].of_links.losses < uniform.sides[1].of_links.losses ? 0 : 1;
  const end_losses matched = draw_and_measure();
  for (const int side : {0, 1}) {
    const side_losses& losses = matched.sides[side];
    const double surprise = draw.is_stripped[side] ? losses.surprise(ids[side], set.links) : 0;
    if (losses.differ(ids[side], 8) || surprise > next_to_never)
      refuse_links("these links share a few vertices");
  }
}

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
