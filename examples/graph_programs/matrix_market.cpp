// The coordinate form of Boisvert, Pozo and Remington, "The Matrix Market exchange formats" (1996).
#include "formats.hpp"

#include <limits>

namespace programs {
namespace {

// Returns the number of fields in an entry.
std::size_t read_banner(graph_reader& in) {
  const fields& banner = in.banner;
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

// Returns the number of entries.
std::int64_t read_size(graph_reader& in, const fields& row) {
  if (row.size() != 3 || !std::all_of(row.begin(), row.end(),
                                      [](const auto& x) { return is_integer(x) && x[0] != '-'; })) {
    in.fail("expected the numbers of rows, columns and entries");
  }
  const auto size = [&](int i) {
    return number_in<std::int64_t>(row[i]).value_or(std::numeric_limits<std::int64_t>::max());
  };
  const std::int64_t vertices = std::max(size(0), size(1));
  const std::int64_t entries = size(2);
  if (vertices > std::numeric_limits<int>::max() || entries > std::int64_t{1} << 36) {
    in.fail("the declared size is past the limit of 2^31 - 1 vertices and 2^36 entries");
  }
  // Or a few bytes could ask for gigabytes.
  if (vertices > (1 << 24) + 2 * entries) {
    in.fail("the declared size is past the limit of 2^24 vertices more than twice the entries");
  }
  if (size(0) != size(1))
    in.fail("the matrix is not square, so rows and columns are not the same vertices");
  in.graph.names = {1, static_cast<int>(vertices)};
  return entries;
}

}  // namespace

void read_matrix_market(graph_reader& in, std::string_view line) {
  const std::size_t width = read_banner(in);
  fields row;
  in.split_row(line, ' ', row);
  const std::int64_t entries = read_size(in, row);
  const std::string declared = " the " + std::to_string(entries) + " entries that line " +
                               std::to_string(in.number()) + " declares";

  const auto vertex_in = [&](const std::string& text) {
    const int index = number_in<int>(text).value_or(0);
    if (index < 1 || index > in.graph.names.size()) {
      in.fail(shown(text) + " is not an index from 1 to " + std::to_string(in.graph.names.size()));
    }
    return index - 1;
  };
  while (in.next_row(line)) {
    if (std::ssize(in.graph.edges) == entries) in.fail("there are more than" + declared);
    in.split_row(line, ' ', row);
    if (row.size() != width) {
      in.fail("expected " + std::to_string(width) + " fields, but found " +
              std::to_string(row.size()));
    }
    in.graph.edges.push_back({vertex_in(row[0]), vertex_in(row[1])});
    if (in.options.weighted) {
      in.graph.weights.push_back(in.weight_in(row[2], in.number()));
    } else if (width > 2 && !number_in<long double>(row[2])) {
      in.fail("the value " + shown(row[2]) + " is not a number");
    }
  }
  if (std::ssize(in.graph.edges) != entries) {
    in.fail("the file ends after " + std::to_string(in.graph.edges.size()) + " of" + declared);
  }
}

}  // namespace programs
