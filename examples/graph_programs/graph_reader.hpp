// What the readers of the formats share: a file's rows and comments, and the graph so far.
#pragma once

#include "graph_file.hpp"
#include "line_reader.hpp"
#include "progress.hpp"
#include "text.hpp"

#include <deque>
#include <utility>

namespace programs {

struct numbered_line {
  std::string text;
  std::int64_t number = 0;
};

// A row is a line that is neither empty nor a comment.
class graph_reader {
 public:
  graph_reader(const std::string& path, read_options options)
      : options{std::move(options)}, path_{path}, lines_{path} {}

  // The row is valid until the next call of any of these three.
  bool next_row(std::string_view& row);
  // Split at blanks.
  bool next_row(fields& row);
  // A row to come, where 0 is the next. Past the end of the file it is empty.
  std::string_view peek(std::size_t ahead);

  // The line of the row last given.
  [[nodiscard]] std::int64_t number() const { return number_; }
  // The words, in lower case, of a Matrix Market banner, or of a first line that starts with %.
  [[nodiscard]] fields banner() const;

  [[nodiscard]] double weight_in(const std::string& text) const;
  // From a number that counts from 1, to one that counts from 0.
  [[nodiscard]] int index_in(const std::string& text, std::int64_t count) const;
  // Of the size that a file declares.
  void check_size(std::int64_t vertices, std::int64_t edges) const;

  void warn(std::int64_t line, const char* text) const;
  [[noreturn]] void fail(const std::string& cause) const { fail(number_, cause); }
  [[noreturn]] void fail(std::int64_t line, const std::string& cause) const;

  read_options options;
  graph_file graph;
  // The comments before the first row, and all those that start like a hashtag.
  std::vector<numbered_line> preface, hashtags;

 private:
  bool read_row(std::string_view& row);

  std::string path_;
  line_reader lines_;
  std::deque<numbered_line> ahead_;
  std::string current_;
  std::int64_t number_ = 0;
  progress progress_;
  bool has_row_ = false;
};

inline bool is_count(const std::string& text) { return is_integer(text) && text[0] != '-'; }

// One that is too great for any graph is cut, so that two can be added.
inline std::int64_t count_in(const std::string& text) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  return std::min(number_in<std::int64_t>(text).value_or(most), most);
}

// Between blanks, a lone # starts a comment.
inline std::string_view without_remark(std::string_view row) {
  if (row.find('#') == std::string_view::npos || row.find('"') != std::string_view::npos)
    return row;
  return row.substr(0, std::min(row.find(" # "), row.find("\t# ")));
}

}  // namespace programs
