// A warp finds the k least exponential keys of a part of a row.
//
// A key takes a logarithm and a division, but a floor for it takes only a few integer operations.
// So the warp first goes through all floors, and guesses a limit from the least that its lanes have
// seen. It computes the keys of only those few elements whose floors are within the limit. If fewer
// than k keys prove to be within it, it goes through the floors again, and guesses nothing.
#pragma once

#include <thrand/detail/graph/cuda/lowest_keys.hpp>

#include <cstdint>

namespace thrand::detail {

// A warp takes a *round* of elements at once, a quad in each lane.
inline constexpr std::uint32_t sieve_round = 4 * warp_threads;

template <class Weights>
struct row_sieve {
  // The quads that a lane has in so many rounds are a *group*.
  static constexpr std::uint32_t round = sieve_round, group_rounds = 4;
  static constexpr std::uint32_t queue_size = 4 * warp_threads;

  const Weights& weights;
  // The part is from place `first`, which starts a round, to place `end`.
  std::int64_t row_first;
  std::uint32_t first, end;
  lowest_keys& list;
  keyed_place* queue;  // the floors of groups, and their first places

  // Returns what lowest_keys::settle does.
  __device__ __forceinline__ keyed_place run() const {
    THRAND_DETAIL_NO_UNROLL
    for (bool guesses = true;; guesses = false) {
      const keyed_place own = sift(guesses);
      if (list.limit == lowest_keys::no_limit ||
          __popc(__ballot_sync(~0U, own.exp_key <= list.limit)) == static_cast<int>(list.k)) {
        return own;
      }
      list.limit = lowest_keys::no_limit;
      list.count = 0;
    }
  }

 private:
  using number = typename Weights::number;
  using quad = cuda::std::array<weight<number>, 4>;

  // A floor is most often within this of its key.
  static constexpr std::uint32_t slack = (2 << exponential_keys::fraction_bits) / 5;

  // Then floors would save nothing.
  [[nodiscard]] __device__ __forceinline__ bool is_one_round() const {
    return end - first <= round;
  }

  __device__ __forceinline__ keyed_place sift(bool guesses) const {
    constexpr std::uint32_t step = group_rounds * round;
    const std::uint32_t lane = threadIdx.x % warp_threads;
    std::uint32_t least = exponential_keys::excluded, queued = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t at = first;; at += step) {
      const std::uint32_t place = at + 4 * lane, done = at - first;
      const bool is_last = end - at <= step;
      if (!is_one_round()) {
        const std::uint32_t floor = end - at < step ? floor_of_end(at, place) : floor_of(place);
        least = min_of(least, floor);
        // At the start, the queue has room for all groups.
        if (guesses && (is_last || (done >= 3 * step && (done & (done + step)) == 0)))
          lower_limit(least, slack);
        queued = append_if(floor <= list.limit, queue, queued, {floor, place});
        if (!is_last && queued <= (guesses ? queue_size - warp_threads : 7)) continue;
        queued = drop_beyond_limit(queued);
        if (!is_last && guesses && queued <= queue_size / 2) continue;
      }
      const keyed_place own = offer_groups(queued);
      if (is_last) return own;
      queued = 0;
    }
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t floor_of(std::uint32_t place) const {
    const number* const at = weights.first + row_first + place;
    quad all[group_rounds];
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < 4 * group_rounds; ++j)
      all[j / 4][j % 4] = weight<number>{at[j / 4 * round + j % 4]};
    int least = list.draw.least_ratio(all[0], place);
    THRAND_DETAIL_UNROLL
    for (std::uint32_t r = 1; r < group_rounds; ++r)
      least = min_of(least, list.draw.least_ratio(all[r], place, r * warp_threads));
    return exponential_keys::floor_of<number>(least);
  }

  // For the groups that the part's end cuts short.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t floor_of_end(std::uint32_t start,
                                                                      std::uint32_t place) const {
    const number* const at = weights.first + row_first + place;
    const auto left = static_cast<int>(end - place);
    quad all[group_rounds]{};
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < 4 * group_rounds; ++j) {
      const auto i = static_cast<int>(j / 4 * round + j % 4);
      if (i < left) all[j / 4][j % 4] = weight<number>{at[i]};
    }
    int least = list.draw.least_ratio(all[0], place);
    THRAND_DETAIL_UNROLL
    for (std::uint32_t r = 1; r < group_rounds; ++r) {
      if (end - start <= r * round) break;
      least = min_of(least, list.draw.least_ratio(all[r], place, r * warp_threads));
    }
    return left > 0 ? exponential_keys::floor_of<number>(least) : exponential_keys::excluded;
  }

  // To the k-th least of the lanes' numbers, and so much more.
  __device__ __forceinline__ void lower_limit(std::uint32_t least, std::uint32_t more) const {
    std::uint32_t kth = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t rank = 0; rank < list.k; ++rank) {
      kth = warp_min(least);
      if (least == kth) least = exponential_keys::excluded;
    }
    list.limit = min_of(list.limit, min_of(kth, lowest_keys::no_limit - more) + more);
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t drop_beyond_limit(
      std::uint32_t queued) const {
    std::uint32_t kept = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t start = 0; start < queued; start += warp_threads) {
      const std::uint32_t i = start + threadIdx.x % warp_threads;
      __syncwarp();
      const keyed_place group = queue[min_of(i, queued - 1)];
      __syncwarp();
      kept = append_if(i < queued && group.exp_key <= list.limit, queue, kept, group);
    }
    __syncwarp();
    return kept;
  }

  __device__ __forceinline__ keyed_place offer_groups(std::uint32_t queued) const {
    constexpr std::uint32_t at_once = warp_threads / group_rounds;
    const std::uint32_t lane = threadIdx.x % warp_threads;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t j = 0;; j += at_once) {
      const std::uint32_t mine = j + lane / group_rounds;
      const std::uint32_t i = is_one_round()  ? first + 4 * lane
                              : mine < queued ? queue[mine].place + lane % group_rounds * round
                                              : end;
      block keys{~0U, ~0U, ~0U, ~0U};
      if (i < end) keys = list.draw.exp_keys(weights.read({row_first, end}, i), i);
      if (is_one_round())
        lower_limit(min_of(min_of(keys[0], keys[1]), min_of(keys[2], keys[3])), 0);
      THRAND_DETAIL_UNROLL
      for (std::uint32_t c = 0; c < 4; ++c) list.offer({keys[c], i + c});
      const bool is_last = j + at_once >= queued;
      if (!is_last && list.count <= lowest_keys::most_k) continue;
      const keyed_place own = list.settle();
      if (is_last) return own;
    }
  }
};

}  // namespace thrand::detail
