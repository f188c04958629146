// Whether an iterator's source reads all its random sequences a packet at a time.
#pragma once

#include <thrand/detail/iterators/cuda_adaptors.hpp>
#include <thrand/detail/iterators/make_source.hpp>

#include <utility>

namespace thrand::detail {

template <class It>
using source_for = decltype(detail::make_source(std::declval<const It&>()));

template <class Source>
inline constexpr bool drops_packets = false;
template <class It>
inline constexpr bool drops_packets<data_source<It>> = is_random<It>;
template <class Source>
inline constexpr bool drops_packets<reversed_source<Source>> = drops_packets<Source>;
template <class How, class Indices, class... Source>
inline constexpr bool drops_packets<mapped_source<How, slots<Indices, Source...>>> =
    (drops_packets<Source> || ...);

template <class It>
concept keeps_packets = is_random<It> && !drops_packets<source_for<It>>;

// Whether reading it in loads saves any work.
template <class It>
concept has_packets = is_random<It> && source_for<It>::packet_size > 1;

}  // namespace thrand::detail
