// Which columns of an edge list are which.
#pragma once

#include "graph_reader.hpp"

namespace programs {

struct columns {
  static constexpr std::size_t absent = std::string::npos;

  // Gephi's column `kind` says whether an edge is directed.
  std::size_t source = 0, target = 1, weight = 2, kind = absent;
  std::size_t time = absent, type = absent;
  std::size_t width = 0;
  // Titles or the user said where the ends are. Otherwise they come first, after any index.
  bool are_declared = false;
  bool has_header = false;
  // Nothing shows that the first row is a header, except that it is words over numbers.
  bool header_is_inferred = false;
};

// From the options, the first two rows and the comment above them, of which the first row is the
// last one taken. `has_row_names` says that R or pandas left the index's title out of that row.
// A file of one row has a second of one empty field. Refuses titles that do not say where the ends
// are.
columns columns_of(const graph_reader& in, std::string_view separator, const fields& first,
                   const fields& second, bool has_row_names);

}  // namespace programs
