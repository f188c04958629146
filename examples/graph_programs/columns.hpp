// Which columns of an edge list are which, by their titles.
#pragma once

#include "text.hpp"

#include <initializer_list>

namespace programs {

// Whatever its case and punctuation, with or without "id", and without a note such as Neo4j's in
// ":START_ID(Person)" or "weight:float".
inline std::string plain_title(const std::string& text) {
  std::string title = lower_case(text.substr(0, std::min(text.find('('), text.find(':', 1))));
  std::erase_if(title,
                [](char c) { return std::string_view{" _-.:#"}.find(c) != std::string::npos; });
  for (const std::string_view ending : {"id", "node"}) {
    if (title != ending && title.ends_with(ending)) title.resize(title.size() - ending.size());
  }
  return title;
}

struct columns {
  static constexpr std::size_t absent = std::string::npos;

  // Those of a file without titles.
  columns() = default;

  explicit columns(fields header) {
    for (std::string& title : header) title = plain_title(title);
    const auto find = [&](std::initializer_list<std::string_view> titles) {
      const auto at =
          std::find_first_of(header.begin(), header.end(), titles.begin(), titles.end());
      return at == header.end() ? absent : static_cast<std::size_t>(at - header.begin());
    };
    weight = find({"weight", "weights", "w"});
    kind = find({"type"});
    // Two titles of one style go before a mixed pair, as in "source,from,to".
    const std::pair<std::size_t, std::size_t> pairs[] = {
        {find({"source", "src", "origin"}), find({"target", "tgt", "dst", "dest", "destination"})},
        {find({"from"}), find({"to"})},
        {find({"node1", "id1", "vertex1"}), find({"node2", "id2", "vertex2"})},
        {find({"start"}), find({"end"})}};
    bool fits_first_two = true;
    for (const auto& [from, to] : pairs) {
      if (from != absent && to != absent && !are_titled) {
        source = from;
        target = to;
        are_titled = true;
      }
      fits_first_two &= (from == absent || from == 0) && (to == absent || to == 1);
    }
    const std::size_t other = find({"", "id", "unnamed", "index", "weight", "type", "label"});
    are_doubtful = !are_titled && (!fits_first_two || (header.size() > 2 && other < 2));
    if (weight == absent && header.size() == 3 && source + target == 1) weight = 2;
  }

  // Gephi's column `kind` says whether an edge is directed.
  std::size_t source = 0, target = 1, weight = 2, kind = absent;
  // Of the ends. Without titles they are the first two columns, unless other titles speak against
  // it.
  bool are_titled = false, are_doubtful = false;
};

}  // namespace programs
