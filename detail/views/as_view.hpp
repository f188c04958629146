// From whatever a stage or a consumer is given to a view.
#pragma once

#include <thrand/views/counted.hpp>
#include <thrand/views/iota.hpp>

#include <cstdint>
#include <cuda/std/span>
#include <span>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// For a static_assert in a branch. The branch returns something that later stages accept, so that
// its error is the only one.
template <class T>
inline constexpr bool never = false;

template <class Range>
concept is_view = std::is_base_of_v<pipes::view_base, std::remove_cvref_t<Range>>;

template <class View>
inline constexpr bool is_filtered = false;
template <class It, std::size_t N, bool Limited>
inline constexpr bool is_filtered<filtered_view<It, N, Limited>> = true;

// Whether `take` has followed a filter.
template <class View>
inline constexpr bool is_limited = false;
template <class It, std::size_t N>
inline constexpr bool is_limited<filtered_view<It, N, true>> = true;

template <class Range>
inline constexpr bool is_rows = false;
template <class View>
inline constexpr bool is_rows<row_view<View>> = true;

template <class Range>
concept not_rows = !is_rows<std::remove_cvref_t<Range>>;

// Another iterator over the same containers.
template <class View, class It>
auto view_like(const View& input, const It& first, std::int64_t size) {
  return view{first, size, owners_of(input)};
}

template <class Range>
inline constexpr bool is_span = false;
template <class T, std::size_t N>
inline constexpr bool is_span<std::span<T, N>> = true;
template <class T, std::size_t N>
inline constexpr bool is_span<cuda::std::span<T, N>> = true;

template <class Range>
concept has_iterators = requires(Range& range) { range.end() - range.begin(); };

template <class Range>
auto as_view(Range&& range) {
  if constexpr (is_view<Range>) {
    return range;
  } else if constexpr (is_span<std::remove_cvref_t<Range>>) {
    return views::counted(range.data(), static_cast<std::int64_t>(range.size()));
  } else if constexpr (!not_rows<Range>) {
    static_assert(never<Range>,
                  "thrand: views::rows must be the last step, before a call that takes rows");
    return range.elements();
  } else if constexpr (!has_iterators<Range>) {
    static_assert(never<Range>,
                  "thrand: expected a view, span or container with random access: wrap an iterator "
                  "in views::counted");
    return views::iota(0);
  } else if constexpr (!device_iterator<decltype(range.begin())>) {
    static_assert(never<Range>,
                  "thrand: this container is on the host: copy it to a uvector, or for a host "
                  "policy write thrand::view{first, n}");
    return views::iota(0);
  } else {
    static_assert(std::is_lvalue_reference_v<Range>,
                  "thrand: a view would outlive this temporary container: give it a name");
    if constexpr (requires { owner_of(range); }) {
      // Whether the view is written is for its consumer to say.
      using iterator = decltype(range.begin());
      auto* const first = const_cast<decltype(range.data())>(std::as_const(range).data());
      return view{iterator{first}, static_cast<std::int64_t>(range.size()),
                  owner_list<1>{owner_of(range)}};
    } else if constexpr (requires { owner_of(range.get_allocator()); }) {
      return view{range.begin(), range.end() - range.begin(),
                  owner_list<1>{owner_of(range.get_allocator())}};
    } else {
      return view{range.begin(), range.end() - range.begin()};
    }
  }
}

template <class Range>
using view_of = decltype(detail::as_view(std::declval<Range>()));

template <class Range>
using element_of = typename view_of<Range>::value_type;

// A view with one element for each position, filtered out or not.
template <class View>
const auto& candidates_of(const View& input) {
  if constexpr (is_filtered<View>) {
    return input.candidates();
  } else {
    return input;
  }
}

template <class View>
std::int64_t positions_of(const View& input) {
  return detail::candidates_of(input).size();
}

}  // namespace thrand::detail
