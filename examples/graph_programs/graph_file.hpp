// Reads a graph from an edge list or a Matrix Market file. docs/graph-programs.md has the rules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace programs {

// The file's own ids, by vertex.
class vertex_names {
 public:
  vertex_names() = default;
  // Consecutive numbers.
  vertex_names(int first, int count) : first_{first}, count_{count} {}
  // Different texts, in the order of `precedes`.
  explicit vertex_names(std::vector<std::string> texts);

  // For numbers, this is their order.
  static bool precedes(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }

  [[nodiscard]] int size() const { return count_; }
  [[nodiscard]] std::string operator[](std::int64_t v) const;
  [[nodiscard]] std::optional<int> find(const std::string& name) const;
  // What to print between names: a space, or a tab if a name has spaces.
  [[nodiscard]] char separator() const { return separator_; }

 private:
  std::vector<std::string> texts_;
  int first_ = 0, count_ = 0;
  char separator_ = ' ';
};

struct file_edge {
  int source, target;
};

struct graph_file {
  vertex_names names;
  std::vector<file_edge> edges;
  std::vector<double> weights;
  // The file says that each edge goes both ways.
  bool is_symmetric = false;
  // In words, so that the user sees how an edge list was taken.
  std::string first_edge{};
};

struct read_options {
  bool weighted = false;
  // Lets ids that are integers mix with those that are not.
  bool names = false;
  std::optional<bool> header{};
};

// Throws std::runtime_error, with the file, the line and the cause.
graph_file read_graph(const std::string& path, const read_options& options);

}  // namespace programs
