// Fills each thread's array with its items of a tile, in the layouts that CUB's kernels use.
#pragma once

#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>

#include <thrust/version.h>

#include <cstdint>
#include <type_traits>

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

// Thread t has the items from t * Items on.
template <class Source, class T, int Items, class End>
__device__ __forceinline__ void load_blocked(const Source& source, int thread, T (&items)[Items],
                                             End end) {
  constexpr int size = Source::packet_size;
  const int offset = thread * Items;
  if constexpr (Items % size == 0 && std::is_same_v<End, whole_tile>) {
    if (source.template is_aligned<Items>(0, offset + Items)) {
      return detail::load_items<kernel_mode<Items, true>>(source, 0, offset, Items, items);
    }
  }
  detail::load_items<kernel_mode<(Items + size - 1) / size * size, false>>(
      source, offset, 0, items_within(end, offset, Items), items);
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

// From CCCL 3.4 on, CUB's scan lets the assembler use all registers. It would then start the table
// look-ups of a whole tile at once, and leave room for only two blocks. It moves no load across a
// trap, which this one never reaches.
__device__ __forceinline__ void hold_back_loads([[maybe_unused]] int offset) {
#if THRUST_VERSION >= 300400
  asm volatile("{ .reg .pred p; setp.eq.s32 p, %0, -77777; @p trap; }" : : "r"(offset));
#endif
}

// A packet lies across the items of neighbouring threads. So each of those computes one of the next
// few rows, and they trade.
template <int Width, bool Aligned, class Source, class T, int Items, class End>
__device__ __forceinline__ void load_by_trading(const Source& source, int start, int column,
                                                T (&items)[Items], End end) {
  constexpr int size = Source::packet_size;
  const int member = column % size;
  THRAND_DETAIL_UNROLL
  for (int row = 0; row < Items; row += size) {
    const int offset = start + (row + member) * Width + column - member;
    const bool has_row = row + size <= Items || row + member < Items;
    T packet[size]{};
    detail::load_items<kernel_mode<size, Aligned>>(
        source, 0, offset, has_row ? items_within(end, offset, size) : 0, packet);
    detail::transpose(packet, member);
    if (row / size % 2 == 1) hold_back_loads(offset);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) {
      if (row + i >= Items || items_within(end, start + (row + i) * Width + column, 1) <= 0) break;
      items[row + i] = packet[i];
    }
  }
}

// A loop, to keep this rare path short. Selecting keeps the items in registers.
template <int Width, class It, class T, int Items, class End>
__device__ __forceinline__ void load_one_by_one(const It& first, int offset, T (&items)[Items],
                                                End end) {
  THRAND_DETAIL_NO_UNROLL
  for (int row = 0; row < Items && items_within(end, offset, 1) > 0; ++row, offset += Width) {
    const T x = detail::read_at(first, offset);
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
  // A user's own kernel may have only part of a warp here, or number its threads in another way.
  std::uint32_t lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  if (__activemask() != ~0U || !__all_sync(~0U, (lane ^ column) % size == 0)) [[unlikely]] {
    return detail::load_one_by_one<Width>(first, start + column, items, end);
  }
  if constexpr (std::is_same_v<End, whole_tile>) {
    if (__all_sync(~0U, source.template is_aligned<size>(0, start + Items * Width))) {
      return detail::load_by_trading<Width, true>(source, start, column, items, end);
    }
  }
  if constexpr (size > 2) {
    detail::load_by_trading<Width, false>(source, start, column, items, end);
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
