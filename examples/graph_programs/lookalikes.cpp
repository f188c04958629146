#include "lookalikes.hpp"

#include <functional>
#include <iterator>

namespace programs {
namespace {

constexpr std::size_t top_rows = 64;

double value_of(const std::string& text) {
  return number_in<double>(text).value_or(std::numeric_limits<double>::quiet_NaN());
}

bool is_whole_value(double x) { return x == std::trunc(x); }

template <class Range, class Test>
bool all(const Range& range, Test test) {
  return std::all_of(range.begin(), range.end(), test);
}

std::vector<double> distinct(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

// Of one end of the edges from `skipped` on. Nothing if one of them is no integer.
std::vector<double> ids_at(int file_edge::* end, const std::vector<file_edge>& edges,
                           const id_table& table, std::size_t skipped = 0) {
  std::vector<bool> is_used(table.texts().size());
  for (std::size_t i = skipped; i < edges.size(); ++i) is_used[edges[i].*end] = true;
  std::vector<double> ids;
  for (std::size_t v = 0; v < is_used.size(); ++v) {
    if (is_used[v] && !is_whole_value(ids.emplace_back(value_of(table.texts()[v])))) return {};
  }
  return distinct(std::move(ids));
}

struct overlap {
  overlap(const std::vector<double>& a, const std::vector<double>& b) {
    std::vector<double> both;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    count = both.size();
    either = a.size() + b.size() - count;
    share = static_cast<double>(count) / static_cast<double>(either);
  }

  std::size_t count, either;
  double share;
};

}  // namespace

void lookalikes::observe(const fields& row) {
  const std::string& source = row[at_.source];
  const std::string& target = row[at_.target];
  std::size_t filled = row.size();
  while (filled > at_.source + 2 && row[filled - 1].empty()) --filled;
  if (top_.empty()) {
    first_line_ = in_.number();
    thirds_are_numbers_ = is_whole(source) && is_whole(target);
    const auto is_date = [](const std::string& x) {
      return is_quantity(x) && !number_in<double>(x) && x.find_first_of("-/:") != std::string::npos;
    };
    const auto has_clock = [](const std::string& x) { return x.find(':') != std::string::npos; };
    leads_with_date_ =
        is_date(source) && (!is_date(target) || has_clock(source) != has_clock(target));
  }
  if (top_.size() < top_rows) {
    std::vector<double>& numbers = top_.emplace_back();
    for (std::size_t i = at_.source; i < filled; ++i) numbers.push_back(value_of(row[i]));
  }
  if (uneven_line_ == 0 && filled != at_.source + top_[0].size()) uneven_line_ = in_.number();
  if (at_.are_declared || at_.width < at_.source + 3) return;

  static const std::string none;
  const std::string& third = at_.source + 2 < filled ? row[at_.source + 2] : none;
  has_odd_end_ = has_odd_end_ && is_quantity(source) != is_quantity(target) && is_quantity(third) &&
                 is_whole(third) == (is_whole(source) || is_whole(target));
  if (thirds_are_numbers_ && !std::isnan(thirds_.emplace_back(value_of(third)))) return;
  thirds_are_numbers_ = false;
  thirds_.clear();
  if (word_.number == 0 && !third.empty() && !is_quantity(third)) word_ = {third, in_.number()};
}

bool lookalikes::has_seen_top() const {
  return top_.size() == top_rows && (uneven_line_ != 0 || at_.source + top_[0].size() == at_.width);
}

void lookalikes::check(const id_table& source_ids, const id_table& target_ids) const {
  if (top_.empty()) return;
  if (!at_.has_header && !in_.options.header) check_counts(source_ids, target_ids);
  if (at_.are_declared || at_.width < at_.source + 3) return;

  if (leads_with_date_) refuse(first_line_, "the first column looks like a time", "2,3");
  const auto& edges = in_.graph.edges;
  const values sources = ids_at(&file_edge::source, edges, source_ids);
  const values targets = ids_at(&file_edge::target, edges, target_ids);
  if (!at_.has_header && word_.number != 0 && (sources.empty() || targets.empty())) {
    refuse(word_.number,
           "the third field " + shown(word_.text) +
               " is no number, so it may be the target, as in 'head relation tail'",
           "1,3");
  }
  check_matrix();
  if (has_odd_end_ && !in_.options.bipartite) {
    refuse(first_line_, "one of the first two columns has words, and the other two have numbers",
           "1,3 or 2,3");
  }
  if (sources.empty() || targets.empty()) return;
  if (uneven_line_ != 0 && top_is_whole(top_rows)) {
    refuse(uneven_line_, "the rows differ in length, as in an adjacency list, which is not read");
  }
  if (thirds_.empty()) return;
  const bool could_be_ids = all(thirds_, is_whole_value);
  if (could_be_ids) check_other_ends(sources, targets);
  if (!in_.options.bipartite) {
    check_ratings(sources, targets, !all(edges, [](file_edge e) { return e.source != e.target; }));
  }
  if (could_be_ids && !at_.has_header) check_lists(sources, targets);
}

// As "vertices edges", "edges vertices", "rows columns entries", or METIS's "vertices edges
// format".
void lookalikes::check_counts(const id_table& source_ids, const id_table& target_ids) const {
  const std::vector<double>& first = top_[0];
  const auto& edges = in_.graph.edges;
  const auto rest = static_cast<double>(edges.size() - 1);
  if (at_.source != 0 || first.size() < 2 || first.size() > 3 || rest == 0 || !top_is_whole(1))
    return;
  const double n = first[0];
  const double m = first[1];
  // A third number is a vertex to start from, or a format, and so no time.
  const bool has_no_time = first.size() == 2 || first[2] <= std::max(n, 11.0);
  const bool counts_edges = has_no_time && (m == rest || (2 * m == rest && m + 1 >= n));
  const bool counts_rows = has_no_time && n == rest && (first.size() == 2 ? n > m : 2 * m == 3 * n);
  const bool counts_entries = first.size() == 3 && first[2] == rest;
  if (!counts_edges && !counts_rows && !counts_entries) return;

  const values sources = ids_at(&file_edge::source, edges, source_ids, 1);
  const values targets = ids_at(&file_edge::target, edges, target_ids, 1);
  const bool has_names = sources.empty() || targets.empty();
  const auto fits = [&](double rows, double columns) {
    return has_names || (sources.back() <= rows && targets.back() <= columns);
  };
  if ((counts_edges &&
       (fits(n, n) || (m >= n && static_cast<double>(overlap{sources, targets}.either) == n))) ||
      (counts_rows && fits(std::min(n, m), std::min(n, m))) || (counts_entries && fits(n, m))) {
    in_.fail(
        first_line_,
        "this row may be the numbers of vertices and edges: pass --header if each row after it "
        "is an edge (in METIS it is not), or --no-header if it is an edge too");
  }
}

void lookalikes::check_matrix() const {
  const std::size_t rows = in_.graph.edges.size();
  const std::size_t width = top_[0].size();
  bool is_binary = rows >= 3 && width >= 3;
  bool is_square = rows == width && width >= 3;
  for (std::size_t i = 0; i < top_.size(); ++i) {
    if (top_[i].size() != width || !all(top_[i], [](double x) { return !std::isnan(x); })) return;
    is_binary &= all(top_[i], [](double x) { return x == 0 || x == 1; });
    is_square = is_square && (width > 4 || top_[i][i] == 0);
  }
  if (is_binary || is_square) refuse(first_line_, "this looks like a matrix, which is not read");
  if ((rows == 2 || rows == 3) && width > 4 && top_is_whole(2)) {
    refuse(first_line_,
           "this looks like a row of sources over a row of targets, which is not read");
  }
}

// Adjacency lists of one length, in which all numbers could be ids.
void lookalikes::check_lists(const values& sources, const values& targets) const {
  const std::size_t rows = in_.graph.edges.size();
  const std::size_t width = top_[0].size();
  if (rows < 2 || (width == 3 && in_.options.weighted) || !top_is_whole(top_rows)) return;
  const double bound =
      std::max({2 * sources.back(), 2 * targets.back(), static_cast<double>(rows * width)});
  const auto could_be_id = [&](double x) {
    if (width > 3) return x >= 0 && x <= bound;
    return std::binary_search(sources.begin(), sources.end(), x) ||
           std::binary_search(targets.begin(), targets.end(), x);
  };
  const auto has_no_repeat = [&](const std::vector<double>& row) {
    // Lists of nearest neighbours may have the vertex itself.
    const values list(row.begin() + (width > 3 ? 1 : 0), row.end());
    return distinct(list).size() == list.size();
  };
  if (all(top_, [&](const auto& row) { return all(row, could_be_id); }) &&
      (width > 4 || (width == 4 && rows == 2) ||
       (sources.size() == rows && all(top_, has_no_repeat)))) {
    refuse(first_line_,
           "every number could be a vertex, as in an adjacency list, which is not read");
  }
}

// The ends of edges share many ids. A time, an index or a relation shares few with them.
void lookalikes::check_other_ends(const values& sources, const values& targets) const {
  const double greatest =
      std::max(targets.back(), *std::max_element(thirds_.begin(), thirds_.end()));
  if (sources[0] >= 1e8 && sources[0] > 100 * greatest) {
    refuse(first_line_, "the first column looks like a time", "2,3");
  }
  if (in_.options.bipartite || sources.size() < 2) return;
  const overlap ends{sources, targets};

  std::size_t counted = 0;
  std::size_t steps = 0;
  std::size_t echoes = 0;
  for (std::size_t i = 0; i < top_.size(); ++i) {
    const std::vector<double>& row = top_[i];
    counted += row[0] == static_cast<double>(i) ? 1 : 0;
    steps += row[1] == row[0] + 1 ? 1 : 0;
    echoes += row[2] == row[0] || row[2] == row[1] ? 1 : 0;
  }
  // The sources of a path count the rows too.
  const bool counts_rows = top_.size() >= 4 && counted == top_.size() && 2 * steps < counted &&
                           sources.size() == in_.graph.edges.size();
  if ((3 * ends.share >= 1 && !counts_rows) || 2 * echoes > top_.size()) return;

  const values thirds = distinct(thirds_);
  // A few small weights are ids by chance.
  const auto shares_more = [&](overlap other, std::size_t least) {
    return 4 * other.share >= 1 && other.share > 3 * ends.share && other.count >= least;
  };
  const overlap later{targets, thirds};
  if (shares_more(later, ends.count == 0 ? 1 : 8) || (counts_rows && 2 * later.share >= 1)) {
    refuse(first_line_,
           "the first column looks like a time or an index, and the next two like ends", "2,3");
  }
  if (shares_more(overlap{sources, thirds}, 8) && 4 * targets.size() < sources.size()) {
    refuse(first_line_, "the second column looks like a relation, as in 'head relation tail'",
           "1,3");
  }
}

// Two sets that are each numbered from the start end at different ids, and meet in false loops.
void lookalikes::check_ratings(const values& sources, const values& targets, bool has_loop) const {
  const auto [low, high] = std::minmax(sources.back(), targets.back());
  const bool are_times =
      std::adjacent_find(thirds_.begin(), thirds_.end(), std::greater_equal{}) == thirds_.end();
  // In a tree each child comes once, while users and items come again.
  const bool is_tree = !has_loop && std::max(sources.size(), targets.size()) == thirds_.size() &&
                       overlap{sources, targets}.either == thirds_.size() + 1;
  if (sources[0] > 1 || targets[0] > 1 || low < 2 || are_times || is_tree) return;
  const bool are_stars =
      high > 1.05 * low && (has_loop || high >= low + 8) &&
      all(thirds_, [](double x) { return x >= 0 && x <= 10 && is_whole_value(2 * x); });
  // Other scores need a wider gap, and must not be times.
  const bool are_scores = high >= 1.25 * low + 8 &&
                          !std::is_sorted(thirds_.begin(), thirds_.end()) &&
                          all(thirds_, [](double x) { return x < 1e6; });
  if (are_stars || are_scores) {
    in_.fail(first_line_,
             "this looks like 'user item rating', where both are numbered from the start: pass "
             "--bipartite to keep them apart, or --columns 1,2 if they are one set of vertices");
  }
}

bool lookalikes::top_is_whole(std::size_t rows) const {
  return std::all_of(top_.data(), top_.data() + std::min(rows, top_.size()),
                     [](const auto& row) { return all(row, is_whole_value); });
}

void lookalikes::refuse(std::int64_t line, const std::string& cause,
                        const std::string& likely) const {
  in_.fail(line, cause + "; if each row is an edge, name its ends, as in --columns " + likely +
                     (likely.empty() ? "1,2" : " or 1,2"));
}

}  // namespace programs
