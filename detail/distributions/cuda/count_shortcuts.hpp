// The two methods of count_sampler.hpp, with tables that a block makes in its shared memory.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/distributions/count_hats.hpp>
#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/keys/derive.hpp>
#include <thrand/detail/math/log.hpp>
#include <thrand/detail/math/round_down.hpp>

namespace thrand::detail {

// Inversion by a guide table: Chen and Asau, "On generating random variates from an empirical
// distribution" (1974). It looks at the uniform's high word alone.
//
// Edge k is a little above 2^32 (P(0) + ... + P(k)). These sums and the sampler's search round a
// few times a term, so they agree to far less than a word. The words just below an edge are unsure.
template <class Dist>
class guided_count {
 public:
  static constexpr bool retries = false;
  static constexpr int items = 8;

  THRAND_DETAIL_INLINE static bool suits(const Dist& dist) {
    return dist.is_valid() && dist.counts().is_small();
  }

  __device__ __forceinline__ guided_count(const Dist& dist, shortcut_room& room)
      : dist_{dist}, table_{reinterpret_cast<table*>(&room)} {
    auto& [ratios, edges, guide] = *table_;
    const auto& law = dist.counts().law();
    if (threadIdx.x < counts) {
      const double k = threadIdx.x + 1;
      ratios[threadIdx.x] = k > law.last() ? 0 : div(law.rise(k), law.fall(k));
    }
    __syncthreads();
    if (threadIdx.x < counts) {
      double term = div(0x1p32, dist.counts().inverse_of_zero());
      double sum = add(term, unsure / 2.);
      THRAND_DETAIL_NO_UNROLL
      for (std::uint32_t k = 0; k < threadIdx.x; ++k) sum = add(sum, term = mul(term, ratios[k]));
      edges[threadIdx.x] = __double2uint_rz(sum);  // which saturates
    }
    __syncthreads();
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = threadIdx.x; i < buckets; i += blockDim.x)
      guide[i] = entry_of(i * width);
    __syncthreads();
  }

  template <class Miss>
  __device__ __forceinline__ void attempt(const block& words, typename Dist::result_type& value,
                                          Miss miss) const {
    const std::uint32_t word = words[1];
    const std::uint32_t sum = word + table_->guide[word / width];
    std::uint32_t k = sum / width;
    if (k >= counts || sum % width >= width - unsure) [[unlikely]] {
      const auto& edges = table_->edges;
      if (k >= counts) k -= counts;
      THRAND_DETAIL_NO_UNROLL
      while (k < counts && edges[k] <= word) ++k;
      if (k == counts || edges[k] - word <= unsure) miss(verdict::unsure);
    }
    value = dist_.of_count(k);
  }

 private:
  static constexpr std::uint32_t counts = 96;
  static constexpr std::uint32_t unsure = 4;
  static constexpr std::uint32_t buckets = 1024;
  static constexpr std::uint32_t width = (std::uint64_t{1} << 32) / buckets;

  struct table {
    double ratios[counts];
    std::uint32_t edges[counts];
    std::uint32_t guide[buckets];
  };

  static_assert(sizeof(table) <= sizeof(shortcut_room));

  // What turns a word of the bucket into its count times the width, plus a rest that wraps at the
  // bucket's edge. A bucket with more edges gets its first count plus `counts`.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t entry_of(std::uint32_t start) const {
    const auto& edges = table_->edges;
    const std::uint32_t k =
        partition_point(counts, [&](std::uint32_t j) { return edges[j] <= start; });
    if (k + 1 >= counts || edges[k + 1] - start < width + unsure)
      return (counts + k) * width - start;
    return (k + 1) * width - start - min_of(edges[k] - start, width);
  }

  Dist dist_;
  table* table_;
};

// Rejection, with the logarithms of the likely counts computed ahead.
template <class Dist>
class tabulated_count {
 public:
  static constexpr bool retries = true;
  static constexpr int items = 4;

  THRAND_DETAIL_INLINE static bool suits(const Dist& dist) {
    return dist.is_valid() && !dist.counts().is_small();
  }

  __device__ __forceinline__ tabulated_count(const Dist& dist, shortcut_room& room)
      : dist_{dist}, logs_{room.numbers}, least_{larger(sub(dist.counts().mode(), size / 2.), 0.)} {
    const auto& counts = dist.counts();
    THRAND_DETAIL_NO_UNROLL
    for (int i = static_cast<int>(threadIdx.x); i < size; i += static_cast<int>(blockDim.x)) {
      logs_[i] =
          counts.log_over_mode(smaller(add(least_, static_cast<double>(i)), counts.law().last()));
    }
    __syncthreads();
  }

  template <class Miss>
  __device__ __forceinline__ void attempt(const block& words, typename Dist::result_type& value,
                                          Miss miss) const {
    const auto& counts = dist_.counts();
    const auto is_under = [&](double k, double log_height) {
      const int place = __double2int_rz(sub(k, least_));  // which saturates
      const int nearest = min_of(max_of(place, 0), size - 1);
      // Beyond the table the logarithms only fall, but for their rounding.
      if (place == nearest) return log_height <= logs_[nearest];
      return log_height <= add(logs_[nearest], 0x1p-10) && log_height <= counts.log_over_mode(k);
    };
    double k = 0;
    const bool stands = counts.try_point(from_nearer_end(join(words[0], words[1])),
                                         open_unit(join(words[2], words[3])), is_under, k);
    value = dist_.of_count(static_cast<std::int64_t>(k));
    if (!stands) miss(verdict::again);
  }

 private:
  static constexpr int size = shortcut_room::size;

  Dist dist_;
  double* logs_;
  double least_;  // the table's first count
};

}  // namespace thrand::detail
