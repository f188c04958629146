// The coordinate form of Boisvert, Pozo and Remington, "The Matrix Market exchange formats" (1996).
#include "formats.hpp"

namespace programs {
namespace {

// Returns the number of fields in an entry.
std::size_t read_banner(graph_reader& in) {
  const fields banner = in.banner();
  if (banner.size() != 5 || banner[1] != "matrix" || banner[2] != "coordinate") {
    in.fail(1, "a graph needs '%%MatrixMarket matrix coordinate', then a type and a symmetry");
  }
  const std::string& type = banner[3];
  const std::string& symmetry = banner[4];
  const bool is_real =
      type == "real" || type == "double" || type == "integer" || type == "unsigned-integer";
  if (!is_real && type != "pattern" && type != "complex") in.fail(1, "unknown type " + shown(type));
  const bool is_skew = symmetry == "skew-symmetric";
  in.graph.is_symmetric = is_skew || symmetry == "symmetric" || symmetry == "hermitian";
  if (!in.graph.is_symmetric && symmetry != "general")
    in.fail(1, "unknown symmetry " + shown(symmetry));
  if (in.options.weighted && !is_real)
    in.fail(1, "a " + type + " matrix has no weights for --weighted");
  if (in.options.weighted && is_skew) in.fail(1, "a skew-symmetric matrix has negative weights");
  return is_real ? 3 : type == "pattern" ? 2 : 4;
}

}  // namespace

void read_matrix_market(graph_reader& in) {
  const std::size_t width = read_banner(in);
  fields row;
  in.next_row(row);
  if (row.size() != 3 || !std::all_of(row.begin(), row.end(), is_count)) {
    in.fail("expected the numbers of rows, columns and entries");
  }
  const std::int64_t rows = count_in(row[0]);
  const std::int64_t columns = count_in(row[1]);
  const std::int64_t entries = count_in(row[2]);
  const bool is_bipartite = rows != columns || in.options.bipartite;
  in.check_size(is_bipartite ? rows + columns : rows, entries);
  if (is_bipartite && in.graph.is_symmetric) {
    in.fail(rows != columns ? "the matrix is declared symmetric, but is not square"
                            : "a symmetric matrix has one set of vertices: drop --bipartite");
  }
  const int first_column = is_bipartite ? static_cast<int>(rows) : 0;
  in.graph.names =
      vertex_names{{1, static_cast<int>(rows)}, {1, is_bipartite ? static_cast<int>(columns) : 0}};
  const std::string declared = " the " + std::to_string(entries) + " entries that line " +
                               std::to_string(in.number()) + " declares";

  while (in.next_row(row)) {
    if (std::ssize(in.graph.edges) == entries) in.fail("there are more than" + declared);
    if (row.size() != width) {
      in.fail("expected " + std::to_string(width) + " fields, but found " +
              std::to_string(row.size()));
    }
    in.graph.edges.push_back(
        {in.index_in(row[0], rows), first_column + in.index_in(row[1], columns)});
    if (in.options.weighted) {
      in.graph.weights.push_back(in.weight_in(row[2]));
    } else if (width > 2 && !number_in<long double>(row[2])) {
      in.fail("the value " + shown(row[2]) + " is not a number");
    }
  }
  if (std::ssize(in.graph.edges) != entries) {
    in.fail("the file ends after " + std::to_string(in.graph.edges.size()) + " of" + declared);
  }
}

}  // namespace programs
