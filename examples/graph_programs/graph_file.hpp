// Reads a graph from an edge list, a Matrix Market file or a DIMACS file.
// docs/graph-programs.md has the rules.
#pragma once

#include "edge_time.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace programs {

// The ids of one set of vertices.
class id_list {
 public:
  id_list() = default;
  // Consecutive numbers.
  id_list(int first, int count) : first_{first}, count_{count} {}
  // Different texts, in the order of `precedes`.
  explicit id_list(std::vector<std::string> texts);

  // For numbers, this is their order.
  static bool precedes(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }

  [[nodiscard]] int size() const { return count_; }
  [[nodiscard]] std::string operator[](std::int64_t v) const;
  [[nodiscard]] std::optional<int> find(const std::string& id) const;
  [[nodiscard]] bool has_spaces() const { return has_spaces_; }

 private:
  std::vector<std::string> texts_;
  int first_ = 0, count_ = 0;
  bool has_spaces_ = false;
};

// The file's own ids, by vertex. A bipartite graph has the left side first, and since both sides
// may use an id, its names are as "left:7" and "right:7".
class vertex_names {
 public:
  vertex_names() = default;
  explicit vertex_names(id_list left, id_list right = {})
      : left_{std::move(left)}, right_{std::move(right)} {}

  [[nodiscard]] int size() const { return left_.size() + right_.size(); }
  [[nodiscard]] int left_size() const { return left_.size(); }
  [[nodiscard]] bool is_bipartite() const { return right_.size() != 0; }
  [[nodiscard]] std::string operator[](std::int64_t v) const;
  [[nodiscard]] std::optional<int> find(const std::string& name) const;
  // What to print between names: a space, or a tab if a name has spaces.
  [[nodiscard]] char separator() const {
    return left_.has_spaces() || right_.has_spaces() ? '\t' : ' ';
  }

 private:
  id_list left_, right_;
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
  edge_times times{};
  std::vector<int> types{};
  id_list type_names{};
};

struct read_options {
  bool weighted = false;
  // Lets ids that are integers mix with those that are not.
  bool names = false;
  std::optional<bool> header{};
  // The source, the target and perhaps the weight, each by its title or by its number from 1.
  std::vector<std::string> columns{};
  // Sources and targets are different vertices, even where they have the same id.
  bool bipartite = false;
  // If empty, the rows show it.
  std::string separator{};
  bool comments = true;
  // What the user says of the edges. A file that declares itself undirected stays so.
  std::optional<bool> undirected{};
  // By title or by number, or empty.
  std::string time_column{}, type_column{};
};

// Throws std::runtime_error, with the file, the line and the cause.
graph_file read_graph(const std::string& path, const read_options& options);

// There are edges other than loops, and none of them has its reverse.
bool is_one_way(const graph_file& graph);

}  // namespace programs
