// What stands on the right of a `|`.
#pragma once

#include <thrand/detail/views/as_view.hpp>

#include <type_traits>
#include <utility>

namespace thrand::detail::pipes {

// `apply` makes a view from a view.
template <class Apply>
struct stage {
  Apply apply;

  template <class Range>
  [[nodiscard]] auto operator()(Range&& range) const {
    return apply(detail::as_view(std::forward<Range>(range)));
  }
};

template <class T>
inline constexpr bool is_stage = false;
template <class Apply>
inline constexpr bool is_stage<stage<Apply>> = true;

template <class First, class Second>
struct in_turn {
  First first;
  Second second;

  template <class View>
  auto operator()(const View& input) const {
    return second(first(input));
  }
};

template <class Left, class Right>
  requires is_view<Left> || is_stage<Right>
[[nodiscard]] auto operator|(Left&& left, const Right& right) {
  if constexpr (!is_stage<Right>) {
    static_assert(never<Right>, "thrand: a stage must follow |, such as views::transform(f)");
    return left;
  } else if constexpr (is_stage<std::remove_cvref_t<Left>>) {
    return stage<in_turn<std::remove_cvref_t<Left>, Right>>{{left, right}};
  } else {
    return right(std::forward<Left>(left));
  }
}

}  // namespace thrand::detail::pipes
