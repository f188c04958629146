// What the readers of the formats share.
#pragma once

#include "graph_file.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace programs {

class graph_reader : public line_reader {
 public:
  graph_reader(const std::string& path, const read_options& options)
      : line_reader{path}, options{options} {}

  // The next line that is neither empty nor a comment.
  bool next_row(std::string_view& line);
  // Between blanks, a lone # starts a comment.
  void split_row(std::string_view line, char separator, fields& row) const;
  [[nodiscard]] double weight_in(const std::string& text, std::int64_t line) const;

  read_options options;
  graph_file graph;
  // The words, in lower case, of a first line that starts with %, or of a Matrix Market banner.
  fields banner;
  // The last comment before the first row, and the first after it that starts like a hashtag.
  std::string preface;
  std::int64_t preface_line = 0, hashtag_line = 0;

 private:
  progress progress_;
  bool has_row_ = false;
};

// Each is given the first row.
void read_edge_list(graph_reader& in, std::string_view line);
void read_matrix_market(graph_reader& in, std::string_view line);

}  // namespace programs
