#pragma once

#include <thrand/detail/fusion/bin.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/cuda/consume.hpp>

#include <cstdint>

namespace thrand::detail {

// A block counts in shared memory, if the bins fit there. One counter more takes the elements that
// have no bin, which saves a branch.
// Source gives each kernel an array of its own, for the reason given at `kernel_of`.
template <class Source, class Rule>
class bin_sink : public sink_base {
 public:
  static constexpr int vector_size = 16;
  static constexpr bool has_block_work = true;

  bin_sink(std::int64_t* counts, const Rule& rule)
      : counts_{reinterpret_cast<unsigned long long*>(counts)},
        shared_bins_{rule.bins <= most_shared_bins ? rule.bins : 0},
        rule_{rule} {}

  __device__ __forceinline__ void open_block() const {
    for (std::uint32_t i = threadIdx.x; i <= shared_bins_; i += block_threads) shared()[i] = 0;
    __syncthreads();
  }

  template <class Mode, class Cursor>
  __device__ __forceinline__ void take(std::int64_t /*position*/, Cursor& values, int count) const {
    decltype(values[0]) found[Mode::items_per_load];
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::items_per_load; ++i) {
      if (i < count) found[i] = values[i];
    }
    tally(found, 1);
    if constexpr (estimating_rule<Rule>) correct(found);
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

  template <class Bin, int Size>
  __device__ __forceinline__ void tally(const Bin (&found)[Size], int more) const {
    if (shared_bins_ != 0) {
      THRAND_DETAIL_UNROLL
      for (const Bin& b : found) {
        atomicAdd(shared() + min_of(b.index, rule_.bins), static_cast<std::uint32_t>(more));
      }
    } else {
      THRAND_DETAIL_UNROLL
      for (const Bin& b : found) {
        if (b.index < rule_.bins)
          atomicAdd(counts_ + b.index, static_cast<unsigned long long>(more));
      }
    }
  }

  // Moves the few elements that were counted in the wrong bin. All items of a load share one copy
  // of the code.
  template <class T, int Size>
  __device__ __forceinline__ void correct(const likely_bin<T> (&found)[Size]) const {
    static_assert(Size <= 32);
    std::uint32_t unsure = 0;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Size; ++i) {
      if (!found[i].is_sure) unsure |= 1U << i;
    }
    if (__builtin_expect(unsure == 0, true)) return;

    // Only this array is indexed, and so leaves the registers.
    T elements[Size];
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Size; ++i) elements[i] = found[i].element;
    THRAND_DETAIL_NO_UNROLL
    for (; unsure != 0; unsure &= unsure - 1) {
      const T x = elements[__ffs(static_cast<int>(unsure)) - 1];
      const bin counted[] = {{rule_(x).index}}, right[] = {rule_.settle(x)};
      if (counted[0].index == right[0].index) continue;
      tally(counted, -1);
      tally(right, 1);
    }
  }

  unsigned long long* counts_;
  std::uint32_t shared_bins_;
  Rule rule_;
};

template <gpu_policy Policy, class Source, class Rule>
void count_bins_on(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                   const Rule& rule) {
  consume_on(policy, source, n, bin_sink<Source, Rule>{counts, rule});
}

}  // namespace thrand::detail
