#pragma once

#include <thrand/random/sampler_iterator.hpp>
#include <thrand/views/zip.hpp>

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

namespace thrand {
namespace detail {

template <class Dist, class Key>
concept drawn_with = requires(Key k, Dist dist) { thrand::make_random_iterator(k, dist); };

template <class Key, class... Dist>
auto random_view(const Key& k, std::int64_t n, const Dist&... dists) {
  if constexpr (sizeof...(Dist) == 0 || !(drawn_with<Dist, Key> && ...)) {
    static_assert(never<Key>, "thrand: views::random takes a key, distributions, and a size");
    return views::iota(n);
  } else if constexpr (sizeof...(Dist) == 1) {
    return view{thrand::make_random_iterator(k, dists...), n};
  } else {
    const auto keys = k.template split<sizeof...(Dist)>();
    return [&]<std::size_t... J>(std::index_sequence<J...> /*each*/) {
      return views::zip(view{thrand::make_random_iterator(keys[J], dists), n}...);
    }(std::index_sequence_for<Dist...>{});
  }
}

}  // namespace detail

namespace views {

/// random(key, dist, n) is the first n elements of make_random_iterator(key, dist). With several
/// distributions or samplers before n it has tuples, whose part j draws on `key.split<N>()[j]`.
template <detail::any_key Key, class First, class... Rest>
[[nodiscard]] auto random(const Key& k, const First& first, const Rest&... rest) {
  const auto all = std::tie(first, rest...);
  const auto& n = std::get<sizeof...(Rest)>(all);
  if constexpr (detail::integer<std::remove_cvref_t<decltype(n)>>) {
    return [&]<std::size_t... J>(std::index_sequence<J...> /*each*/) {
      return detail::random_view(k, static_cast<std::int64_t>(n), std::get<J>(all)...);
    }(std::index_sequence_for<Rest...>{});
  } else {
    static_assert(detail::never<Key>, "thrand: views::random ends with a size, an integer");
    return iota(0);
  }
}

}  // namespace views
}  // namespace thrand
