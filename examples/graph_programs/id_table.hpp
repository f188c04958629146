// Numbers the ids of an edge list.
#pragma once

#include "graph_reader.hpp"

#include <limits>

#include <unordered_map>

namespace programs {

// "7" for 7.0e+00. Nothing for a fraction or a name, or for a number that has lost its last digits,
// as 1.23457e+11 has. R writes 100000 as 1e+05, so the shortest forms are taken to be exact.
inline std::optional<std::string> as_integer(const std::string& id) {
  if (is_integer(id)) return id;
  if (!is_whole(id)) return std::nullopt;
  const double x = number_in<double>(id).value_or(0);
  if (std::abs(x) >= 0x1p53) return std::nullopt;
  std::string integer = std::to_string(static_cast<std::int64_t>(x));
  const auto digits = [](std::string_view text) {
    text = text.substr(0, text.find_first_of("eEdD"));
    return std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
  };
  if (digits(id) > 2 && digits(id) < digits(integer)) return std::nullopt;
  return integer;
}

class id_table {
 public:
  explicit id_table(const graph_reader& in) : in_{in} {}

  // Ids are numbered in the order in which they come.
  int number_of(const std::string& id) {
    int& number = entry_of(id);
    if (number == 0) {
      check(id);
      texts_.push_back(id);
      number = static_cast<int>(texts_.size());
    }
    return number - 1;
  }

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] bool has_names() const { return has_names_; }
  // Of an id that is not an integer.
  [[nodiscard]] bool contains(const std::string& name) const { return others_.contains(name); }

  // Empties the table. The list is in the order of the ids, so that the order of the lines changes
  // no sample. `places` says where each number went.
  id_list sorted(std::vector<int>& places) {
    small_ = decltype(small_){};
    others_ = decltype(others_){};
    if (!has_names_ && !in_.options.names) {
      if (rounded_.number != 0) {
        in_.fail(rounded_.number, "the id " + shown(rounded_.text) +
                                      " may have lost digits: save the ids as integers, or pass "
                                      "--names to take them as text");
      }
      for (std::string& id : texts_) {
        if (!is_integer(id)) id = as_integer(id).value_or(id);
      }
    }
    std::vector<std::pair<std::string, int>> all;
    all.reserve(texts_.size());
    for (std::string& id : texts_) all.emplace_back(std::move(id), static_cast<int>(all.size()));
    texts_ = decltype(texts_){};
    std::sort(all.begin(), all.end(),
              [](const auto& a, const auto& b) { return id_list::precedes(a.first, b.first); });
    places.resize(all.size());
    std::vector<std::string> ids;
    ids.reserve(all.size());
    for (auto& [id, number] : all) {
      if (ids.empty() || ids.back() != id) ids.push_back(std::move(id));
      places[number] = static_cast<int>(ids.size()) - 1;
    }
    return id_list{std::move(ids)};
  }

 private:
  // The id's number plus one, or 0. Most ids are small integers, which need no hashing.
  int& entry_of(const std::string& id) {
    const bool is_small = id.size() <= 7 && is_count(id) && (id[0] != '0' || id.size() == 1);
    if (!is_small) return others_[id];
    const std::size_t at = number_in<std::size_t>(id).value_or(0);
    if (at >= small_.size()) small_.resize(at + 1);
    return small_[at];
  }

  void check(const std::string& id) {
    if (id.empty()) in_.fail("a vertex id is empty");
    if (id.find('\t') != std::string::npos) {
      in_.fail("the id " + shown(id) + " has a tab in it; to split there, pass --separator tab");
    }
    if (texts_.size() == std::numeric_limits<int>::max()) {
      in_.fail("past the limit of 2^31 - 1 vertices");
    }
    if (id == "->" || id == "--") {
      in_.fail("expected a source and a target, with no " + id + " between: pass --columns 1,3");
    }
    if (is_integer(id)) {
      has_integers_ = true;
    } else if (!is_whole(id)) {
      has_names_ = true;
    } else if (rounded_.number == 0 && !as_integer(id)) {
      rounded_ = {id, in_.number()};
    }
    if (has_integers_ && has_names_ && !in_.options.names) {
      in_.fail(
          "the id " + shown(id) +
          (is_integer(id) ? " is an integer, but others are not"
                          : " is not an integer, but others are") +
          "; if the ends are in other columns, pass --columns; if all are names, pass --names");
    }
  }

  const graph_reader& in_;
  std::vector<std::string> texts_;
  std::vector<int> small_;
  std::unordered_map<std::string, int> others_;
  bool has_integers_ = false, has_names_ = false;
  numbered_line rounded_;
};

}  // namespace programs
