#include "formats.hpp"
#include "id_table.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

namespace programs {
namespace {

constexpr std::string_view left_mark = "left:";
constexpr std::string_view right_mark = "right:";

}  // namespace

id_list::id_list(std::vector<std::string> texts)
    : texts_{std::move(texts)}, count_{static_cast<int>(texts_.size())} {
  for (const std::string& text : texts_) has_spaces_ |= text.find(' ') != std::string::npos;
}

std::string id_list::operator[](std::int64_t v) const {
  return texts_.empty() ? std::to_string(first_ + v) : texts_[v];
}

std::optional<int> id_list::find(const std::string& id) const {
  for (const std::string& text : {id, as_integer(id).value_or(id)}) {
    const std::int64_t v =
        texts_.empty()
            ? std::int64_t{number_in<int>(text).value_or(-1)} - first_
            : std::lower_bound(texts_.begin(), texts_.end(), text, precedes) - texts_.begin();
    if (v >= 0 && v < count_ && (*this)[v] == text) return static_cast<int>(v);
  }
  return std::nullopt;
}

std::string vertex_names::operator[](std::int64_t v) const {
  if (!is_bipartite()) return left_[v];
  return v < left_.size() ? std::string{left_mark} + left_[v]
                          : std::string{right_mark} + right_[v - left_.size()];
}

std::optional<int> vertex_names::find(const std::string& name) const {
  if (!is_bipartite()) return left_.find(name);
  if (name.starts_with(left_mark)) return left_.find(name.substr(left_mark.size()));
  if (!name.starts_with(right_mark)) return std::nullopt;
  const auto v = right_.find(name.substr(right_mark.size()));
  return v ? std::optional{left_.size() + *v} : std::nullopt;
}

graph_file read_graph(const std::string& path, const read_options& options) {
  graph_reader in{path, options};
  if (!in.peek(0).empty()) {
    const fields banner = in.banner();
    const bool is_matrix = !banner.empty() && banner[0] == "matrixmarket";
    if (is_matrix || is_dimacs(in)) {
      if (!options.columns.empty()) in.fail(1, "this format has fixed columns: drop --columns");
      if (!options.time_column.empty() || !options.type_column.empty())
        in.fail(1, "this format has no times or types: --time and --type are for an edge list");
      (is_matrix ? read_matrix_market : read_dimacs)(in);
    } else if (path.ends_with(".mtx") || path.ends_with(".mtx.gz")) {
      in.fail(
          1, "a Matrix Market file starts with %%MatrixMarket; if this is an edge list, rename it");
    } else {
      read_edge_list(in);
    }
  }
  if (in.graph.names.size() == 0) throw std::runtime_error{path + ": the file has no edges"};
  return std::move(in.graph);
}

bool is_one_way(const graph_file& graph) {
  if (graph.is_symmetric) return false;
  // The edges are grouped by their lower end, and each group is checked against a table of the
  // upper ends that it has met.
  std::vector<std::int64_t> bounds(graph.names.size() + std::size_t{1});
  for (const auto [u, v] : graph.edges) bounds[std::min(u, v)] += u != v ? 1 : 0;
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  // The upper end, or its complement if the edge comes from there.
  std::vector<int> uppers(bounds.back());
  for (const auto [u, v] : graph.edges) {
    if (u != v) uppers[--bounds[std::min(u, v)]] = u < v ? v : ~u;
  }
  std::vector<int> last_met(graph.names.size(), graph.names.size());
  for (int lower = 0; lower < graph.names.size(); ++lower) {
    for (std::int64_t i = bounds[lower]; i < bounds[lower + 1]; ++i) {
      const bool goes_up = uppers[i] >= 0;
      const int mark = goes_up ? lower : ~lower;
      if (std::exchange(last_met[goes_up ? uppers[i] : ~uppers[i]], mark) == ~mark) return false;
    }
  }
  return !uppers.empty();
}

}  // namespace programs
