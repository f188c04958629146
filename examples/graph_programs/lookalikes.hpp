// Files without titles that could pass for edge lists: triples, ratings, matrices, adjacency lists,
// and those that start with a column of times or a line of counts. A check here may refuse a file,
// and never changes how one is read.
#pragma once

#include "columns.hpp"
#include "id_table.hpp"

namespace programs {

class lookalikes {
 public:
  lookalikes(const graph_reader& in, const columns& at) : in_{in}, at_{at} {}

  // The row that was read last.
  void observe(const fields& row);
  // Once this is true, a row that is all numbers and as wide as the others needs only the next.
  [[nodiscard]] bool has_seen_top() const;
  void observe_numbers(const double* row) {
    if (at_.are_declared || at_.width < at_.source + 3) return;
    has_odd_end_ = false;
    if (thirds_are_numbers_) thirds_.push_back(row[at_.source + 2]);
  }
  // After the last row, while the edges still have the numbers of these tables.
  void check(const id_table& sources, const id_table& targets) const;

 private:
  // Sorted and different.
  using values = std::vector<double>;

  void check_counts(const id_table& sources, const id_table& targets) const;
  void check_matrix() const;
  void check_lists(const values& sources, const values& targets) const;
  void check_other_ends(const values& sources, const values& targets) const;
  void check_ratings(const values& sources, const values& targets, bool has_loop) const;
  [[nodiscard]] bool top_is_whole(std::size_t rows) const;
  // `likely` names the ends, if the cause is real.
  [[noreturn]] void refuse(std::int64_t line, const std::string& cause,
                           const std::string& likely = {}) const;

  const graph_reader& in_;
  const columns& at_;
  std::int64_t first_line_ = 0, uneven_line_ = 0;
  // The first rows from the source on, with NaN for what is no number.
  std::vector<std::vector<double>> top_;
  // The third column, if it is all numbers and the ends are too.
  std::vector<double> thirds_;
  bool thirds_are_numbers_ = true;
  // The first row whose third field is a word.
  numbered_line word_;
  bool leads_with_date_ = false;
  // In every row, the third field is of one kind with one end, and the other end is a word.
  bool has_odd_end_ = true;
};

}  // namespace programs
