// Fills each thread's array with its items of a tile, in the layouts that CUB's kernels use.
#pragma once

#include <thrand/detail/kernels/cuda/striped_cursor.hpp>

#include <thrust/version.h>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// Thread t has the items from t * Items on.
template <class Source, class T, int Items, class End>
__device__ __forceinline__ void load_blocked(const Source& source, int thread, T (&items)[Items],
                                             End end) {
  constexpr int size = Source::packet_size;
  const int offset = thread * Items;
  if constexpr (Items % size == 0 && std::is_same_v<End, whole_tile>) {
    if (source.template is_aligned<kernel_mode<Items, true>>(0, offset + Items)) {
      return detail::load_items<kernel_mode<Items, true>>(source, 0, offset, Items, items);
    }
  }
  detail::load_items<kernel_mode<(Items + size - 1) / size * size, false>>(
      source, offset, 0, items_within(end, offset, Items), items);
}

// From CCCL 3.4 on, CUB's scan lets the assembler use all registers. It would then start the table
// look-ups of a whole tile at once, and leave room for only two blocks. It moves no load across a
// trap, which this one never reaches.
__device__ __forceinline__ void hold_back_loads([[maybe_unused]] int offset) {
#if THRUST_VERSION >= 300400
  asm volatile("{ .reg .pred p; setp.eq.s32 p, %0, -77777; @p trap; }" : : "r"(offset));
#endif
}

template <bool Aligned, class Source, class Stripe, class T, int Items>
__device__ __forceinline__ void load_by_trading(const Source& source, const Stripe& place,
                                                T (&items)[Items]) {
  constexpr int size = Source::packet_size;
  cursor auto values = striped<kernel_mode<size, Aligned>>::cursor_of(source, place);
  THRAND_DETAIL_UNROLL
  for (int row = 0; row < Items; row += size) {
    const int offset = place.start + row * Stripe::width + place.column;
    values.load(min_of(Items - row, size));
    hold_back_loads(offset);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      if (row + i >= Items || items_within(place.end, offset + i * Stripe::width, 1) <= 0) break;
      items[row + i] = values[i];
    }
    values.advance(size);
  }
}

// In a user's own kernel, only part of a warp may be here, its threads may be numbered in another
// way, and each may have an iterator or an end of its own.
template <class Source, class Stripe>
__device__ __forceinline__ bool can_trade(const Source& source, const Stripe& place) {
  constexpr int size = Source::packet_size;
  if (__activemask() != ~0U) return false;
  const auto lane = static_cast<int>(lane_in_warp());
  const std::uint32_t difference =
      (lane ^ place.column) % size |
      detail::difference_from_first<size>(place.start + place.column - lane) |
      detail::difference_from_first<size>(place.end) | detail::leaf_difference(source);
  return __all_sync(~0U, difference == 0);
}

// A loop, to keep this rare path short. Selecting keeps the items in registers.
template <int Width, class It, class T, int Items, class End>
__device__ __forceinline__ void load_one_by_one(const It& first, int offset, T (&items)[Items],
                                                End end) {
  THRAND_DETAIL_NO_UNROLL
  for (int row = 0; row < Items && items_within(end, offset, 1) > 0; ++row, offset += Width) {
    const value_of<It> x = detail::read_at(first, offset);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i) {
      if (i == row) items[i] = x;
    }
  }
}

// Item i is at start + i * Width + column.
template <int Width, class It, class Source, class T, int Items, class End>
__device__ __forceinline__ void load_striped(const It& first, const Source& source, int start,
                                             int column, T (&items)[Items], End end) {
  constexpr int size = Source::packet_size;
  const stripe<Width, End> place{start, column, end};
  if (!detail::can_trade(source, place)) [[unlikely]] {
    return detail::load_one_by_one<Width>(first, start + column, items, end);
  }
  if constexpr (std::is_same_v<End, whole_tile>) {
    if (__all_sync(~0U,
                   source.template is_aligned<kernel_mode<size, true>>(0, start + Items * Width))) {
      return detail::load_by_trading<true>(source, place, items);
    }
  }
  if constexpr (size > 2) {
    detail::load_by_trading<false>(source, place, items);
  } else {
    // Two items may lie in two packets, so trading would save nothing.
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i) {
      const int offset = start + i * Width + column;
      if (items_within(end, offset, 1) > 0) items[i] = detail::read_at(first, offset);
    }
  }
}

}  // namespace thrand::detail
