#pragma once

#include <thrand/detail/bins.hpp>
#include <thrand/detail/cuda/consume.hpp>
#include <thrand/detail/sink.hpp>

#include <cstdint>

namespace thrand::detail {

// A block counts in shared memory, if the bins fit there. Few bins get a copy for each lane, since
// lanes that meet at a counter take turns.
class bin_sink : public unaligned_sink {
 public:
  static constexpr int vector_size = 4;

  bin_sink(std::int64_t* counts, std::uint32_t bins)
      : counts_{reinterpret_cast<unsigned long long*>(counts)}, bins_{bins} {
    while (copies_ != 0 && std::uint64_t{bins} * copies_ > counters) copies_ /= 2;
  }

  __device__ __forceinline__ void open_block() const {
    for (std::uint32_t i = threadIdx.x; i < bins_ * copies_; i += block_threads) shared()[i] = 0;
    __syncthreads();
  }

  template <class Mode, class Cursor>
  __device__ __forceinline__ void take(std::int64_t /*position*/, Cursor& values, int count) const {
    bin found[Mode::run];
    THRAND_UNROLL
    for (int i = 0; i < Mode::run; ++i) {
      if (i < count) found[i] = values[i];
    }
    if (copies_ != 0) {
      std::uint32_t* const own = shared() + (threadIdx.x & (copies_ - 1));
      THRAND_UNROLL
      for (const bin b : found) {
        if (b.index < bins_) atomicAdd(own + b.index * copies_, 1U);
      }
    } else {
      THRAND_UNROLL
      for (const bin b : found) {
        if (b.index < bins_) atomicAdd(counts_ + b.index, 1ULL);
      }
    }
  }

  __device__ __forceinline__ void close_block() const {
    __syncthreads();
    if (copies_ == 0) return;
    for (std::uint32_t index = threadIdx.x; index < bins_; index += block_threads) {
      std::uint32_t total = 0;
      // Each thread starts at a different copy, and so in a different bank.
      for (std::uint32_t copy = index; copy < index + copies_; ++copy) {
        total += shared()[index * copies_ + (copy & (copies_ - 1))];
      }
      if (total != 0) atomicAdd(counts_ + index, static_cast<unsigned long long>(total));
    }
  }

 private:
  static constexpr std::uint32_t counters = 8192;

  __device__ __forceinline__ static std::uint32_t* shared() {
    __shared__ std::uint32_t of_block[counters];
    return of_block;
  }

  unsigned long long* counts_;
  std::uint32_t bins_;
  std::uint32_t copies_ = warp_threads;
};

template <class Policy, class Source>
void count_bins_on_gpu(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                       std::uint32_t bins) {
  consume_on_gpu(policy, source, n, bin_sink{counts, bins});
}

}  // namespace thrand::detail
