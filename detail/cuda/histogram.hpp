#pragma once

#include <thrand/detail/bins.hpp>
#include <thrand/detail/cuda/consume.hpp>
#include <thrand/detail/sink.hpp>

#include <cstdint>

namespace thrand::detail {

// A block counts in shared memory, if the bins fit there. One counter more takes the elements that
// have no bin, which saves a branch.
// Source gives each kernel an array of its own. Under -G, one that kernels have in common is also
// charged to others, and a scan beside it no longer fits.
template <class Source>
class bin_sink : public unaligned_sink {
 public:
  static constexpr int vector_size = 16;

  bin_sink(std::int64_t* counts, std::uint32_t bins)
      : counts_{reinterpret_cast<unsigned long long*>(counts)},
        bins_{bins},
        shared_bins_{bins <= most_shared_bins ? bins : 0} {}

  __device__ __forceinline__ void open_block() const {
    for (std::uint32_t i = threadIdx.x; i <= shared_bins_; i += block_threads) shared()[i] = 0;
    __syncthreads();
  }

  template <class Mode, class Cursor>
  __device__ __forceinline__ void take(std::int64_t /*position*/, Cursor& values, int count) const {
    bin found[Mode::run];
    THRAND_UNROLL
    for (int i = 0; i < Mode::run; ++i) found[i] = i < count ? values[i] : bin{bins_};
    if (shared_bins_ != 0) {
      THRAND_UNROLL
      for (const bin b : found) atomicAdd(shared() + min_of(b.index, bins_), 1U);
    } else {
      THRAND_UNROLL
      for (const bin b : found) {
        if (b.index < bins_) atomicAdd(counts_ + b.index, 1ULL);
      }
    }
  }

  __device__ __forceinline__ void close_block() const {
    __syncthreads();
    for (std::uint32_t i = threadIdx.x; i < shared_bins_; i += block_threads) {
      if (shared()[i] != 0) atomicAdd(counts_ + i, static_cast<unsigned long long>(shared()[i]));
    }
  }

 private:
  static constexpr std::uint32_t most_shared_bins = 8192;

  __device__ __forceinline__ static std::uint32_t* shared() {
    __shared__ std::uint32_t of_block[most_shared_bins + 1];
    return of_block;
  }

  unsigned long long* counts_;
  std::uint32_t bins_, shared_bins_;
};

template <class Policy, class Source>
void count_bins_on_gpu(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                       std::uint32_t bins) {
  consume_on_gpu(policy, source, n, bin_sink<Source>{counts, bins});
}

}  // namespace thrand::detail
