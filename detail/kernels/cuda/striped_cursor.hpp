// A cursor over one column of a tile: its item i lies Width positions after item i - 1, and it
// advances by rows. A packet lies across the columns of neighbouring lanes, so each of those
// computes one of the next few rows, and they trade. Only random leaves are traded. Functors and
// stored data stay with the lane that was given them, since they may refer to its own variables.
#pragma once

#include <thrand/detail/fusion/reversed_source.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// In place of the position at which a partial tile ends.
struct whole_tile {};

// How many of the `wanted` items from an offset are in the tile.
__device__ __forceinline__ int items_within(whole_tile /*end*/, int /*offset*/, int wanted) {
  return wanted;
}
__device__ __forceinline__ int items_within(int end, int offset, int wanted) {
  return min_of(end - offset, wanted);
}

template <class Mode, class Source, class T, int Size>
__device__ __forceinline__ void load_items(const Source& source, std::int64_t first,
                                           std::uint32_t offset, int count, T (&items)[Size]) {
  if (count <= 0) return;
  cursor auto values = source.template cursor<Mode>(first, offset);
  values.load(count);
  THRAND_DETAIL_UNROLL
  for (int i = 0; i < Size; ++i) {
    if (i < count) items[i] = values[i];
  }
}

template <class Leaf>
using leaf_cursor =
    decltype(std::declval<const Leaf&>().template cursor<kernel_mode<Leaf::packet_size, false>>(0,
                                                                                                0));

template <class Leaf>
using leaf_item = std::remove_cvref_t<decltype(std::declval<leaf_cursor<Leaf>&>()[0])>;

// Lanes pass such items to each other as words.
template <class Leaf, class T = leaf_item<Leaf>>
concept traded = Leaf::packet_size > 1 && sizeof(T) <= 32 &&
                 std::semiregular<T>&& std::is_trivially_copy_constructible_v<
                     T>&& std::is_trivially_destructible_v<T>;

// `difference_from_first` for the traded leaves of a source. A false difference only costs time.
template <class Leaf>
__device__ __forceinline__ std::uint32_t leaf_difference([[maybe_unused]] const Leaf& leaf) {
  if constexpr (traded<Leaf>) {
    return leaf.identity([](const auto&... part) {
      return (detail::difference_from_first<Leaf::packet_size>(part) | ...);
    });
  } else {
    return 0;
  }
}

template <class How, std::size_t... I, class... Source>
__device__ __forceinline__ std::uint32_t leaf_difference(
    const mapped_source<How, slots<std::index_sequence<I...>, Source...>>& source) {
  return (leaf_difference(source.inputs.slot<I, Source>::value) | ...);
}

template <class Source>
__device__ __forceinline__ std::uint32_t leaf_difference(const reversed_source<Source>& source) {
  return leaf_difference(source.forward);
}

// Among Size neighbouring lanes, item i of lane j becomes item j of lane i.
template <class T, int Size>
__device__ __forceinline__ void transpose(T (&items)[Size], int lane) {
  THRAND_DETAIL_UNROLL
  for (int distance = 1; distance < Size; distance *= 2) {
    const bool is_upper = (lane & distance) != 0;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Size; ++i) {
      if ((i & distance) != 0) continue;
      const T low = items[i];
      const T high = items[i + distance];
      T given = high;
      if (is_upper) given = low;
      const T got =
          shuffled(given, [=](std::uint32_t word) { return __shfl_xor_sync(~0U, word, distance); });
      items[i] = low;
      items[i + distance] = got;
      if (is_upper) {
        items[i] = got;
        items[i + distance] = high;
      }
    }
  }
}

// A lane's place in a tile: its first item is at start + column.
template <int Width, class End>
struct stripe {
  static constexpr int width = Width;
  int start;
  int column;
  End end;
};

// The whole warp loads together.
template <class Mode, class Leaf, class Stripe>
struct trading_cursor {
  static constexpr int size = Leaf::packet_size;

  Leaf leaf;
  Stripe place;
  leaf_item<Leaf> packets[Mode::items_per_load / size][size]{};

  __device__ __forceinline__ void load(int rows) {
    const int member = place.column % size;
    THRAND_DETAIL_UNROLL
    for (int row = 0; row < Mode::items_per_load; row += size) {
      if (row >= rows) break;
      const int offset = place.start + (row + member) * Stripe::width + place.column - member;
      const bool has_row = row + size <= rows || row + member < rows;
      detail::load_items<kernel_mode<size, Mode::aligned>>(
          leaf, 0, offset, has_row ? items_within(place.end, offset, size) : 0,
          packets[row / size]);
      detail::transpose(packets[row / size], member);
    }
  }

  __device__ __forceinline__ auto operator[](int i) const { return packets[i / size][i % size]; }
  __device__ __forceinline__ void advance(int rows) { place.start += rows * Stripe::width; }
};

// Its items must be read in order.
template <class Leaf, int Width>
struct lone_cursor {
  leaf_cursor<Leaf> values;
  int row = 0;

  __device__ __forceinline__ void load(int /*rows*/) {}
  __device__ __forceinline__ void advance(int rows) { row -= rows; }

  __device__ __forceinline__ decltype(auto) operator[](int i) {
    values.advance((i - row) * Width);
    row = i;
    values.load(1);
    return values[0];
  }
};

template <class Mode, bool Backward = false>
struct striped {
  template <class Leaf, class Stripe>
  __device__ __forceinline__ static auto cursor_of(const Leaf& leaf, const Stripe& place) {
    using read = std::conditional_t<Backward, reversed_source<Leaf>, Leaf>;
    if constexpr (traded<Leaf>) {
      return trading_cursor<Mode, read, Stripe>{read{leaf}, place};
    } else {
      return lone_cursor<read, Stripe::width>{
          read{leaf}.template cursor<kernel_mode<Leaf::packet_size, false>>(
              place.start + place.column, 0)};
    }
  }

  template <class Source, class Stripe>
  __device__ __forceinline__ static auto cursor_of(const reversed_source<Source>& source,
                                                   const Stripe& place) {
    return striped<Mode, !Backward>::cursor_of(source.forward, place);
  }

  template <class How, std::size_t... I, class... Source, class Stripe>
  __device__ __forceinline__ static auto cursor_of(
      const mapped_source<How, slots<std::index_sequence<I...>, Source...>>& source,
      const Stripe& place) {
    using cursors = slots<std::index_sequence<I...>,
                          decltype(cursor_of(std::declval<const Source&>(), place))...>;
    return mapped_cursor<Mode, How, cursors>{
        source.how, {{cursor_of(source.inputs.slot<I, Source>::value, place)}...}};
  }
};

}  // namespace thrand::detail
