// A warp finds the k least exponential keys of a part of a row, for k up to 32.
//
// A key takes a logarithm and a division, but a floor for it takes only a few integer operations.
// So the warp first goes through all floors, and guesses a limit from the least that its lanes have
// seen. It computes the keys of only those few elements whose floors are within the limit. If
// fewer than k keys prove to be within it, it goes through the floors again, and guesses nothing.
#pragma once

#include <thrand/detail/sampling/cuda/top_k_short.hpp>

#include <cstdint>

namespace thrand::detail {

struct keyed_place {
  std::uint32_t exp_key = exponential_keys::excluded;
  std::int64_t place = 0;
};

// The least keys so far, in rising order, one in each lane.
struct warp_list {
  exponential_keys draw;
  std::uint32_t k;
  keyed_place own{};

  [[nodiscard]] __device__ __forceinline__ std::uint32_t kth_key() const {
    return __shfl_sync(~0U, own.exp_key, static_cast<int>(k - 1));
  }

  // Each lane offers an element, which counts if its key is within the limit.
  __device__ __forceinline__ void offer(keyed_place x, std::uint32_t limit) {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    for (unsigned left = __ballot_sync(~0U, x.exp_key <= limit); left != 0; left &= left - 1) {
      const int from = __ffs(static_cast<int>(left)) - 1;
      const keyed_place next{__shfl_sync(~0U, x.exp_key, from), __shfl_sync(~0U, x.place, from)};
      bool stays = own.exp_key < next.exp_key;
      if (own.exp_key == next.exp_key) [[unlikely]]
        stays = wins_tie(draw, own.place, next.place);
      const auto rank = static_cast<std::uint32_t>(__popc(__ballot_sync(~0U, stays)));
      const keyed_place below{__shfl_up_sync(~0U, own.exp_key, 1),
                              __shfl_up_sync(~0U, own.place, 1)};
      if (lane >= rank) own = lane == rank ? next : below;
    }
  }

 private:
  __device__ __noinline__ static bool wins_tie(exponential_keys draw, std::int64_t a,
                                               std::int64_t b) {
    return ranked{draw.tie_break(a), a} < ranked{draw.tie_break(b), b};
  }
};

template <class Weights>
class least_keys {
 public:
  // A warp takes a *round* of elements at once, a quad in each lane. The quads that a lane has in
  // so many rounds are a *group*.
  static constexpr int round = 4 * warp_threads, group_rounds = 4;

  struct group {
    std::uint32_t floor, first_quad;  // which counts from the part's start
  };
  static constexpr std::uint32_t queue_size = 4 * warp_threads;

  // The part starts on a round, and has fewer than 2^32 quads.
  __device__ __forceinline__ least_keys(const Weights& weights, segment_span row,
                                        std::int64_t first, std::int64_t end, warp_list& list,
                                        group* queue)
      : weights_{weights}, row_{row.first, end}, first_{first}, list_{list}, queue_{queue} {}

  __device__ __forceinline__ void run() {
    THRAND_DETAIL_NO_UNROLL
    for (bool guesses = true;; guesses = false) {
      sift(guesses);
      if (list_.kth_key() <= limit_ || limit_ == no_limit) return;
      limit_ = no_limit;
      list_.own = {};
    }
  }

 private:
  static constexpr std::uint32_t no_limit = exponential_keys::excluded - 1;
  // A floor is most often within this of its key.
  static constexpr std::uint32_t slack = (2 << exponential_keys::fraction_bits) / 5;

  __device__ __forceinline__ void sift(bool guesses) {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    const auto quads = static_cast<std::uint32_t>((row_.size - first_ + 3) / 4);
    constexpr std::uint32_t step = group_rounds * warp_threads;
    std::uint32_t least = exponential_keys::excluded, count = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t quad = 0; quad < quads; quad += step) {
      const bool is_last = quads - quad <= step;
      const std::uint32_t floor = floor_of(quad + lane, is_last);
      least = min_of(least, floor);
      if (guesses && (is_last || (quad & (quad - 1)) == 0)) guess_limit(least);
      const unsigned within = __ballot_sync(~0U, floor <= limit_);
      if (floor <= limit_)
        queue_[count + __popc(within & ((1U << lane) - 1))] = {floor, quad + lane};
      count += __popc(within);
      if (is_last || count > (guesses ? queue_size - warp_threads : 7)) {
        drain(count);
        count = 0;
      }
    }
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t floor_of(std::uint32_t quad,
                                                                  bool is_last) const {
    using number = typename Weights::number;
    const std::int64_t i = first_ + 4 * std::int64_t{quad};
    const number* const at = weights_.first + row_.first + i;
    std::uint32_t floor = exponential_keys::excluded;
    if (!is_last) {
      cuda::std::array<weight<number>, 4> all[group_rounds];
      THRAND_DETAIL_UNROLL
      for (int j = 0; j < 4 * group_rounds; ++j)
        all[j / 4][j % 4] = weight<number>{at[j / 4 * round + j % 4]};
      THRAND_DETAIL_UNROLL
      for (int r = 0; r < group_rounds; ++r)
        floor = min_of(floor, list_.draw.floor_of(all[r], i + r * round));
      return floor;
    }
    const auto left = static_cast<int>(row_.size - i);
    THRAND_DETAIL_NO_UNROLL
    for (int j = 0; j < left; j += round) {
      cuda::std::array<weight<number>, 4> four{};
      THRAND_DETAIL_UNROLL
      for (int c = 0; c < 4; ++c) {
        if (j + c < left) four[c] = weight<number>{at[j + c]};
      }
      floor = min_of(floor, list_.draw.floor_of(four, i + j));
    }
    return floor;
  }

  __device__ __forceinline__ void guess_limit(std::uint32_t least) {
    std::uint32_t kth = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t rank = 0; rank < list_.k; ++rank) {
      kth = warp_min(least);
      if (least == kth) least = exponential_keys::excluded;
    }
    limit_ = min_of(limit_, min_of(kth, no_limit - slack) + slack);
  }

  // Offers the elements of the groups that are still within the limit.
  __device__ __forceinline__ void drain(std::uint32_t count) {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    std::uint32_t kept = 0;
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = 0; i < count; i += warp_threads) {
      __syncwarp();
      const group g = i + lane < count ? queue_[i + lane] : group{exponential_keys::excluded, 0};
      __syncwarp();
      const unsigned within = __ballot_sync(~0U, g.floor <= limit_);
      if (g.floor <= limit_) queue_[kept + __popc(within & ((1U << lane) - 1))] = g;
      kept += __popc(within);
    }
    __syncwarp();
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t j = 0; j < kept; j += warp_threads / group_rounds) {
      const std::uint32_t mine = j + lane / group_rounds;
      const std::int64_t i = mine < kept ? first_ + 4 * std::int64_t{queue_[mine].first_quad} +
                                               lane % group_rounds * round
                                         : row_.size;
      block keys{~0U, ~0U, ~0U, ~0U};
      if (i < row_.size) keys = list_.draw.exp_keys(weights_.read(row_, i), i);
      THRAND_DETAIL_UNROLL
      for (int c = 0; c < 4; ++c) list_.offer({keys[c], i + c}, limit_);
      limit_ = min_of(limit_, list_.kth_key());
    }
    __syncwarp();
  }

  const Weights& weights_;
  segment_span row_;  // up to the part's end
  std::int64_t first_;
  warp_list& list_;
  group* queue_;
  std::uint32_t limit_ = no_limit;
};

}  // namespace thrand::detail
