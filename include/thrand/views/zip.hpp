#pragma once

#include <thrand/detail/views/as_view.hpp>

#include <thrust/iterator/zip_iterator.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand {
namespace detail {

template <class View>
inline constexpr std::size_t containers_of = 0;
template <class It, std::size_t N>
inline constexpr std::size_t containers_of<view<It, N>> = N;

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
    owner_list<(containers_of<First> + ... + containers_of<Rest>)> owners{};
    std::size_t next = 0;
    const auto append = [&](const auto& some) {
      for (owner* const each : some) owners[next++] = each;
    };
    (append(owners_of(first)), ..., append(owners_of(rest)));
    return view{thrust::make_zip_iterator(cuda::std::make_tuple(first.begin(), rest.begin()...)),
                first.size(), owners};
  }
}

}  // namespace detail

namespace views {

/// Tuples of the elements of views, containers and spans of one size.
template <class First, class... Rest>
[[nodiscard]] auto zip(First&& first, Rest&&... rest) {
  return detail::zip_views(detail::as_view(std::forward<First>(first)),
                           detail::as_view(std::forward<Rest>(rest))...);
}

}  // namespace views
}  // namespace thrand
