// CUB's kernels load their tiles by unqualified calls, so argument-dependent lookup finds these
// overloads through any iterator with a random leaf. Each gives a thread the very items that CUB's
// own would.
#pragma once

#include <thrand/detail/iterators/keeps_packets.hpp>
#include <thrand/detail/kernels/cuda/tile_load.hpp>

namespace thrand::detail {

template <class It, int Width>
concept loads_in_stripes = has_packets<It> && Width % source_for<It>::packet_size == 0;

}  // namespace thrand::detail

// NOLINTBEGIN(readability-identifier-naming): the names are CUB's
namespace thrand::detail::overloads {

template <class T, int Items, class It>
  requires has_packets<It>
__device__ __forceinline__ void LoadDirectBlocked(int thread, It first, T (&items)[Items]) {
  detail::load_blocked(detail::make_source(first), thread, items, whole_tile{});
}

template <class T, int Items, class It>
  requires has_packets<It>
__device__ __forceinline__ void LoadDirectBlocked(int thread, It first, T (&items)[Items],
                                                  int end) {
  detail::load_blocked(detail::make_source(first), thread, items, end);
}

template <int Threads, class T, int Items, class It>
  requires loads_in_stripes<It, Threads>
__device__ __forceinline__ void LoadDirectStriped(int thread, It first, T (&items)[Items]) {
  detail::load_striped<Threads>(first, detail::make_source(first), 0, thread, items, whole_tile{});
}

template <int Threads, class T, int Items, class It>
  requires loads_in_stripes<It, Threads>
__device__ __forceinline__ void LoadDirectStriped(int thread, It first, T (&items)[Items],
                                                  int end) {
  detail::load_striped<Threads>(first, detail::make_source(first), 0, thread, items, end);
}

template <class T, int Items, class It>
  requires loads_in_stripes<It, 32>
__device__ __forceinline__ void LoadDirectWarpStriped(int thread, It first, T (&items)[Items]) {
  detail::load_striped<32>(first, detail::make_source(first), (thread & ~31) * Items, thread & 31,
                           items, whole_tile{});
}

template <class T, int Items, class It>
  requires loads_in_stripes<It, 32>
__device__ __forceinline__ void LoadDirectWarpStriped(int thread, It first, T (&items)[Items],
                                                      int end) {
  detail::load_striped<32>(first, detail::make_source(first), (thread & ~31) * Items, thread & 31,
                           items, end);
}

}  // namespace thrand::detail::overloads
// NOLINTEND(readability-identifier-naming)
