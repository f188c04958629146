// An edge a row: SNAP, KONECT, CSV and TSV.
#include "columns.hpp"
#include "dialect.hpp"
#include "formats.hpp"
#include "id_table.hpp"
#include "lookalikes.hpp"
#include "plain_row.hpp"

#include <map>

namespace programs {
namespace {

class edge_list {
 public:
  edge_list(graph_reader& in, bool is_konect)
      : in_{in}, is_konect_{is_konect}, separator_{separator_of(in)} {}

  void read() {
    std::string_view text;
    if (!in_.next_row(text)) return;
    const std::int64_t first_line = in_.number();
    const bool is_indented = text.starts_with(' ');
    const bool has_attributes = split_edge(text, first_);
    // Any fault in the second row is reported when it is read.
    fields row;
    std::string_view second = in_.peek(0);
    take_attributes(second);
    split(separator_ == blanks ? without_remark(second) : second, separator_, row);
    const bool has_row_names = row.size() == first_.size() + 1 && !row.back().empty() &&
                               (second.starts_with('"') || (is_indented && row[0] == "0"));
    at_ = columns_of(in_, separator_, first_, row, has_row_names);
    at_.are_declared |= is_konect_ || has_attributes;

    row = first_;
    if (!at_.has_header) add(row);
    const bool has_titles = at_.has_header && !is_integer(first_[0]);
    bool may_be_titles = !at_.has_header && !in_.options.header && !has_attributes &&
                         std::none_of(first_.begin(), first_.end(), is_quantity);
    bool has_other_rows = false;
    const bool can_be_plain =
        separator_.size() == 1 && at_.width <= plain_row::most_fields &&
        std::min({at_.kind, at_.time, at_.type}) == columns::absent &&
        (!in_.options.weighted || (at_.weight < at_.width && separator_ != ";"));
    bool tries_plain = false;
    while (in_.next_row(text)) {
      if (tries_plain && add_plain(text)) continue;
      add_waiting();
      split_edge(text, row);
      // Files that were joined repeat their header.
      if (has_titles && row == first_) continue;
      add(row);
      tries_plain = can_be_plain && !may_be_titles && !sources_.has_names() &&
                    !right_.has_names() && (is_konect_ || lookalikes_.has_seen_top());
      if (!may_be_titles || row == first_) continue;
      has_other_rows = true;
      may_be_titles = !shares_with_first(row);
    }

    add_waiting();
    lookalikes_.check(sources_, targets());
    if (may_be_titles && has_other_rows) {
      in_.fail(first_line,
               "this row may be a header, since no other has its names: pass --no-header if it is "
               "an edge, or else --header and --columns");
    }
    if (at_.header_is_inferred && at_.width == first_.size() &&
        (has_id(first_[at_.source]) || has_id(first_[at_.target]))) {
      in_.fail(first_line, "this row may be an edge or a header: pass --no-header or --header");
    }
    check_hashtags(first_line);
    renumber();
  }

 private:
  id_table& targets() { return in_.options.bipartite ? right_ : sources_; }

  // Returns whether the row ends in attributes, whose weight is then its third field.
  bool split_edge(std::string_view text, fields& row) const {
    const std::string_view attributes = take_attributes(text);
    const bool by_blanks = separator_ == blanks;
    if (!split(by_blanks ? without_remark(text) : text, separator_, row)) {
      in_.fail("a quote does not end where its field does");
    }
    if (!attributes.empty()) {
      if (row.size() != 2) {
        in_.fail(
            "expected two ids before the attributes; if ids have spaces, separate them by a tab");
      }
      row.push_back(weight_among(attributes));
    }
    // Between tabs, a field may be empty.
    if (by_blanks && row.size() < at_.width &&
        static_cast<std::size_t>(std::count(text.begin(), text.end(), '\t')) == at_.width - 1 &&
        !split(text, "\t", row)) {
      in_.fail("a quote does not end where its field does");
    }
    return !attributes.empty();
  }

  // Returns false, and does nothing, unless `add` would find no more in the row than this does.
  bool add_plain(std::string_view text) {
    plain_row row;
    if (!row.read(text, at_.width, separator_[0]) ||
        std::max(row.ids[at_.source], row.ids[at_.target]) == plain_row::no_id ||
        (in_.options.weighted && row.values[at_.weight] < 0)) {
      return false;
    }
    waiting_.emplace_back(row.ids[at_.source], row.ids[at_.target]);
    sources_.prefetch(row.ids[at_.source]);
    targets().prefetch(row.ids[at_.target]);
    if (waiting_.size() == 256) add_waiting();
    if (in_.options.weighted) in_.graph.weights.push_back(row.values[at_.weight]);
    if (!is_konect_) lookalikes_.observe_numbers(row.values);
    return true;
  }

  void add_waiting() {
    for (const auto& [source, target] : waiting_)
      in_.graph.edges.push_back({sources_.number_of(source), targets().number_of(target)});
    waiting_.clear();
  }

  void add(fields& row) {
    while (row.size() > at_.width && row.back().empty()) row.pop_back();
    const bool is_first = in_.graph.edges.empty();
    if (is_first && (row.size() < 2 || row[1].empty()) && at_.target == 1) {
      in_.fail(
          "expected a source and a target; if this is a title, start it with #; if it is a count, "
          "pass --header");
    }
    if (row.size() <= std::max(at_.source, at_.target)) {
      in_.fail("expected a source and a target, but found only " + shown(row[0]));
    }
    if (is_first && !in_.options.names && is_in_brackets(row)) {
      in_.fail("the row is in brackets: remove them, or pass --names if they belong to the ids");
    }
    const int source = sources_.number_of(row[at_.source]);
    in_.graph.edges.push_back({source, targets().number_of(row[at_.target])});
    if (is_first) {
      in_.graph.first_edge = "line " + std::to_string(in_.number()) + " as the first edge, from " +
                             shown(row[at_.source]) + " to " + shown(row[at_.target]);
    }
    if (row.size() != at_.width) check_width(row);
    if (!is_konect_) lookalikes_.observe(row);
    if (at_.kind < row.size()) {
      const bool is_undirected = lower_case(row[at_.kind]) == "undirected";
      if (is_first) is_typed_undirected_ = is_undirected;
      if (is_undirected != is_typed_undirected_) in_.fail("only some edges are of type Undirected");
      in_.graph.is_symmetric |= is_undirected;
    }
    if (at_.time != columns::absent) add_time(row);
    if (at_.type != columns::absent) add_type(row);
    if (!in_.options.weighted) return;
    if (at_.weight >= row.size() || row[at_.weight].empty()) {
      in_.fail("there is no weight, for --weighted");
    }
    in_.graph.weights.push_back(in_.weight_in(with_decimal_point(row[at_.weight])));
  }

  // Where the decimal mark is a comma, a point may group thousands.
  std::string with_decimal_point(std::string number) {
    if (separator_ != ";") return number;
    const std::size_t point = number.find('.');
    if (point == std::string::npos && number.find(',') != std::string::npos) {
      has_decimal_comma_ = true;
      std::ranges::replace(number, ',', '.');
    } else if (point >= 1 && point <= 3 && number.size() == point + 4 && number[0] != '0') {
      grouped_ = {number, in_.number()};
    }
    if (has_decimal_comma_ && grouped_.number != 0) {
      in_.fail(grouped_.number, "the point in " + shown(grouped_.text) +
                                    " may group thousands, since other numbers have a decimal "
                                    "comma: save the numbers without grouping");
    }
    return number;
  }

  // Between blanks, a row of another width may have its fields in other places.
  [[nodiscard]] const std::string& label_in(const fields& row, std::size_t column,
                                            const std::string& what) const {
    if (column >= row.size() || row[column].empty())
      in_.fail("there is no " + what + ", for --" + what);
    if (separator_ == blanks && row.size() != at_.width) {
      in_.fail("found " + std::to_string(row.size()) + " fields, but the first row has " +
               std::to_string(at_.width) + "; if a " + what +
               " has a space in it, put it in quotes");
    }
    return row[column];
  }

  void add_time(const fields& row) {
    std::string time = with_decimal_point(label_in(row, at_.time, "time"));
    // Blanks part a date from its clock, and that from a zone or from "PM".
    const auto is_more = [&](const std::string& next) {
      const std::string word = lower_case(next);
      if (time.find(':') == std::string::npos) return next.find(':') <= 2 && is_quantity(next);
      return word == "am" || word == "pm" || word == "utc" || word == "z" ||
             (next.size() >= 5 && (next[0] == '+' || next[0] == '-') &&
              next.find('.') == std::string::npos);
    };
    for (std::size_t i = at_.time + 1;
         separator_ == blanks && i < row.size() && !number_in<double>(time) && is_more(row[i]); ++i)
      time += ' ' + row[i];
    try {
      in_.graph.times.add(time);
    } catch (const std::invalid_argument& error) {
      in_.fail(error.what());
    }
  }

  void add_type(const fields& row) {
    const std::string& name = label_in(row, at_.type, "type");
    if (name.find('\t') != std::string::npos)
      in_.fail("the type " + shown(name) + " has a tab in it");
    const auto [entry, is_new] = types_.try_emplace(name, static_cast<int>(types_.size()));
    if (is_new && types_.size() > 65536) in_.fail("past the limit of 65,536 types");
    in_.graph.types.push_back(entry->second);
  }

  // As Python prints a tuple or a list.
  static bool is_in_brackets(const fields& row) {
    const auto opens = [&](char open, char close) {
      return row[0].starts_with(open) && row[0].find(close) == std::string::npos;
    };
    return opens('(', ')') || opens('[', ']');
  }

  // Between blanks, a missing field cannot be told from the rest, while words after numbers can.
  void check_width(const fields& row) const {
    const bool by_blanks = separator_ == blanks;
    const bool ends_come_first =
        std::max(at_.source, at_.target) == 1 && (!in_.options.weighted || at_.weight == 2);
    if (row.size() < at_.width) {
      // Without titles, the longer rows may have weights such as 1,000.
      if (by_blanks ? row.size() >= 3 && ends_come_first : at_.has_header || !in_.options.weighted)
        return;
    } else if (by_blanks && ends_come_first && at_.width > 2 && !at_.has_header &&
               !sources_.has_names() &&
               (is_konect_ || !std::all_of(row.begin(), row.end(), is_whole))) {
      return;
    }
    in_.fail("found " + std::to_string(row.size()) + " fields, but the first row has " +
             std::to_string(at_.width) +
             "; each row must be one edge, so adjacency lists and METIS files are not read" +
             (in_.graph.edges.size() == 2 && !at_.has_header
                  ? "; if the first row is counts, pass --header"
              : in_.graph.edges.size() == 1 && row.size() > at_.width
                  ? "; if only the first columns have titles, delete the titles"
                  : ""));
  }

  // A title is no id, and does not come again in its column.
  [[nodiscard]] bool shares_with_first(const fields& row) const {
    for (std::size_t i = 0; i < std::min(row.size(), first_.size()); ++i) {
      if (!row[i].empty() && row[i] == first_[i]) return true;
    }
    return row[at_.source] == first_[at_.target] || row[at_.target] == first_[at_.source];
  }

  [[nodiscard]] bool has_id(const std::string& id) const {
    return sources_.contains(id) || right_.contains(id);
  }

  void check_hashtags(std::int64_t first_line) const {
    if (!sources_.has_names()) return;
    std::int64_t doubtful_line = 0;
    fields row;
    for (const auto& [text, line] : in_.hashtags) {
      if (!split(text, separator_, row) || row.size() != at_.width || row[0].empty()) continue;
      // An edge that was commented out has an id after the mark.
      const bool joins_graph = line > first_line && at_.source == 0 && has_id(row[at_.target]) &&
                               !has_id(row[0].substr(1));
      if (has_id(row[0]) || joins_graph) {
        in_.fail(line, "this may be a comment or an edge of " + shown(row[0]) +
                           ": pass --no-comments, or put a space after the " + text[0]);
      }
      if (doubtful_line == 0 && line > first_line) doubtful_line = line;
    }
    if (doubtful_line != 0) {
      in_.warn(doubtful_line, "read as a comment; if it is an edge, pass --no-comments");
    }
  }

  void renumber() {
    std::vector<int> sources;
    std::vector<int> targets;
    id_list left = sources_.sorted(sources);
    id_list right = right_.sorted(targets);
    if (right.size() > std::numeric_limits<int>::max() - left.size()) {
      in_.fail("past the limit of 2^31 - 1 vertices");
    }
    for (int& place : targets) place += left.size();
    const std::vector<int>& places = in_.options.bipartite ? targets : sources;
    for (file_edge& e : in_.graph.edges) e = {sources[e.source], places[e.target]};
    in_.graph.names = vertex_names{std::move(left), std::move(right)};

    std::vector<std::string> type_names;
    std::vector<int> type_places(types_.size());
    for (const auto& [name, number] : types_) {
      type_places[number] = static_cast<int>(type_names.size());
      type_names.push_back(name);
    }
    for (int& type : in_.graph.types) type = type_places[type];
    in_.graph.type_names = id_list{std::move(type_names)};
  }

  graph_reader& in_;
  bool is_konect_;
  std::string separator_;
  fields first_;
  columns at_;
  // Unless the graph is bipartite, the targets are among the sources.
  id_table sources_{in_}, right_{in_};
  // The ids of plain rows, whose entries in the tables are on their way to the cache.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> waiting_;
  lookalikes lookalikes_{in_, at_};
  std::map<std::string, int, decltype(&id_list::precedes)> types_{id_list::precedes};
  numbered_line grouped_;
  bool is_typed_undirected_ = false, has_decimal_comma_ = false;
};

// SNAP's files start "# Directed graph" or "# Undirected graph".
bool is_said_to_be_undirected(const graph_reader& in) {
  std::int64_t mention = 0;
  for (const auto& [text, line] : in.preface) {
    std::string words = lower_case(text);
    words.erase(0, words.find_first_not_of("#%/ \t"));
    if (words.starts_with("directed")) return false;
    if (words == "undirected" || words.starts_with("undirected graph") ||
        words.starts_with("undirected network")) {
      return true;
    }
    if (mention == 0 && words.find("undirected") != std::string::npos) mention = line;
  }
  if (mention != 0 && !in.options.undirected) {
    in.fail(mention, "this may say that the graph is undirected: pass --undirected or --directed");
  }
  return false;
}

}  // namespace

void read_edge_list(graph_reader& in) {
  const fields banner = in.banner();
  const std::string kind = banner.empty() ? "" : banner[0];
  const bool is_konect = kind == "sym" || kind == "asym" || kind == "bip";
  if (kind == "sym" && in.options.bipartite) {
    in.fail(1, "this declares one set of vertices: drop --bipartite");
  }
  in.options.bipartite |= kind == "bip";
  in.graph.is_symmetric = is_konect ? kind != "asym" : is_said_to_be_undirected(in);
  edge_list{in, is_konect}.read();
}

}  // namespace programs
