// The readers of the formats. Each is given a file that has a row, and fills in `in.graph`.
#pragma once

#include "graph_reader.hpp"

namespace programs {

void read_edge_list(graph_reader& in);
void read_matrix_market(graph_reader& in);
void read_dimacs(graph_reader& in);

// Takes no row from the file.
bool is_dimacs(graph_reader& in);

}  // namespace programs
