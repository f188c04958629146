#include "dialect.hpp"

#include <set>
#include <utility>

namespace programs {
namespace {

// Of the first rows of a file, those that one separator divides.
class division {
 public:
  division(graph_reader& in, std::string_view separator) : separator{separator} {
    constexpr std::size_t sample = 256;
    for (std::size_t i = 0; i < sample && !in.peek(i).empty(); ++i) {
      std::string_view text = in.peek(i);
      take_attributes(text);
      fields row;
      if (split(trimmed(without_remark(text)), separator, row) && row.size() >= 2) {
        rows.push_back(std::move(row));
      }
    }
  }

  // The first of several rows may be a header, and does not count.
  template <class Test>
  [[nodiscard]] bool always(Test test) const {
    return std::all_of(rows.begin() + (rows.size() > 1 ? 1 : 0), rows.end(), test);
  }

  [[nodiscard]] bool gives_integer_ends() const {
    const fields& row = rows[rows.size() > 1 ? 1 : 0];
    return is_whole(row[0]) && is_whole(row[1]);
  }

  [[nodiscard]] bool gives_weights() const {
    return always([](const fields& row) { return row.size() > 2 && is_quantity(row[2]); });
  }

  // Half the ids of one end are also at the other, which does not happen to parts of names.
  [[nodiscard]] bool gives_paths() const {
    std::set<std::string_view> sources;
    std::set<std::string_view> targets;
    for (const fields& row : rows) {
      sources.insert(row[0]);
      targets.insert(row[1]);
    }
    const auto fewer = std::min(std::ssize(sources), std::ssize(targets));
    return 2 * std::count_if(targets.begin(), targets.end(),
                             [&](std::string_view id) { return sources.contains(id); }) >=
           fewer;
  }

  // In each row, so many of the two ends have the other's separator in them.
  [[nodiscard]] bool leaves_in_ends(const division& other, int count) const {
    const auto has = [&](const std::string& id) {
      return id.find(other.separator) != std::string::npos ? 1 : 0;
    };
    return always([&](const fields& row) { return has(row[0]) + has(row[1]) == count; });
  }

  // Bars and colons are common within names, as in sp|P04637|P53 and Gene::7157.
  [[nodiscard]] bool is_within_ids_of(const division& other) const {
    return (separator == "|" || separator == "::") && other.leaves_in_ends(*this, 2);
  }

  std::string_view separator;
  std::vector<fields> rows;
};

// Both are in every row: names have spaces in them, or a later field has the mark in it. Gives
// nothing if it may be either.
const division* one_of(const division& spaces, const division& mark, const read_options& options) {
  if (mark.is_within_ids_of(spaces)) {
    return spaces.gives_paths() || !mark.gives_weights() ? &spaces : nullptr;
  }
  if (mark.gives_paths() || (mark.gives_weights() && !spaces.gives_weights())) return &mark;
  if (mark.separator == "\t") {
    const fields& first = mark.rows[0];
    if (!spaces.gives_weights() || (first[0] + first[1]).find(' ') == std::string::npos)
      return &mark;
    if (spaces.gives_paths()) return &spaces;
    // As "Ann Lee<tab>42".
    return (options.names || options.bipartite) && is_integer(first[1]) ? &mark : nullptr;
  }
  if (!spaces.leaves_in_ends(mark, 0)) return mark.separator == "::" ? nullptr : &mark;
  return spaces.gives_weights() || spaces.gives_paths() ? &spaces : nullptr;
}

}  // namespace

std::string separator_of(graph_reader& in) {
  std::string given = in.options.separator;
  std::string_view first = in.peek(0);
  if (first.size() == 5 && first.starts_with("sep=")) {
    if (given.empty()) given += first.back();
    in.next_row(first);
  }
  if (!given.empty()) return given;

  // A separator is in every row, or in most if some are damaged.
  const division spaces{in, blanks};
  std::vector<division> marks;
  std::size_t most = std::max(spaces.rows.size(), std::size_t{1});
  for (const std::string_view mark : {"\t", ";", ",", "|", "::"}) {
    most = std::max(most, marks.emplace_back(in, mark).rows.size());
  }
  std::erase_if(marks, [&](const division& mark) { return mark.rows.size() < most; });
  if (marks.empty()) return std::string{blanks};
  const bool has_blanks = spaces.rows.size() == most;

  const auto integers = std::find_if(marks.begin(), marks.end(),
                                     [](const division& d) { return d.gives_integer_ends(); });
  if (has_blanks && spaces.gives_integer_ends()) {
    // Files of numbers mix spaces and tabs freely. Tabs count where titles or later columns are to
    // be read, which may have spaces or be empty.
    const bool tabs_count =
        !is_whole(spaces.rows[0][0]) || first.starts_with("\t0\t1") || !in.options.columns.empty();
    if (!tabs_count || integers == marks.end()) return std::string{blanks};
  }
  if (integers != marks.end()) return std::string{integers->separator};

  // One gives way to another that has already divided the ends when it first appears.
  const division* mark = &marks.front();
  for (const division& other : marks) {
    if (other.leaves_in_ends(*mark, 0) && !mark->leaves_in_ends(other, 0) &&
        !other.is_within_ids_of(*mark)) {
      mark = &other;
    }
  }
  const division* const chosen = has_blanks ? one_of(spaces, *mark, in.options) : mark;
  if (chosen == nullptr) {
    in.next_row(first);
    in.fail("cannot tell what separates the fields: pass --separator " +
            (mark->separator == "\t" ? "tab" : shown(mark->separator)) + " or --separator space");
  }
  return std::string{chosen->separator};
}

std::string_view take_attributes(std::string_view& row) {
  if (!row.ends_with('}')) return {};
  const std::size_t at =
      row.ends_with("{}") ? std::min(row.find("{'"), row.size() - 2) : row.find("{'");
  if (at == std::string::npos || at == 0) return {};
  return std::exchange(row, row.substr(0, at - 1)).substr(at);
}

std::string weight_among(std::string_view attributes) {
  constexpr std::string_view name = "'weight': ";
  const std::size_t at = attributes.find(name);
  if (at == std::string::npos) return {};
  attributes.remove_prefix(at + name.size());
  return std::string{attributes.substr(0, attributes.find_first_of(",}"))};
}

}  // namespace programs
