// How the programs that write edge lists divide a row.
#pragma once

#include "graph_reader.hpp"

namespace programs {

// From the option, from a first row "sep=;", which it takes, or from the rows to come. Refuses a
// file that can be divided in two ways.
std::string separator_of(graph_reader& in);

// NetworkX ends a row with the edge's attributes, as in {'weight': 2}. Takes them off the row.
std::string_view take_attributes(std::string_view& row);
std::string weight_among(std::string_view attributes);

}  // namespace programs
