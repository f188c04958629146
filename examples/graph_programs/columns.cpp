#include "columns.hpp"

#include <initializer_list>

namespace programs {
namespace {

constexpr std::size_t absent = columns::absent;

// Whatever its case and punctuation, with or without "id", and without a note such as Neo4j's in
// ":START_ID(Person)" or "weight:float".
std::string plain_title(const std::string& text) {
  std::string title = lower_case(text.substr(0, std::min(text.find('('), text.find(':', 1))));
  std::erase_if(title,
                [](char c) { return std::string_view{" _-.:#"}.find(c) != std::string::npos; });
  for (const std::string_view ending : {"id", "node"}) {
    if (title != ending && title.ends_with(ending)) title.resize(title.size() - ending.size());
  }
  return title;
}

// What a row says, if it is one of titles.
class titles {
 public:
  explicit titles(const fields& row) : texts_{row}, plain_{row} {
    for (std::string& title : plain_) title = plain_title(title);
    while (first < row.size() && (row[first].empty() || row[first].starts_with("Unnamed: ")))
      ++first;
    // Two titles of one style go before a mixed pair, as in "source,from,to".
    take_ends({"source", "src", "origin"}, {"target", "tgt", "dst", "dest", "destination"});
    take_ends({"from"}, {"to"});
    take_ends({"node1", "id1", "vertex1"}, {"node2", "id2", "vertex2"});
    // Beside other columns, a bare start and end are as likely to be times.
    const std::size_t start = find({"start"});
    if (start != absent && (row.size() - first <= 3 || lower_case(row[start]) != "start")) {
      take_ends({"start"}, {"end"});
    }
    are_one_set = source != absent;
    take_ends({"user", "customer"}, {"item", "movie", "product"});
  }

  [[nodiscard]] std::size_t find(std::initializer_list<std::string_view> words) const {
    const auto at = std::find_first_of(plain_.begin(), plain_.end(), words.begin(), words.end());
    return at == plain_.end() ? absent : static_cast<std::size_t>(at - plain_.begin());
  }

  // The columns that have exactly this title, or else have it in another case.
  [[nodiscard]] std::vector<std::size_t> named(const std::string& title) const {
    std::vector<std::size_t> exact;
    std::vector<std::size_t> loose;
    for (std::size_t i = 0; i < texts_.size(); ++i) {
      if (texts_[i] == title) exact.push_back(i);
      if (lower_case(texts_[i]) == lower_case(title)) loose.push_back(i);
    }
    return exact.empty() ? loose : exact;
  }

  [[nodiscard]] bool are_named_in(const fields& option) const {
    return std::any_of(option.begin(), option.end(), [&](const std::string& column) {
      return !is_integer(column) && !named(column).empty();
    });
  }

  // Which end of a triple is the source differs from field to field.
  [[nodiscard]] bool are_of_triples() const {
    return find({"head", "subject"}) != absent && find({"tail", "object"}) != absent;
  }

  // As pandas and R title the columns of an array: 0, 1, 2, or V1, V2.
  [[nodiscard]] bool say_nothing() const {
    bool count = texts_.size() >= first + 2;
    for (std::size_t i = first; i < texts_.size(); ++i)
      count &= texts_[i] == std::to_string(i - first);
    return count || (first != 0 && texts_.size() == first + 2 && !is_quantity(texts_[first]) &&
                     texts_[first].size() <= 2 && texts_[first + 1].size() <= 2);
  }

  // One of the first two is no vertex.
  [[nodiscard]] bool lead_with_other() const {
    return std::min(time(), find({"id", "index", "idx", "weight", "rating", "score", "type",
                                  "label", "relation"})) < first + 2;
  }

  [[nodiscard]] std::size_t time() const {
    return find({"t", "ts", "time", "timestamp", "date", "datetime", "day", "year"});
  }

  [[nodiscard]] std::string listed() const {
    std::string all;
    for (std::size_t i = first; i < texts_.size(); ++i) all += (i == first ? "" : ",") + texts_[i];
    return shown(all);
  }

  // The first column after any unnamed index.
  std::size_t first = 0;
  std::size_t source = absent, target = absent;
  // Sources and targets are the same kind of thing.
  bool are_one_set = false;

 private:
  void take_ends(std::initializer_list<std::string_view> from,
                 std::initializer_list<std::string_view> to) {
    if (source != absent || find(from) == absent || find(to) == absent) return;
    source = find(from);
    target = find(to);
  }

  fields texts_, plain_;
};

bool is_words_over_numbers(const fields& first, const fields& second, bool ids_may_mix) {
  if (first.size() < 2 || std::any_of(first.begin(), first.end(), is_quantity)) return false;
  for (std::size_t i = ids_may_mix ? 2 : 0; i < std::min(first.size(), second.size()); ++i) {
    // Among the ends, names such as 7e10 and 10.0.0.1 show nothing.
    if (!first[i].empty() && (i < 2 ? is_whole(second[i]) : is_quantity(second[i]))) return true;
  }
  return false;
}

// NumPy writes a header so. Gives nothing unless the comment has a title for each column.
fields titles_in_comment(const graph_reader& in, std::string_view separator, std::size_t width) {
  if (in.preface.empty()) return {};
  const std::string& text = in.preface.back().text;
  fields row;
  for (const std::string_view between : {separator, blanks, std::string_view{","}}) {
    if (split(text.substr(std::min(text.find_first_not_of("#%/"), text.size())), between, row) &&
        row.size() == width && !row.back().empty()) {
      return row;
    }
  }
  return {};
}

std::size_t place_of(const graph_reader& in, const titles& header, const std::string& option,
                     const std::string& column, std::size_t width) {
  std::size_t place = number_in<std::size_t>(column).value_or(0) - 1;
  if (!is_integer(column)) {
    const auto found = header.named(column);
    if (found.size() != 1) {
      in.fail(option + ": " + (found.empty() ? "no" : "more than one") + " column is titled " +
              shown(column));
    }
    place = found[0];
  }
  if (place >= width) {
    in.fail(option + ": there is no column " + column + ", since the first row has " +
            std::to_string(width));
  }
  return place;
}

void take_option(const graph_reader& in, const titles& header, columns& at) {
  std::vector<std::size_t> places;
  for (const std::string& column : in.options.columns) {
    const std::size_t place = place_of(in, header, "--columns", column, at.width);
    if (std::find(places.begin(), places.end(), place) != places.end()) {
      in.fail("--columns: column " + std::to_string(place + 1) + " is named twice");
    }
    places.push_back(place);
  }
  at.source = places.at(0);
  at.target = places.at(1);
  if (places.size() == 3) at.weight = places[2];
}

// After the other columns are known.
void take_time_and_type(const graph_reader& in, const titles& header, columns& at) {
  const auto take = [&](const std::string& option, const std::string& column) {
    if (column.empty()) return absent;
    const std::size_t place = place_of(in, header, option, column, at.width);
    const char* const role = place == at.source                          ? "the source"
                             : place == at.target                        ? "the target"
                             : place == at.weight && in.options.weighted ? "the weight"
                                                                         : nullptr;
    const std::string cause = option + ": column " + std::to_string(place + 1) + " is ";
    if (role != nullptr) in.fail(cause + role + " too: name the others with --columns");
    if (place == at.time) in.fail(cause + "the time too");
    return place;
  };
  at.time = take("--time", in.options.time_column);
  at.type = take("--type", in.options.type_column);
  // Then the third column is no end, whatever it looks like.
  at.are_declared |= std::min(at.time, at.type) == at.source + 2;
}

[[noreturn]] void ask_for_columns(const graph_reader& in, std::int64_t line, const titles& header) {
  in.fail(line,
          "cannot tell which columns are the ends from the titles " + header.listed() +
              ": pass --columns SOURCE,TARGET, by title or number" +
              (in.options.bipartite
                   ? ""
                   : ", and --bipartite if they are two sets of vertices, as users and items"));
}

// `are_certain` is false of a comment, which may be any sentence.
void take_titles(const graph_reader& in, std::int64_t line, const titles& header, bool are_certain,
                 columns& at) {
  if (header.source != absent) {
    if (!header.are_one_set && !in.options.bipartite) {
      in.fail(line, "the titles " + header.listed() +
                        " are of two sets of vertices, which may use the same ids: pass "
                        "--bipartite to keep them apart, or --columns if they are one set");
    }
    at.source = header.source;
    at.target = header.target;
    at.are_declared = true;
    return;
  }
  const bool may_come_first = !header.lead_with_other() && !header.are_of_triples();
  if (!may_come_first || (are_certain && !header.say_nothing() && !in.options.bipartite)) {
    ask_for_columns(in, line, header);
  }
  at.source = header.first;
  at.target = header.first + 1;
}

}  // namespace

columns columns_of(const graph_reader& in, std::string_view separator, const fields& first,
                   const fields& second, bool has_row_names) {
  const read_options& options = in.options;
  columns at;
  at.width = first.size();
  fields indexed = first;
  if (has_row_names) indexed.emplace(indexed.begin());
  const titles row{indexed};
  fields named = options.columns;
  for (const std::string& column : {options.time_column, options.type_column}) {
    if (!column.empty()) named.push_back(column);
  }
  const bool is_known = row.source != absent || row.are_of_triples() || row.are_named_in(named) ||
                        (row.first != 0 && row.say_nothing() && is_whole(second[0]));
  at.header_is_inferred =
      !options.header && !is_known && is_words_over_numbers(indexed, second, options.names);
  at.has_header = options.header.value_or(is_known || at.header_is_inferred);

  // A header of counts titles no column.
  const bool is_titled = at.has_header && !std::all_of(first.begin(), first.end(), is_integer);
  if (at.has_header)
    at.width = is_titled ? indexed.size() : std::max(second.size(), std::size_t{2});
  const fields comment = at.has_header ? fields{} : titles_in_comment(in, separator, at.width);
  const titles header{is_titled ? indexed : comment};
  const std::int64_t line = comment.empty() ? in.number() : in.preface.back().number;

  at.weight = absent;
  if (!options.columns.empty()) {
    at.are_declared = true;
    take_option(in, header, at);
  } else if (is_titled || header.source != absent || (at.width > 2 && !comment.empty())) {
    take_titles(in, line, header, is_titled, at);
    // Between blanks, titles cannot be told from a sentence.
    if (!is_titled && separator == blanks && (at.source != 0 || at.target != 1)) {
      ask_for_columns(in, line, header);
    }
  }

  const bool has_titles = is_titled || header.source != absent || header.are_named_in(named);
  const auto is_free = [&](std::size_t i) { return i != at.source && i != at.target; };
  if (has_titles && is_free(header.find({"type"}))) at.kind = header.find({"type"});
  std::size_t titled = header.find({"weight", "weights", "w"});
  if (titled == absent && header.source != absent && !header.are_one_set)
    titled = header.find({"rating"});
  if (has_titles && at.weight == absent && is_free(titled)) at.weight = titled;
  // It follows the ends if they come first, and no other column might be it.
  const std::size_t third = header.first + 2;
  if (at.weight == absent && !is_free(third - 2) && !is_free(third - 1) &&
      (!is_titled || (at.width == third + 1 && header.time() != third))) {
    at.weight = third;
  }
  if (at.weight == absent && options.weighted) {
    in.fail(line,
            "no column is titled weight, for --weighted: pass --columns SOURCE,TARGET,WEIGHT");
  }
  take_time_and_type(in, header, at);
  return at;
}

}  // namespace programs
