#include "formats.hpp"

#include <cmath>
#include <utility>

namespace programs {

vertex_names::vertex_names(std::vector<std::string> texts)
    : texts_{std::move(texts)}, count_{static_cast<int>(texts_.size())} {
  for (const std::string& text : texts_) {
    if (text.find(' ') != std::string::npos) separator_ = '\t';
  }
}

std::string vertex_names::operator[](std::int64_t v) const {
  return texts_.empty() ? std::to_string(first_ + v) : texts_[v];
}

std::optional<int> vertex_names::find(const std::string& name) const {
  std::int64_t v = std::int64_t{number_in<int>(name).value_or(-1)} - first_;
  if (!texts_.empty())
    v = std::lower_bound(texts_.begin(), texts_.end(), name, precedes) - texts_.begin();
  if (v < 0 || v >= count_ || (*this)[v] != name) return std::nullopt;
  return static_cast<int>(v);
}

bool graph_reader::next_row(std::string_view& line) {
  while (next(line)) {
    if (number() % 65536 == 0) progress_.update(number(), "lines read");
    const std::size_t first = line.find_first_not_of(" \t,;|");
    if (first == std::string_view::npos) continue;
    const std::string_view text = trimmed(line);
    if (text[0] != '%' && text[0] != '#' && !text.starts_with("// ")) return has_row_ = true;
    if (has_row_) {
      if (hashtag_line == 0 && text.size() > 1 && !is_blank(text[1]) && text[1] != text[0])
        hashtag_line = number();
      continue;
    }
    const std::string words =
        lower_case(std::string{text.substr(std::min(text.find_first_not_of('%'), text.size()))});
    if (text[0] == '%' && (preface_line == 0 || text.starts_with("%%MatrixMarket"))) {
      if (banner.empty() || banner[0] != "matrixmarket") split(words, ' ', banner);
    }
    preface = text;
    preface_line = number();
  }
  return false;
}

void graph_reader::split_row(std::string_view line, char separator, fields& row) const {
  if (separator == ' ' && line.find('"') == std::string_view::npos) {
    line = line.substr(0, std::min(line.find(" # "), line.find("\t# ")));
  }
  if (!split(line, separator, row)) fail("a quote does not end where its field does");
}

double graph_reader::weight_in(const std::string& text, std::int64_t line) const {
  const auto weight = number_in<double>(text);
  if (!weight || !std::isfinite(*weight)) {
    fail(line, "the weight " + shown(text) + " is not a finite number, such as 2.5 or 1e-3");
  }
  if (*weight < 0) fail(line, "the weight " + shown(text) + " is negative");
  return *weight;
}

graph_file read_graph(const std::string& path, const read_options& options) {
  graph_reader in{path, options};
  std::string_view line;
  if (in.next_row(line)) {
    if (!in.banner.empty() && in.banner[0] == "matrixmarket") {
      read_matrix_market(in, line);
    } else if (path.ends_with(".mtx")) {
      in.fail(
          1, "a Matrix Market file starts with %%MatrixMarket; if this is an edge list, rename it");
    } else {
      read_edge_list(in, line);
    }
  }
  if (in.graph.names.size() == 0) throw std::runtime_error{path + ": the file has no edges"};
  return std::move(in.graph);
}

}  // namespace programs
