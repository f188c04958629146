// How the programs that write edge lists divide a line.
#pragma once

#include "text.hpp"

#include <utility>

namespace programs {

// NetworkX ends a line with the edge's attributes, as in {'weight': 2}. Takes them off the line.
inline std::string_view take_attributes(std::string_view& line) {
  if (!line.ends_with('}')) return {};
  const std::size_t at =
      line.ends_with("{}") ? std::min(line.find("{'"), line.size() - 2) : line.find("{'");
  if (at == std::string::npos || at == 0) return {};
  return std::exchange(line, line.substr(0, at - 1)).substr(at);
}

inline std::string weight_among(std::string_view attributes) {
  constexpr std::string_view name = "'weight': ";
  const std::size_t at = attributes.find(name);
  if (at == std::string::npos) return {};
  attributes.remove_prefix(at + name.size());
  return std::string{attributes.substr(0, attributes.find_first_of(",}"))};
}

inline char separator_of(std::string_view line) {
  take_attributes(line);
  fields row;
  const auto divides = [&](char c) { return split(trimmed(line), c, row) && row.size() >= 2; };
  for (const char c : {' ', '\t', ';', ',', '|'}) {
    if (divides(c) && is_integer(row[0]) && is_integer(row[1])) return c;
  }
  for (const char c : {'\t', ';', ','}) {
    if (divides(c)) return c;
  }
  // Bars are also common within names, as those of proteins.
  if (divides(' ') && row[0].find('|') != std::string::npos &&
      row[1].find('|') != std::string::npos)
    return ' ';
  return divides('|') ? '|' : ' ';
}

}  // namespace programs
