#pragma once

#include <thrand/detail/views/as_view.hpp>

#include <thrust/iterator/zip_iterator.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace thrand {
namespace detail {

template <class First, class... Rest>
auto zip_views(const First& first, const Rest&... rest) {
  if constexpr (is_filtered<First> || (is_filtered<Rest> || ...)) {
    static_assert(never<First>, "thrand: zip and enumerate must come before a filter");
    return first;
  } else {
    for (const std::int64_t size : {first.size(), rest.size()...}) {
      if (size == first.size()) continue;
      throw std::invalid_argument{"thrand::views::zip: the sizes differ, " +
                                  std::to_string(first.size()) + " and " + std::to_string(size)};
    }
    return view{thrust::make_zip_iterator(cuda::std::make_tuple(first.begin(), rest.begin()...)),
                first.size()};
  }
}

}  // namespace detail

namespace views {

// Tuples of the elements of views, containers and spans of one size.
template <class First, class... Rest>
[[nodiscard]] auto zip(First&& first, Rest&&... rest) {
  return detail::zip_views(detail::as_view(std::forward<First>(first)),
                           detail::as_view(std::forward<Rest>(rest))...);
}

}  // namespace views
}  // namespace thrand
