// The graphs of the DIMACS and PACE challenges: a line "p PROBLEM vertices edges", then arcs
// "a u v weight", or undirected edges "e u v" or "u v". Comments start with c, and what is said of
// a vertex with n.
#include "formats.hpp"

namespace programs {
namespace {

bool is_comment(std::string_view row) {
  row = trimmed(row);
  return row == "c" || row.starts_with("c ") || row.starts_with("c\t");
}

bool next_record(graph_reader& in, fields& row) {
  for (std::string_view comment; is_comment(in.peek(0));) in.next_row(comment);
  return in.next_row(row);
}

}  // namespace

bool is_dimacs(graph_reader& in) {
  std::size_t ahead = 0;
  fields row;
  const auto has_record = [&] {
    while (is_comment(in.peek(ahead))) ++ahead;
    return split(in.peek(ahead++), blanks, row) && row.size() >= 2;
  };
  return has_record() && row.size() == 4 && row[0] == "p" && !is_integer(row[1]) &&
         is_count(row[2]) && is_count(row[3]) && has_record() && is_count(row[1]);
}

void read_dimacs(graph_reader& in) {
  fields row;
  next_record(in, row);
  if (in.options.bipartite) in.fail("a DIMACS file has one set of vertices: drop --bipartite");
  const std::int64_t vertices = count_in(row[2]);
  const std::int64_t edges = count_in(row[3]);
  const std::int64_t problem_line = in.number();
  in.check_size(vertices, edges);
  in.graph.names = vertex_names{id_list{1, static_cast<int>(vertices)}};

  while (next_record(in, row)) {
    if (row[0] == "n") continue;
    const bool is_arc = row[0] == "a";
    const std::size_t first = is_arc || row[0] == "e" ? 1 : 0;
    if (row.size() < first + 2 || (first == 0 && row.size() > 3)) {
      in.fail("expected a source and a target");
    }
    if (in.graph.edges.empty()) in.graph.is_symmetric = !is_arc;
    if (in.graph.is_symmetric == is_arc) in.fail("arcs and undirected edges are mixed");
    in.graph.edges.push_back(
        {in.index_in(row[first], vertices), in.index_in(row[first + 1], vertices)});
    if (!in.options.weighted) continue;
    if (row.size() != first + 3) in.fail("expected one weight after the ends, for --weighted");
    in.graph.weights.push_back(in.weight_in(row.back()));
  }
  // Some files count an undirected edge once for each way, and some list it so.
  const std::int64_t found = std::ssize(in.graph.edges);
  if (found != edges && !(in.graph.is_symmetric && (found == 2 * edges || 2 * found == edges))) {
    in.fail(problem_line, "this declares " + std::to_string(edges) + " edges, but the file has " +
                              std::to_string(found));
  }
}

}  // namespace programs
