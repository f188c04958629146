#pragma once

#include <thrand/random/brownian_bridge.hpp>
#include <thrand/views/transform.hpp>

#include <cstdint>
#include <utility>

namespace thrand {
namespace detail {

struct bridge_of {
  std::int64_t steps;

  template <class Normals>
  THRAND_DETAIL_INLINE brownian_bridge<Normals> operator()(Normals& normals) const {
    return {normals, steps};
  }
};

struct bridge_stage {
  std::int64_t steps;

  template <class View>
  auto operator()(const View& input) const {
    if constexpr (check_normals<typename View::value_type>()) {
      return transform_stage<bridge_of>{{steps}}(input);
    } else {
      return input;
    }
  }
};

}  // namespace detail

namespace views {

/// `paths | brownian_bridge(steps)` has a `thrand::brownian_bridge` for each element of
/// `views::sobol` or `views::draws`.
[[nodiscard]] inline auto brownian_bridge(std::int64_t steps) {
  detail::accepts_steps(steps);
  return detail::pipes::stage<detail::bridge_stage>{{steps}};
}

template <class Range>
[[nodiscard]] auto brownian_bridge(Range&& range, std::int64_t steps) {
  return views::brownian_bridge(steps)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
