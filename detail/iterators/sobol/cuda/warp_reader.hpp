// The threads of a warp usually hold neighbouring points under one scramble, and read the same
// dimensions of them. Each point is then the first one XOR some of six vectors, and its digits are
// the same combination of theirs. So each thread works out those for one dimension in 32.
#pragma once

#include <thrand/detail/iterators/sobol/coordinate.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>

#include <cstdint>

namespace thrand::detail {

// Read number k, below `order.size()`, is of dimension `order(k)`.
template <class Order>
class warp_reader {
 public:
  __device__ __forceinline__ warp_reader(const linear_scrambler& scramble, std::uint32_t code,
                                         const Order& order, bool is_valid)
      : scramble_{scramble}, order_{order} {
    if (__activemask() != ~0U) return;
    // Gaussian elimination, with a thread for each row.
    const std::uint32_t first = __shfl_sync(~0U, code, 0);
    std::uint32_t rest = code ^ first;
    vector_ = first;
    THRAND_DETAIL_UNROLL
    for (std::uint32_t b = 0; b < rank; ++b) {
      const std::uint32_t vector = __shfl_sync(~0U, rest, __ffs(__ballot_sync(~0U, rest != 0)) - 1);
      masks_[b] = (rest & vector & (0 - vector)) != 0 ? ~0U : 0;
      rest ^= vector & masks_[b];
      if (lane_in_warp() == b) vector_ = vector;
    }
    const bool is_like_first = (difference(scramble) | difference(order)) == 0;
    is_together_ = __all_sync(~0U, is_valid && is_like_first && rest == 0) != 0;
  }

  // If it is, all threads of the warp must make the same reads.
  [[nodiscard]] __device__ __forceinline__ bool is_together() const { return is_together_; }

  // Comes before reads k to k + count - 1, for a count of up to 32.
  __device__ __forceinline__ void prepare(std::uint32_t k, std::uint32_t count) {
    if (k - first_ <= warp_threads - count) return;
    first_ = k;
    own_ = images_in(scramble_, order_(min_of(k + lane_in_warp(), order_.size() - 1)), vector_);
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t digits(std::uint32_t k) const {
    const auto image = [&](std::uint32_t b) { return __shfl_sync(~0U, own_.of[b], k - first_); };
    std::uint32_t x = image(rank);
    THRAND_DETAIL_UNROLL
    for (std::uint32_t b = 0; b < rank; ++b) x ^= image(b) & masks_[b];
    return x;
  }

 private:
  // 32 points in a row need five vectors if they start at a multiple of 32, and otherwise six.
  static constexpr std::uint32_t rank = 6;

  // The scrambled digits of the vectors, and then of the first point.
  struct images {
    std::uint32_t of[rank + 1];
  };

  template <class T>
  __device__ __forceinline__ static std::uint32_t difference(const T& x) {
    return difference_from_first<warp_threads>(x);
  }

  __device__ __attribute__((noinline)) static images images_in(linear_scrambler scramble,
                                                               std::uint32_t dimension,
                                                               std::uint32_t vector) {
    const auto map = scramble.of(dimension);
    images all{};
    THRAND_DETAIL_UNROLL
    for (std::uint32_t b = 0; b <= rank; ++b) {
      all.of[b] = map.times(sparse_sobol_digits(__shfl_sync(~0U, vector, b), dimension));
    }
    all.of[rank] ^= map.shift;
    return all;
  }

  linear_scrambler scramble_;
  Order order_;
  std::uint32_t vector_ = 0;        // in lane b, vector b
  std::uint32_t masks_[rank]{};     // whether this thread's point has each
  images own_{};                    // for read `first_ + lane`
  std::uint32_t first_ = 1U << 31;  // none yet
  bool is_together_ = false;
};

}  // namespace thrand::detail
