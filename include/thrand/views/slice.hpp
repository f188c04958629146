#pragma once

#include <thrand/detail/views/stage.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand {
namespace detail {

struct slice_stage {
  std::int64_t first, last;

  template <class View>
  View operator()(const View& input) const {
    if constexpr (is_filtered<View>) {
      static_assert(never<View>, "thrand: slice must come before a filter");
      return input;
    } else {
      if (first < 0 || first > last || last > input.size()) {
        throw std::invalid_argument{"thrand::views::slice: [" + std::to_string(first) + ", " +
                                    std::to_string(last) + ") is no part of a range of " +
                                    std::to_string(input.size())};
      }
      return detail::view_like(input, input.begin() + first, last - first);
    }
  }
};

}  // namespace detail

namespace views {

/// `range | slice(first, last)` has the elements from position `first` to just before `last`.
[[nodiscard]] inline auto slice(std::int64_t first, std::int64_t last) {
  return detail::pipes::stage<detail::slice_stage>{{first, last}};
}

template <class Range>
[[nodiscard]] auto slice(Range&& range, std::int64_t first, std::int64_t last) {
  return views::slice(first, last)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
