// The times in a file, which are numbers or dates.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace programs {

// Keeps each edge's time as it was written, and as a number to compare.
class edge_times {
 public:
  // These two throw std::invalid_argument with the cause, also for a time of another kind than the
  // first.
  void add(const std::string& text);
  // The greatest rank that is not later than this time, or -1.
  [[nodiscard]] std::int64_t rank_of(const std::string& text) const;

  // After the last `add`: for each edge, how many different times are earlier.
  [[nodiscard]] std::vector<std::int64_t> take_ranks();

  [[nodiscard]] std::string_view operator[](std::int64_t edge) const {
    return std::string_view{texts_}.substr(starts_[edge], starts_[edge + 1] - starts_[edge]);
  }

  [[nodiscard]] bool has_spaces() const { return texts_.find(' ') != std::string::npos; }

  enum class kind : std::uint8_t { none, number, date, date_with_zone };

 private:
  std::string texts_;
  std::vector<std::size_t> starts_{0};
  // It holds any 64-bit integer. Once the ranks are taken, these are sorted and different.
  std::vector<long double> values_;
  kind kind_ = kind::none;
};

}  // namespace programs
