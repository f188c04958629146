// Numbers the vertices of a batch in the order in which they come, on one thread.
#pragma once

#include <thrand/detail/graph/batch_job.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
class vertex_numbers {
 public:
  explicit vertex_numbers(const exec_policy& exec)
      : exec_{exec}, names_{exec}, last_stage_{exec}, slots_{exec} {}

  [[nodiscard]] const uvector<std::int64_t>& names() const { return names_; }

  // Replaces n names with their numbers, and leaves padding as it is. If there is a frontier, it
  // gets each vertex once, or with `only_new` those that no earlier stage had.
  void number(std::int64_t* items, std::int64_t n, std::int64_t most_vertices,
              uvector<std::uint32_t>* frontier, bool only_new) {
    auto count = static_cast<std::uint32_t>(names_.size());
    make_room(min_of(count + n, most_vertices));
    ++stage_;
    if (frontier != nullptr) *frontier = uvector<std::uint32_t>(names_.size(), exec_);
    std::uint32_t* const listed = frontier != nullptr ? frontier->data() : nullptr;
    std::int64_t* const names = names_.data();
    std::uint16_t* const last_stage = last_stage_.data();
    const table slots{slots_.data(), static_cast<std::uint32_t>(slots_.size()), names};
    std::size_t reached = 0;
    for (std::int64_t i = 0; i < n; ++i) {
      if (i + ahead < n) __builtin_prefetch(slots.first + slots.home_of(items[i + ahead]));
      if (items[i] == graph::padding) continue;
      std::uint32_t& number = slots.find(items[i]);
      const bool is_new = number == empty;
      if (is_new) names[number = count++] = items[i];
      items[i] = number;
      if (listed == nullptr || (!is_new && (only_new || last_stage[number] == stage_))) continue;
      last_stage[number] = stage_;
      listed[reached++] = number;
    }
    names_.resize(count);
    last_stage_.resize(count);
    if (frontier != nullptr) frontier->resize(reached);
  }

 private:
  static constexpr std::uint32_t empty = 0xffffffff;
  static constexpr int ahead = 16;

  // A slot holds only a number, so that the table stays in the cache.
  struct table {
    std::uint32_t* first;
    std::uint32_t size;
    const std::int64_t* names;

    [[nodiscard]] std::uint32_t home_of(std::int64_t name) const {
      return multiply_wide(hash_of_name(name), size).high;
    }

    [[nodiscard]] std::uint32_t& find(std::int64_t name) const {
      std::uint32_t at = home_of(name);
      while (first[at] != empty && names[first[at]] != name) at = at + 1 == size ? 0 : at + 1;
      return first[at];
    }
  };

  void make_room(std::int64_t vertices) {
    const auto count = static_cast<std::uint32_t>(names_.size());
    names_.resize(static_cast<std::size_t>(vertices));
    last_stage_.resize(names_.size());
    if (2 * names_.size() < slots_.size()) return;
    const auto size = min_of<std::size_t>(4 * names_.size() + 1, empty);
    slots_ = uvector<std::uint32_t>(size, exec_);
    const table slots{slots_.data(), static_cast<std::uint32_t>(size), names_.data()};
    std::fill_n(slots.first, size, empty);
    for (std::uint32_t number = 0; number < count; ++number)
      slots.find(slots.names[number]) = number;
  }

  exec_policy exec_;
  uvector<std::int64_t> names_;
  uvector<std::uint16_t> last_stage_;  // in which each vertex joined the frontier
  uvector<std::uint32_t> slots_;
  std::uint16_t stage_ = 0;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
