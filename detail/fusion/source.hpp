// The sources of stored data, and of a function of other sources.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/fusion/contracts.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>

#include <thrust/iterator/detail/any_system_tag.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// The widest load or store of a GPU thread.
inline constexpr int vector_bytes = 16;

template <class It>
concept plain_pointer = std::is_pointer_v<It> && !std::is_volatile_v<std::remove_pointer_t<It>>;

// The alignment that every load from an array has if the first has.
template <class Pointer, int Items>
inline constexpr std::size_t load_alignment = [] {
  const std::size_t bytes = Items * sizeof(std::remove_pointer_t<Pointer>);
  return min_of<std::size_t>(bytes & (0 - bytes), vector_bytes);
}();

template <class It, class Mode>
struct data_cursor {
  It it;
  std::int64_t position;
  std::int64_t moved = 0;

  THRAND_DETAIL_INLINE void load(int /*count*/) {}
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { position += n; }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE decltype(auto) operator[](int i) {
    if constexpr (Mode::aligned && plain_pointer<It>) {
      // Lets the compiler merge the accesses of a load.
      return static_cast<It>(
          __builtin_assume_aligned(it + position, load_alignment<It, Mode::items_per_load>))[i];
    } else if constexpr (std::is_pointer_v<It>) {
      return it[position + i];
    } else if constexpr (std::is_arithmetic_v<decltype(*it)>) {
      return *(it + static_cast<difference_of<It>>(position + i));
    } else {
      // A reference may point into its iterator, so a temporary one would not do.
      it += static_cast<difference_of<It>>(position + i - moved);
      moved = position + i;
      return *it;
    }
  }
};

// Any iterator that the library cannot see into.
template <class It>
struct data_source {
  static constexpr int packet_size = 1;
  static constexpr bool reads_memory =
      !std::same_as<typename thrust::iterator_system<It>::type, thrust::any_system_tag>;
  static constexpr bool is_costly = false;
  static constexpr bool is_slower_than_memory = false;
  static constexpr bool may_fault = true;  // in an iterator's own code

  It it;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned([[maybe_unused]] std::int64_t first,
                                                     std::uint32_t /*count*/) const {
    if constexpr (plain_pointer<It>) {
      return reinterpret_cast<std::uintptr_t>(it + first) %
                 load_alignment<It, Mode::items_per_load> ==
             0;
    } else {
      return true;
    }
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return data_cursor<It, Mode>{it, first + offset};
  }
};

static_assert(source<data_source<int*>> && cursor<data_cursor<int*, any_mode>>);

// The positions themselves, in a type that holds them.
template <class T>
struct position_source {
  static constexpr int packet_size = 1;
  static constexpr bool reads_memory = false;
  static constexpr bool is_costly = false;
  static constexpr bool is_slower_than_memory = false;
  static constexpr bool may_fault = false;

  T origin = 0;

  struct counter {
    T position;

    THRAND_DETAIL_INLINE void load(int /*count*/) {}
    THRAND_DETAIL_INLINE T operator[](int i) const { return position + static_cast<T>(i); }
    THRAND_DETAIL_INLINE void advance(std::uint32_t n) { position += static_cast<T>(n); }
  };

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t /*first*/,
                                                     std::uint32_t /*count*/) const {
    return true;
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE counter cursor(std::int64_t first,
                                                    std::uint32_t offset) const {
    return {static_cast<T>(origin + first + offset)};
  }
};

// A source from one of its positions on.
template <class Source>
struct later_source : Source {
  std::int64_t start;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    return Source::template is_aligned<Mode>(start + first, count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return Source::template cursor<Mode>(start + first, offset);
  }
};

// A tuple that stays an aggregate, so that cursors are built in place and sources copy trivially.
template <std::size_t I, class T>
struct slot {
  T value;
};

template <class Indices, class... T>
struct slots;

template <std::size_t... I, class... T>
struct slots<std::index_sequence<I...>, T...> : slot<I, T>... {};

template <class Mode, class How, class Inputs>
struct mapped_cursor;

template <class Mode, class How, std::size_t... I, class... Cursor>
struct mapped_cursor<Mode, How, slots<std::index_sequence<I...>, Cursor...>> {
  How how;
  slots<std::index_sequence<I...>, Cursor...> inputs;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void load(int count) { (inputs.slot<I, Cursor>::value.load(count), ...); }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) {
    (inputs.slot<I, Cursor>::value.advance(n), ...);
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE decltype(auto) operator[](int i) {
    if constexpr (requires { requires How::is_lazy; }) {
      return how.template apply<Mode>(i, inputs.slot<I, Cursor>::value...);
    } else {
      return how.template apply<Mode>(inputs.slot<I, Cursor>::value[i]...);
    }
  }
};

// The shortcuts of the one costly source among these. A block has room for no more.
template <class... Source>
struct lone_shortcuts {
  using type = shortcut_list<>;
};

template <class First, class... Rest>
struct lone_shortcuts<First, Rest...> {
  using type = std::conditional_t<
      !First::is_costly, typename lone_shortcuts<Rest...>::type,
      std::conditional_t<(Rest::is_costly || ...), shortcut_list<>, shortcuts_of<First>>>;
};

// `how.apply<Mode>(x...)` of the elements of several sources. If `How::is_lazy`, it is given a
// number and the cursors instead, and reads that item of those that it needs.
template <class How, class Inputs>
struct mapped_source;

template <class How, std::size_t... I, class... Source>
struct mapped_source<How, slots<std::index_sequence<I...>, Source...>> {
  static constexpr int packet_size = max_of(Source::packet_size...);
  static constexpr bool reads_memory = (Source::reads_memory || ...);
  static constexpr bool is_costly = (Source::is_costly || ...) || requires { requires How::draws; };
  static constexpr bool is_slower_than_memory =
      !reads_memory && (Source::is_slower_than_memory || ...);
  static constexpr bool may_fault = true;
  using shortcuts = typename lone_shortcuts<Source...>::type;

  How how;
  slots<std::index_sequence<I...>, Source...> inputs;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    return (inputs.slot<I, Source>::value.template is_aligned<Mode>(first, count) && ...);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    using cursors = slots<std::index_sequence<I...>,
                          decltype(std::declval<const Source&>().template cursor<Mode>(0, 0))...>;
    return mapped_cursor<Mode, How, cursors>{
        how, {{inputs.slot<I, Source>::value.template cursor<Mode>(first, offset)}...}};
  }
};

THRAND_DETAIL_ANY_SPACE
template <class How, source... Source>
THRAND_DETAIL_INLINE auto map(const How& how, const Source&... sources) {
  using inputs = slots<std::index_sequence_for<Source...>, Source...>;
  return mapped_source<How, inputs>{how, {{sources}...}};
}

}  // namespace thrand::detail
