// An edge a line: SNAP, KONECT, CSV and TSV.
#include "columns.hpp"
#include "dialect.hpp"
#include "formats.hpp"

#include <limits>
#include <unordered_map>
#include <utility>

namespace programs {
namespace {

constexpr std::size_t absent = columns::absent;

class edge_list {
 public:
  explicit edge_list(graph_reader& in) : in_{in} {}

  void read(std::string_view line) {
    separator_ = separator_of(line);
    // Spreadsheets may name the separator.
    if (line.size() == 5 && line.starts_with("sep=")) {
      separator_ = line[4];
      if (!in_.next_row(line)) return;
    }
    const std::int64_t first_line = in_.number();
    fields first;
    fields row;
    split_edge(line, first);
    width_ = first.size();
    bool more = in_.next_row(line);
    if (more) split_edge(line, row);

    if (in_.options.header.value_or(is_header(first, row))) {
      // R gives no title to its row names.
      if (more && row.size() == width_ + 1 && line.starts_with('"') && !row.back().empty()) {
        first.emplace(first.begin());
      }
      take_header(first, first_line);
    } else {
      take_titles_in_comment();
      add(first, first_line);
    }
    for (; more; more = in_.next_row(line)) {
      split_edge(line, row);
      // Files that were joined repeat their header.
      if (row != header_) add(row, in_.number());
    }
    if (!are_integers_) doubt_names(first_line);
    renumber();
  }

 private:
  void split_edge(std::string_view line, fields& row) const {
    const std::string_view attributes = take_attributes(line);
    in_.split_row(line, separator_, row);
    if (!attributes.empty()) {
      if (row.size() != 2)
        in_.fail(
            "expected two ids before the attributes; if ids have spaces, separate them by a tab");
      row.push_back(weight_among(attributes));
    }
    // Between tabs, a field may be empty.
    if (separator_ == ' ' && row.size() < width_ &&
        static_cast<std::size_t>(std::count(line.begin(), line.end(), '\t')) == width_ - 1) {
      in_.split_row(line, '\t', row);
    }
  }

  // A row of words is a header if it has known titles, or stands over numbers.
  [[nodiscard]] bool is_header(const fields& first, const fields& second) const {
    if (first.size() < 2 || std::any_of(first.begin(), first.end(), [](const auto& x) {
          return number_in<double>(x).has_value();
        })) {
      return false;
    }
    if (columns{first}.are_titled) return true;
    if (second.size() >= 2 && is_integer(second[0]) && is_integer(second[1]) && !in_.options.names)
      return true;
    return second.size() > 2 && first.size() > 2 && !first[2].empty() &&
           number_in<double>(second[2]);
  }

  void take_header(const fields& header, std::int64_t line) {
    header_ = header;
    width_ = header.size();
    at_ = columns{header};
    if (at_.are_doubtful) {
      in_.fail(line, "cannot tell which columns are the ends: title them source and target");
    }
    if (at_.weight == absent && in_.options.weighted) {
      in_.fail(line, "no column is titled weight, for --weighted");
    }
  }

  // NumPy writes a header so. Between blanks, titles cannot be told from a sentence.
  void take_titles_in_comment() {
    fields titles;
    if (separator_ == ' ' || !split(in_.preface, separator_, titles) || titles.size() != width_)
      return;
    const columns titled{titles};
    if (titled.are_titled &&
        (titled.source != 0 || titled.target != 1 || titled.weight != absent)) {
      take_header(titles, in_.preface_line);
    }
  }

  void add(fields& row, std::int64_t line) {
    while (row.size() > width_ && row.back().empty()) row.pop_back();
    const bool is_first = in_.graph.edges.empty();
    if (is_first && (row.size() < 2 || row[1].empty()) && at_.target == 1) {
      in_.fail(line, "expected a source and a target; if this is a title, start it with #");
    }
    if (row.size() <= std::max(at_.source, at_.target)) {
      in_.fail(line, "expected a source and a target, but found only " + shown(row[0]));
    }
    const int source = vertex_of(row[at_.source], line);
    in_.graph.edges.push_back({source, vertex_of(row[at_.target], line)});
    if (is_first) {
      in_.graph.first_edge = "line " + std::to_string(line) + " as the first edge, from " +
                             shown(row[at_.source]) + " to " + shown(row[at_.target]);
    }
    // Between blanks, a missing field cannot be told from the rest, while words after numbers can.
    const bool is_short = separator_ == ' ' && row.size() < std::min<std::size_t>(width_, 3);
    const bool may_be_long = separator_ == ' ' && are_integers_ && width_ > 2 && header_.empty();
    if (is_short || (row.size() > width_ && !may_be_long)) {
      in_.fail(line, "found " + std::to_string(row.size()) + " fields, but the first row has " +
                         std::to_string(width_));
    }
    if (at_.kind < row.size()) {
      const bool is_undirected = lower_case(row[at_.kind]) == "undirected";
      if (is_first) in_.graph.is_symmetric |= is_undirected;
      if (is_undirected != in_.graph.is_symmetric)
        in_.fail(line, "only some edges are of type Undirected");
    }
    if (!in_.options.weighted) return;
    if (at_.weight >= row.size() || row[at_.weight].empty())
      in_.fail(line, "there is no weight, for --weighted");
    std::string& weight = row[at_.weight];
    if (separator_ == ';' && weight.find('.') == absent)
      std::replace(weight.begin(), weight.end(), ',', '.');
    in_.graph.weights.push_back(in_.weight_in(weight, line));
  }

  int vertex_of(const std::string& id, std::int64_t line) {
    const auto [entry, is_new] = numbers_.try_emplace(id, static_cast<int>(numbers_.size()));
    if (!is_new) return entry->second;
    if (id.empty()) in_.fail(line, "a vertex id is empty");
    if (id.find('\t') != absent) in_.fail(line, "the id " + shown(id) + " has a tab in it");
    if (numbers_.size() > std::numeric_limits<int>::max())
      in_.fail(line, "past the limit of 2^31 - 1 vertices");
    if (id == "->" || id == "--")
      in_.fail(line, "expected a source and a target, with no " + id + " between");
    if (numbers_.size() == 1) are_integers_ = is_integer(id) && !in_.options.names;
    if (is_integer(id) != are_integers_ && !in_.options.names) {
      in_.fail(
          line,
          "the id " + shown(id) +
              (are_integers_ ? " is not an integer, but those before it are"
                             : " is an integer, but those before it are not") +
              (number_in<double>(id) && are_integers_ ? "" : "; if all are names, pass --names"));
    }
    return entry->second;
  }

  // Over names, a header with unknown titles looks like an edge whose ends appear nowhere else, and
  // a hashtag like a comment.
  void doubt_names(std::int64_t first_line) const {
    const auto& edges = in_.graph.edges;
    const auto is_apart = [](file_edge e) { return e.source > 1 && e.target > 1; };
    if (header_.empty() && !in_.options.header && edges.size() >= 2 &&
        std::all_of(edges.begin() + 1, edges.end(), is_apart)) {
      in_.warn(first_line, "read as an edge; if it is a header, pass --header");
    }
    if (in_.hashtag_line != 0) {
      in_.warn(in_.hashtag_line,
               "read as a comment, like all such; if it is an edge, put its first id in quotes");
    }
  }

  // In the order of the ids, so that the order of the lines changes no sample.
  void renumber() {
    std::vector<std::pair<std::string, int>> all(numbers_.begin(), numbers_.end());
    numbers_ = {};
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
      return vertex_names::precedes(a.first, b.first);
    });
    std::vector<int> places(all.size());
    std::vector<std::string> texts;
    texts.reserve(all.size());
    for (auto& [text, number] : all) {
      places[number] = static_cast<int>(texts.size());
      texts.push_back(std::move(text));
    }
    for (file_edge& e : in_.graph.edges) e = {places[e.source], places[e.target]};
    in_.graph.names = vertex_names{std::move(texts)};
  }

  graph_reader& in_;
  char separator_ = ' ';
  fields header_;
  std::size_t width_ = 0;
  columns at_;
  bool are_integers_ = false;
  std::unordered_map<std::string, int> numbers_;
};

}  // namespace

void read_edge_list(graph_reader& in, std::string_view line) {
  const std::string kind = in.banner.empty() ? "" : in.banner[0];
  if (kind == "bip")
    in.fail(1,
            "a bipartite KONECT file uses each id for two vertices: give one side other ids, and "
            "drop this line");
  in.graph.is_symmetric = kind == "sym";
  edge_list{in}.read(line);
}

}  // namespace programs
