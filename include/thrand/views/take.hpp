#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/views/stage.hpp>

#include <cstdint>
#include <utility>

namespace thrand {
namespace detail {

struct take_stage {
  std::int64_t count;

  template <class View>
  auto operator()(const View& input) const {
    require(count >= 0, "thrand::views::take: the count is negative");
    if constexpr (is_filtered<View>) {
      return filtered_view{input.candidates(), min_of(count, input.limit())};
    } else {
      return detail::view_like(input, input.begin(), min_of(count, input.size()));
    }
  }
};

}  // namespace detail

namespace views {

/// `range | take(k)` has the first k elements, or all if there are fewer. It may follow a filter.
[[nodiscard]] inline auto take(std::int64_t count) {
  return detail::pipes::stage<detail::take_stage>{{count}};
}

template <class Range>
[[nodiscard]] auto take(Range&& range, std::int64_t count) {
  return views::take(count)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
