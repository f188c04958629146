#include "graph_reader.hpp"

#include <limits>
#include <stdexcept>
#include <utility>

namespace programs {

bool graph_reader::read_row(std::string_view& row) {
  while (lines_.next(row)) {
    const std::int64_t line = lines_.number();
    if (line % 65536 == 0) progress_.update(line, "lines read");
    if (has_row_ && !row.empty() && row[0] >= '0' && row[0] <= '9') return true;
    if (row.find_first_not_of(" \t,;|") == std::string_view::npos) continue;
    const std::string_view text = trimmed(row);
    if (!options.comments || (text[0] != '%' && text[0] != '#' && !text.starts_with("// "))) {
      has_row_ = true;
      return true;
    }
    if (!has_row_) preface.push_back({std::string{text}, line});
    if (text.size() > 1 && !is_blank(text[1]) && text[1] != text[0]) {
      hashtags.push_back({std::string{text}, line});
    }
  }
  return false;
}

bool graph_reader::next_row(std::string_view& row) {
  if (ahead_.empty()) {
    if (!read_row(row)) return false;
    number_ = lines_.number();
    return true;
  }
  current_ = std::move(ahead_.front().text);
  number_ = ahead_.front().number;
  ahead_.pop_front();
  row = current_;
  return true;
}

bool graph_reader::next_row(fields& row) {
  std::string_view text;
  if (!next_row(text)) return false;
  if (!split(without_remark(text), blanks, row)) fail("a quote does not end where its field does");
  return true;
}

std::string_view graph_reader::peek(std::size_t ahead) {
  for (std::string_view row; ahead_.size() <= ahead;) {
    if (!read_row(row)) return {};
    ahead_.push_back({std::string{row}, lines_.number()});
  }
  return ahead_[ahead].text;
}

fields graph_reader::banner() const {
  auto line = std::find_if(preface.begin(), preface.end(), [](const numbered_line& comment) {
    return comment.text.starts_with("%%MatrixMarket");
  });
  if (line == preface.end()) line = preface.begin();
  fields words;
  if (line != preface.end() && line->text[0] == '%') {
    const std::string& text = line->text;
    split(lower_case(text.substr(std::min(text.find_first_not_of('%'), text.size()))), blanks,
          words);
  }
  return words;
}

double graph_reader::weight_in(const std::string& text) const {
  const auto weight = number_in<double>(text);
  if (!weight || !std::isfinite(*weight)) {
    fail("the weight " + shown(text) + " is not a finite number, such as 2.5 or 1e-3");
  }
  if (*weight < 0) fail("the weight " + shown(text) + " is negative");
  return *weight;
}

int graph_reader::index_in(const std::string& text, std::int64_t count) const {
  const auto integer = number_in<int>(text);
  const double index = integer          ? *integer
                       : is_whole(text) ? number_in<double>(text).value_or(0)
                                        : 0;
  if (index < 1 || index > static_cast<double>(count)) {
    fail(shown(text) + " is not an index from 1 to " + std::to_string(count));
  }
  return static_cast<int>(index) - 1;
}

void graph_reader::check_size(std::int64_t vertices, std::int64_t edges) const {
  if (vertices > std::numeric_limits<int>::max() || edges > std::int64_t{1} << 36) {
    fail("the declared size is past the limit of 2^31 - 1 vertices and 2^36 entries");
  }
  // Or a few bytes could ask for gigabytes.
  if (vertices > (1 << 24) + 2 * edges) {
    fail("the declared size is past the limit of 2^24 vertices more than twice the entries");
  }
}

void graph_reader::warn(std::int64_t line, const char* text) const {
  std::fprintf(stderr, "warning: %s:%s: %s\n", path_.c_str(), std::to_string(line).c_str(), text);
}

void graph_reader::fail(std::int64_t line, const std::string& cause) const {
  throw std::runtime_error{path_ + ':' + std::to_string(line) + ": " + cause};
}

}  // namespace programs
