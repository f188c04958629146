// The elements of a row that a warp has found to have low keys, in shared memory.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_short.hpp>

#include <cstdint>

namespace thrand::detail {

struct alignas(8) keyed_place {
  std::uint32_t exp_key, place;
};

// Each lane whose `keeps` is true appends x to a list of this length. Returns the new length.
template <class T>
__device__ __forceinline__ std::uint32_t append_if(bool keeps, T* list, std::uint32_t count, T x) {
  const unsigned all = __ballot_sync(~0U, keeps);
  if (keeps) list[count + __popc(all & ((1U << threadIdx.x % warp_threads) - 1))] = x;
  return count + __popc(all);
}

struct lowest_keys {
  // After `settle`, there is room for a quad from each lane.
  static constexpr std::uint32_t most_k = warp_threads, capacity = most_k + 4 * warp_threads;
  static constexpr std::uint32_t no_limit = exponential_keys::excluded - 1;

  struct storage {
    keyed_place found[capacity], least[most_k];
  };

  exponential_keys draw;
  std::uint32_t k;
  storage& held;
  std::uint32_t count = 0;
  std::uint32_t limit = no_limit;  // above which no key counts

  // Each lane offers an element.
  __device__ __forceinline__ void offer(keyed_place x) {
    count = append_if(x.exp_key <= limit, held.found, count, x);
  }

  // Keeps the k least, in rising order, and lowers the limit to the last of them. Returns a lane's
  // own. Lanes from `count` on get none.
  __device__ __forceinline__ keyed_place settle() {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    __syncwarp();
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = lane; i < count; i += warp_threads) {
      const keyed_place own = held.found[i];
      std::uint32_t below = 0, up_to = 0;
#pragma unroll 4
      for (std::uint32_t j = 0; j < count; ++j) {
        below += held.found[j].exp_key < own.exp_key ? 1 : 0;
        up_to += held.found[j].exp_key <= own.exp_key ? 1 : 0;
      }
      if (up_to != below + 1 && below < k) [[unlikely]]
        below += ties_lost(draw, held.found, count, own);
      if (below < k) held.least[below] = own;
    }
    __syncwarp();
    count = min_of(count, k);
    if (count == k) limit = min_of(limit, held.least[k - 1].exp_key);
    if (lane >= count) return {exponential_keys::excluded, 0};
    return held.found[lane] = held.least[lane];
  }

 private:
  __device__ __noinline__ static std::uint32_t ties_lost(exponential_keys draw,
                                                         const keyed_place* all,
                                                         std::uint32_t count, keyed_place own) {
    const auto ranked_of = [&](keyed_place x) { return ranked{draw.tie_break(x.place), x.place}; };
    std::uint32_t lost = 0;
    for (const keyed_place* x = all; x != all + count; ++x)
      lost += x->exp_key == own.exp_key && ranked_of(*x) < ranked_of(own) ? 1 : 0;
    return lost;
  }
};

}  // namespace thrand::detail
