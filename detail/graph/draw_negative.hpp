// The search for one negative of a link.
#pragma once

#include <thrand/detail/graph/link_set.hpp>
#include <thrand/detail/graph/row.hpp>
#include <thrand/detail/sampling/permutation.hpp>

#include <cstdint>

namespace thrand::detail {

// What one end of a negative is drawn from: these ids, or with a list, those elements of it.
struct end_choices {
  graph::vertex_range places;
  const std::int64_t* list;
  graph::vertex_range allowed;
  const std::int64_t* vertex_times;  // or null
  std::int64_t latest;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t count() const {
    return static_cast<std::uint64_t>(places.end - places.first);
  }

  // Padding for an id that is not allowed, or too late.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t at(std::uint64_t j) const {
    const std::int64_t i = places.first + static_cast<std::int64_t>(j);
    const std::int64_t v = list != nullptr ? list[i] : i;
    if (v < allowed.first || v >= allowed.end) return graph::padding;
    return vertex_times == nullptr || vertex_times[v] <= latest ? v : graph::padding;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t draw(std::uint64_t word) const {
    return at(multiply_wide(word, count()).high);
  }
};

template <class View, class Key>
struct draw_negative {
  // The links' own ends may make no negative at all, as in a clique.
  static constexpr std::uint64_t most_tries = 256;

  link_set<View> set;
  Key root;
  int negatives;
  graph::link_end corrupt;
  graph::vertex_range sources, targets;
  const std::int64_t *link_times, *vertex_times;  // the second may be null
  bool is_stripped[2];  // by side: whether a new end should be one of the links'
  int lesser_side;      // of two stripped sides, the first to do without that

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const std::int64_t link = i / negatives;
    set.put(set.links + i, link, graph::padding, graph::padding);
    if (set.ends(0)[link] == graph::padding) return;
    const auto own =
        derive_item(read_key(root), purpose::link_negatives, static_cast<std::uint64_t>(i));
    bool among[2]{is_stripped[0], is_stripped[1]};
    THRAND_DETAIL_NO_UNROLL
    for (;;) {
      const bool is_last = !among[0] && !among[1], has_both = among[0] && among[1];
      const auto k = is_last ? own : derive(own, purpose::link_negatives, 0);
      const end_choices from = choices(0, link, among[0]), to = choices(1, link, among[1]);
      const pair found = vertex_times == nullptr ? shuffle_pairs(k, from, to, is_last)
                                                 : draw_each_end(k, from, to, is_last);
      if (found.source != graph::padding)
        return set.put(set.links + i, link, found.source, found.target);
      if (is_last) return set.found->note(input_fault::no_negative, link);
      among[0] = has_both && lesser_side != 0;
      among[1] = has_both && lesser_side != 1;
    }
  }

 private:
  struct pair {
    std::int64_t source = graph::padding, target = graph::padding;

    [[nodiscard]] THRAND_DETAIL_INLINE bool is_whole() const {
      return source != graph::padding && target != graph::padding;
    }
  };

  [[nodiscard]] THRAND_DETAIL_INLINE end_choices choices(int side, std::int64_t link,
                                                         bool among_links) const {
    if (!is_new(corrupt, side))
      return {{link, link + 1}, set.ends(side), {0, set.g.vertices()}, nullptr, 0};
    const graph::vertex_range range = side == 0 ? sources : targets;
    const std::int64_t latest = vertex_times != nullptr ? link_times[link] : 0;
    if (among_links) return {{0, set.links}, set.ends(side), range, vertex_times, latest};
    return {range, nullptr, range, vertex_times, latest};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_negative(pair p) const {
    return p.is_whole() && p.source != p.target && !set.g.has_edge(p.source, p.target) &&
           !set.has_link(p.source, p.target);
  }

  // Goes through the pairs in shuffled order, and so ends however dense the graph is.
  template <class Item>
  [[nodiscard]] THRAND_DETAIL_INLINE pair shuffle_pairs(const Item& k, const end_choices& from,
                                                        const end_choices& to, bool is_last) const {
    const std::uint64_t cells = from.count() * to.count();
    const std::uint64_t tries = is_last ? cells : min_of(cells, std::uint64_t{most_tries});
    const permutation order{k, cells};
    for (std::uint64_t t = 0; t < tries; ++t) {
      const std::uint64_t cell = order.at(t);
      const pair p{from.at(cell / to.count()), to.at(cell % to.count())};
      if (is_negative(p)) return p;
    }
    return {};
  }

  // At an early time, one vertex in m may exist, and so one pair in m^2. An end that exists is kept
  // until the other does too.
  template <class Item>
  [[nodiscard]] THRAND_DETAIL_INLINE pair draw_each_end(const Item& k, const end_choices& from,
                                                        const end_choices& to, bool is_last) const {
    const std::uint64_t attempts = from.count() + to.count() + most_tries;
    pair p;
    for (std::uint64_t t = 0, tries = 0; t < attempts && tries < most_tries; ++t) {
      const attempt words{k, static_cast<std::uint32_t>(t >> 32), static_cast<std::uint32_t>(t)};
      if (p.source == graph::padding) p.source = from.draw(words.place);
      if (p.target == graph::padding) p.target = to.draw(words.chance);
      if (!p.is_whole()) continue;
      if (is_negative(p)) return p;
      p = {};
      ++tries;
    }
    return is_last ? draw_from_all(k, from, to) : pair{};
  }

  // The j-th negative replaces the one before with chance 1 / j, so all end up with the same.
  template <class Item>
  [[nodiscard]] THRAND_DETAIL_INLINE pair draw_from_all(const Item& k, const end_choices& from,
                                                        const end_choices& to) const {
    pair kept;
    std::uint64_t seen = 0;
    for (std::uint64_t a = 0; a < from.count(); ++a) {
      const std::int64_t source = from.at(a);
      for (std::uint64_t b = 0; source != graph::padding && b < to.count(); ++b) {
        const pair p{source, to.at(b)};
        if (!is_negative(p)) continue;
        const attempt words{k, 2, static_cast<std::uint32_t>(++seen)};
        if (multiply_wide(words.place, seen).high == 0) kept = p;
      }
    }
    return kept;
  }
};

}  // namespace thrand::detail
