#pragma once

#include <thrand/detail/views/stage.hpp>
#include <thrand/views/iota.hpp>
#include <thrand/views/zip.hpp>

namespace thrand {
namespace detail {

struct add_positions {
  template <class View>
  auto operator()(const View& input) const {
    return detail::zip_views(views::iota(detail::positions_of(input)), input);
  }
};

}  // namespace detail

namespace views {

/// `range | enumerate` has tuples of a position, from 0, and an element.
inline constexpr detail::pipes::stage<detail::add_positions> enumerate{};

}  // namespace views
}  // namespace thrand
