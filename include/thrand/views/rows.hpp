#pragma once

#include <thrand/detail/views/stage.hpp>

#include <cstdint>
#include <utility>

namespace thrand {
namespace detail {

struct rows_stage {
  std::int64_t columns;

  template <class View>
  auto operator()(const View& input) const {
    if constexpr (is_filtered<View>) {
      static_assert(never<View>,
                    "thrand: rows cannot follow a filter: transform what it would drop to 0");
      return row_view{views::iota(0), 1};
    } else {
      return row_view<View>{input, columns};
    }
  }
};

}  // namespace detail

namespace views {

/// `range | rows(columns)` cuts a range into rows of that length. It is the last step. A reduction
/// then gives a result for each row, and a call that takes a matrix accepts it as one.
[[nodiscard]] inline auto rows(std::int64_t columns) {
  return detail::pipes::stage<detail::rows_stage>{{columns}};
}

template <class Range>
[[nodiscard]] auto rows(Range&& range, std::int64_t columns) {
  return views::rows(columns)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
