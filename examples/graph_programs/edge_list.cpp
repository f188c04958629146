// An edge a line: SNAP, KONECT, CSV and TSV.
#include "formats.hpp"

#include <limits>
#include <unordered_map>
#include <utility>

namespace programs {
namespace {

constexpr std::size_t absent = std::string::npos;

char separator_of(std::string_view line) {
  fields row;
  if (split(line, ' ', row) && row.size() >= 2 && is_integer(row[0]) && is_integer(row[1]))
    return ' ';
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (split(trimmed(line), separator, row) && row.size() >= 2) return separator;
  }
  return ' ';
}

// The first column with one of these titles, whatever its case and punctuation, and with or without
// "id".
std::size_t column_of(const fields& header, std::initializer_list<std::string_view> titles) {
  for (std::size_t i = 0; i < header.size(); ++i) {
    std::string title = lower_case(header[i]);
    std::erase_if(title,
                  [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.' || c == ':'; });
    if (title.ends_with("id")) title.resize(title.size() - 2);
    if (title.ends_with("node")) title.resize(title.size() - 4);
    if (std::find(titles.begin(), titles.end(), title) != titles.end()) return i;
  }
  return absent;
}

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
    in_.split_row(line, separator_, first);
    width_ = first.size();
    bool more = in_.next_row(line);
    if (more) in_.split_row(line, separator_, row);

    const bool has_header = in_.options.header.value_or(is_header(first, row));
    if (has_header) {
      find_columns(first, first_line);
    } else {
      add(first, first_line);
    }
    for (; more; more = in_.next_row(line)) {
      in_.split_row(line, separator_, row);
      add(row, in_.number());
    }
    if (!has_header && !in_.options.header && !are_integers_) doubt_first_edge(first_line);
    renumber();
  }

 private:
  static std::pair<std::size_t, std::size_t> titled_ends(const fields& header) {
    return {
        column_of(header, {"source", "src", "from", "start", "origin", "node1", "id1", "vertex1"}),
        column_of(header, {"target", "tgt", "dst", "dest", "destination", "to", "end", "node2",
                           "id2", "vertex2"})};
  }

  // A row of words is a header if it has known titles, or stands over numbers.
  [[nodiscard]] bool is_header(const fields& first, const fields& second) const {
    if (first.size() < 2 || std::any_of(first.begin(), first.end(), [](const auto& x) {
          return number_in<double>(x).has_value();
        })) {
      return false;
    }
    const auto [source, target] = titled_ends(first);
    if (source != absent && target != absent) return true;
    if (second.size() >= 2 && is_integer(second[0]) && is_integer(second[1]) && !in_.options.names)
      return true;
    return second.size() > 2 && first.size() > 2 && !first[2].empty() &&
           number_in<double>(second[2]);
  }

  void find_columns(const fields& header, std::int64_t line) {
    const auto [source, target] = titled_ends(header);
    if (source != absent && target != absent) {
      source_ = source;
      target_ = target;
    } else if (header[0].empty() || (source != absent && source != 0) ||
               (target != absent && target != 1)) {
      in_.fail(line, "cannot tell which columns are the ends: title them source and target");
    }
    weight_ = column_of(header, {"weight", "weights", "w"});
    if (weight_ == absent && width_ == 3 && source_ + target_ == 1) weight_ = 2;
    if (weight_ == absent && in_.options.weighted) {
      in_.fail(line, "no column is titled weight, for --weighted");
    }
  }

  void add(fields& row, std::int64_t line) {
    while (row.size() > width_ && row.back().empty()) row.pop_back();
    if (in_.graph.edges.empty() && (row.size() < 2 || row[1].empty()) && target_ == 1) {
      in_.fail(line, "expected a source and a target; if this is a title, start it with #");
    }
    if (row.size() <= std::max(source_, target_)) {
      in_.fail(line, "expected a source and a target, but found only " + shown(row[0]));
    }
    const int source = vertex_of(row[source_], line);
    in_.graph.edges.push_back({source, vertex_of(row[target_], line)});
    // Between blanks, a missing field cannot be told from the rest, while words after numbers can.
    const bool is_short = separator_ == ' ' && row.size() < std::min<std::size_t>(width_, 3);
    const bool is_long = row.size() > width_ && !(separator_ == ' ' && are_integers_ && width_ > 2);
    if (is_short || is_long) {
      in_.fail(line, "found " + std::to_string(row.size()) + " fields, but the first row has " +
                         std::to_string(width_));
    }
    if (!in_.options.weighted) return;
    if (weight_ >= row.size() || row[weight_].empty())
      in_.fail(line, "there is no weight, for --weighted");
    if (separator_ == ';') std::replace(row[weight_].begin(), row[weight_].end(), ',', '.');
    in_.graph.weights.push_back(in_.weight_in(row[weight_], line));
  }

  int vertex_of(const std::string& id, std::int64_t line) {
    const auto [entry, is_new] = numbers_.try_emplace(id, static_cast<int>(numbers_.size()));
    if (!is_new) return entry->second;
    if (id.empty()) in_.fail(line, "a vertex id is empty");
    if (id.find('\t') != absent) in_.fail(line, "the id " + shown(id) + " has a tab in it");
    if (numbers_.size() > std::numeric_limits<int>::max())
      in_.fail(line, "past the limit of 2^31 - 1 vertices");
    if (numbers_.size() == 1) are_integers_ = is_integer(id) && !in_.options.names;
    if (is_integer(id) != are_integers_ && !in_.options.names) {
      in_.fail(line, "the id " + shown(id) +
                         (are_integers_ ? " is not an integer, but those before it are"
                                        : " is an integer, but those before it are not") +
                         "; if all are names, pass --names");
    }
    return entry->second;
  }

  // Over names, a header with unknown titles looks like an edge whose ends appear nowhere else.
  void doubt_first_edge(std::int64_t line) const {
    const auto& edges = in_.graph.edges;
    const auto is_apart = [](file_edge e) { return e.source > 1 && e.target > 1; };
    if (edges.size() < 2 || !std::all_of(edges.begin() + 1, edges.end(), is_apart)) return;
    std::fprintf(stderr, "warning: %s:%s: read as an edge; if it is a header, pass --header\n",
                 in_.path().c_str(), std::to_string(line).c_str());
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
  std::size_t width_ = 0, source_ = 0, target_ = 1, weight_ = 2;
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
