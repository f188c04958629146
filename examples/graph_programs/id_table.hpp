// Numbers the ids of an edge list.
#pragma once

#include "graph_reader.hpp"

#include <limits>
#include <numeric>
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

  // The same for a whole number, which is quick if it has come before and is not too great.
  int number_of(std::uint64_t id) {
    if (id < small_.size() && small_[id] != 0) [[likely]]
      return small_[id] - 1;
    return number_by_text(id);
  }

  void prefetch(std::uint64_t id) const {
    if (id < small_.size()) __builtin_prefetch(&small_[id]);
  }

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] bool has_names() const { return has_names_; }
  // Of an id that is not an integer.
  [[nodiscard]] bool contains(const std::string& name) const { return others_.contains(name); }

  // Empties the table. The list is in the order of the ids, so that the order of the lines changes
  // no sample. `places` says where each number went.
  id_list sorted(std::vector<int>& places) {
    std::vector<int> order = std::exchange(small_, {});
    std::erase(order, 0);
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
    // If all are small numbers, their table has them in order.
    if (order.size() != texts_.size()) {
      order.resize(texts_.size());
      std::iota(order.begin(), order.end(), 1);
      std::ranges::sort(order, id_list::precedes,
                        [&](int entry) -> const std::string& { return texts_[entry - 1]; });
    }
    places.resize(order.size());
    std::vector<std::string> ids;
    ids.reserve(order.size());
    for (const int entry : order) {
      std::string& id = texts_[entry - 1];
      if (ids.empty() || ids.back() != id) ids.push_back(std::move(id));
      places[entry - 1] = static_cast<int>(ids.size()) - 1;
    }
    texts_ = decltype(texts_){};
    return id_list{std::move(ids)};
  }

 private:
  // The id's number plus one, or 0. Most ids are small integers, which need no hashing.
  int& entry_of(const std::string& id) {
    const bool is_small = id.size() <= 7 && is_count(id) && (id[0] != '0' || id.size() == 1);
    if (!is_small) return others_[id];
    return small_entry(number_in<std::size_t>(id).value_or(0));
  }

  // A greater id joins the small ones if that wastes little memory.
  int number_by_text(std::uint64_t id) {
    const int number = number_of(std::to_string(id));
    if (id / 16 < texts_.size()) small_entry(id) = number + 1;
    return number;
  }

  int& small_entry(std::size_t id) {
    if (id >= small_.size()) small_.resize(id + 1);
    return small_[id];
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
