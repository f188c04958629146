// What an expert would write in place of a pipeline: kernels that step Philox themselves and use
// each block of words whole. They add in whatever order is fastest, and take only whole tiles.
#pragma once

#include "gpu_support.hpp"

#include <cub/agent/single_pass_scan_operators.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include <cstddef>
#include <cstdint>

namespace bench::by_hand {

inline constexpr unsigned threads = 256;

using engine = thrand::philox4x32;
using normal = thrand::normal<float>;

template <class Body>
__global__ void __launch_bounds__(threads) kernel(Body body) {
  body();
}

template <class Body>
void launch(std::int64_t blocks, const Body& body) {
  kernel<<<static_cast<unsigned>(blocks), threads, 0, exec().stream()>>>(body);
}

__device__ inline unsigned thread() { return blockIdx.x * threads + threadIdx.x; }

// Calls f(packet, words) for this thread's turns at its block's packets.
template <class F>
__device__ void for_packets(engine words, unsigned turns, F f) {
  unsigned packet = blockIdx.x * threads * turns + threadIdx.x;
  words.step(packet);
  for (unsigned turn = 0; turn < turns; ++turn, packet += threads, words.step(threads)) {
    f(packet, words.words());
  }
}

// The values of one thread. All threads share a key, whose round keys stay out of their registers.
template <class Dist>
struct own_values {
  engine words;
  Dist dist;

  [[nodiscard]] __device__ own_values start(unsigned values_a_thread) const {
    own_values own = *this;
    own.words.step(thread() * (values_a_thread / 4));
    return own;
  }

  template <class F>
  __device__ void for_each(int n, F f) {
#pragma unroll 4
    for (int i = 0; i < n; i += 4, words.step(1)) {
      thrand::block block = words.words();  // NOLINT(misc-const-correctness)
      if constexpr (thrand::may_need_more<Dist>) {
        // An exact distribution rejects a few words.
        for (unsigned retry = 1; !suffices(block); ++retry) block = words.words_ahead(retry << 28);
      }
      for (const std::uint32_t word : block) f(dist.from_word(word));
    }
  }

 private:
  [[nodiscard]] __device__ bool suffices(const thrand::block& block) const {
    bool all = true;
    for (const std::uint32_t word : block) all &= dist.suffices(word);
    return all;
  }
};

template <class T, class Op = cuda::std::plus<>>
__device__ T block_total(T x, Op op = {}) {
  using reduce = cub::BlockReduce<T, threads>;
  __shared__ typename reduce::TempStorage storage;
  __syncthreads();
  return reduce{storage}.Reduce(x, op);
}

// The moments of floats that are not negative, whose bits order as they do.
struct moments {
  double sum = 0, squares = 0;
  float min = INFINITY, max = 0;

  __device__ void take(float x) {
    sum += x;
    squares = fma(double{x}, double{x}, squares);
    min = fminf(min, x);
    max = fmaxf(max, x);
  }

  __device__ void add_to(moments* all) const {
    const moments block = block_total(*this, [](const moments& a, const moments& b) {
      return moments{a.sum + b.sum, a.squares + b.squares, fminf(a.min, b.min),
                     fmaxf(a.max, b.max)};
    });
    if (threadIdx.x != 0) return;
    atomicAdd(&all->sum, block.sum);
    atomicAdd(&all->squares, block.squares);
    atomicMin(reinterpret_cast<int*>(&all->min), __float_as_int(block.min));
    atomicMax(reinterpret_cast<int*>(&all->max), __float_as_int(block.max));
  }
};

// Device memory for n results, which start as T{}.
template <class T>
T* fresh(int n = 1) {
  static thrand::uvector<std::byte> memory{1 << 20, exec()};
  T* const results = reinterpret_cast<T*>(memory.data());
  launch((n + threads - 1) / threads, [=] __device__() { results[thread()] = T{}; });
  return results;
}

// CUB's decoupled look-back, for the prefixes of blocks.
template <class T>
class look_back {
 public:
  struct start {
    cub::ScanTileState<T> state;
    int tiles;

    __device__ void operator()() { state.InitializeStatus(tiles); }
  };

  explicit look_back(int tiles) {
    static thrand::uvector<std::byte> memory{64 << 20, exec()};
    state_.Init(tiles, memory.data(), memory.size());
    launch(tiles / threads + 1, start{state_, tiles});
  }

  // The sum of x over all earlier threads of the grid.
  __device__ T before(T x) {
    using scan = cub::BlockScan<T, threads, cub::BLOCK_SCAN_WARP_SCANS>;
    using prefix = cub::TilePrefixCallbackOp<T, cuda::std::plus<>, cub::ScanTileState<T>>;
    __shared__ typename scan::TempStorage of_scan;
    __shared__ typename prefix::TempStorage of_prefix;
    if (blockIdx.x == 0) {
      T total;
      scan{of_scan}.ExclusiveSum(x, x, total);
      if (threadIdx.x == 0) state_.SetInclusive(0, total);
    } else {
      prefix earlier{state_, of_prefix, {}};
      scan{of_scan}.ExclusiveSum(x, x, earlier);
    }
    return x;
  }

 private:
  cub::ScanTileState<T> state_;
};

}  // namespace bench::by_hand
