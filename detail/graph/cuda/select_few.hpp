// Weighted draws of up to 32 edges from each of many rows, whose lengths differ widely. The rows
// are laid end to end, and each warp takes an equal share. A second kernel joins the parts of the
// rows that several warps have shared.
#pragma once

#include <thrand/detail/graph/cuda/extend_sums.hpp>
#include <thrand/detail/graph/cuda/row_sieve.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

struct shared_rows {
  // Work counts in rounds. A row costs a few besides its own, which come first.
  static constexpr std::uint32_t round = sieve_round, row_cost = 10, least_share = 10;
  static constexpr std::uint32_t block_warps = block_threads / warp_threads;
  // With more, the kernel spills registers.
  static constexpr int resident_blocks = 3;

  struct alignas(16) row {
    std::int64_t first;
    std::uint64_t subsequence;
    std::int64_t* output;
    std::uint32_t size;

    [[nodiscard]] __device__ __forceinline__ std::uint32_t rounds() const {
      return (size - 1) / round + 1;
    }
  };
  // The row that a warp has begun and not ended.
  struct open_row {
    std::uint32_t number, last_warp;  // which is 0 if there is no such row
  };

  row* rows;
  std::uint64_t* seed;  // of all their keys
  growing_sums<std::uint64_t> work;
  open_row* open;      // by warp
  keyed_place* parts;  // for each warp, k of a row that it continues, and then k of its open row
  std::uint32_t count, k;

  // Neighbours go to different blocks, so that little work still reaches all multiprocessors.
  [[nodiscard]] __device__ __forceinline__ static std::uint32_t own_warp() {
    return threadIdx.x / warp_threads * gridDim.x + blockIdx.x;
  }

  [[nodiscard]] __device__ __forceinline__ keyed_place& part(std::uint32_t warp, bool is_open,
                                                             std::uint32_t rank) const {
    return parts[(2 * warp + (is_open ? 1 : 0)) * k + rank];
  }

  // The row that has this unit of work, which is `from` or a later one. A warp searches together.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t row_at(std::uint64_t unit,
                                                                std::uint32_t from) const {
    const auto steps = [&](int shift) {
      const std::uint64_t r = from + (std::uint64_t{threadIdx.x % warp_threads} << shift);
      const bool has_begun = r < count && work.before(static_cast<std::uint32_t>(r)) <= unit;
      return static_cast<std::uint32_t>(__popc(__ballot_sync(~0U, has_begun)) - 1);
    };
    if (from != 0) {
      if (const std::uint32_t near = steps(0); near != warp_threads - 1) return from + near;
    }
    THRAND_DETAIL_NO_UNROLL
    for (int shift = (31 - __clz(static_cast<int>(count))) / 5 * 5; shift >= 0; shift -= 5)
      from += steps(shift) << shift;
    return from;
  }
};

template <class Pools>
struct list_row {
  Pools pools;
  shared_rows all;

  [[nodiscard]] __device__ __forceinline__ auto range() const {
    return cuda::std::pair{0U, all.count};
  }

  [[nodiscard]] __device__ __forceinline__ std::uint64_t element(std::uint32_t r) const {
    if (r == 0) *all.seed = pools.frontier.hop_key().seed();
    const segment_span span = pools.span(r);
    if (span.size == 0) return 0;
    const shared_rows::row row{span.first, pools.key_of(r).subsequence(), pools.output_of(r),
                               static_cast<std::uint32_t>(span.size)};
    all.rows[r] = row;
    return shared_rows::row_cost + row.rounds();
  }

  __device__ __forceinline__ void finish(std::uint64_t /*total*/) const {}
};

template <class Weights>
__global__ void __launch_bounds__(block_threads, shared_rows::resident_blocks)
    select_few_kernel(shared_rows all, Weights weights) {
  using search = row_sieve<Weights>;
  __shared__ keyed_place queues[shared_rows::block_warps][search::queue_size];
  __shared__ lowest_keys::storage lists[shared_rows::block_warps];
  // What a reduction gives is in a register of the warp's, and so then are Philox's round keys.
  const std::uint64_t seed = join(warp_min(static_cast<std::uint32_t>(*all.seed)),
                                  warp_min(static_cast<std::uint32_t>(*all.seed >> 32)));
  const std::uint32_t lane = threadIdx.x % warp_threads, warp = shared_rows::own_warp();
  const std::uint64_t total = all.work.before(all.count);
  const auto share = static_cast<std::uint32_t>(max_of<std::uint64_t>(
      total / shared_rows::block_warps / gridDim.x + 1, std::uint64_t{shared_rows::least_share}));
  const std::uint64_t low = std::uint64_t{warp} * share;
  if (lane == 0) all.open[warp] = {0, 0};
  if (low >= total) return;

  // Units count from this warp's first.
  const auto high = static_cast<int>(min_of<std::uint64_t>(share, total - low));
  std::uint32_t r = all.row_at(low, 0);
  constexpr int cost = shared_rows::row_cost;
  THRAND_DETAIL_NO_UNROLL
  for (int start = static_cast<int>(all.work.before(r) - low) + cost; start < high;) {
    const shared_rows::row row = all.rows[r];
    const int unit = start + static_cast<int>(row.rounds());
    lowest_keys list{exponential_keys{key{seed, row.subsequence}}, all.k,
                     lists[threadIdx.x / warp_threads]};
    const search part{weights,
                      row.first,
                      max_of(-start, 0) * shared_rows::round,
                      unit <= high ? row.size : (high - start) * shared_rows::round,
                      list,
                      queues[threadIdx.x / warp_threads]};
    const keyed_place own = part.run();
    __syncwarp();  // The next row's list starts in the same places.
    const bool is_whole = start >= 0 && unit <= high;
    if (lane < all.k && is_whole) all.rows[r].output[lane] = own.place;
    if (lane < all.k && !is_whole) all.part(warp, start >= 0, lane) = own;
    if (lane == 0 && !is_whole && start >= 0) all.open[warp] = {r, warp + (unit - 1) / share};
    start = unit + cost;
    if (start < high) r = all.row_at(low + unit, r + 1);
  }
}

THRAND_DETAIL_ON_USE
__global__ void __launch_bounds__(block_threads) join_parts_kernel(shared_rows all) {
  __shared__ lowest_keys::storage lists[shared_rows::block_warps];
  const std::uint32_t lane = threadIdx.x % warp_threads, warp = shared_rows::own_warp();
  const shared_rows::open_row open = all.open[warp];
  if (open.last_warp == 0) return;
  const shared_rows::row row = all.rows[open.number];
  lowest_keys list{exponential_keys{key{*all.seed, row.subsequence}}, all.k,
                   lists[threadIdx.x / warp_threads]};
  // The parts' least keys come first, so that the limit soon falls.
  const std::uint32_t parts = open.last_warp - warp + 1;
  for (std::uint32_t first = 0; first < parts * all.k; first += 4 * warp_threads) {
    keyed_place four[4];
    THRAND_DETAIL_UNROLL
    for (std::uint32_t j = 0; j < 4; ++j) {
      const std::uint32_t i = first + j * warp_threads + lane, rank = i / parts, part = i % parts;
      four[j] = rank < all.k ? all.part(warp + part, part == 0, rank)
                             : keyed_place{exponential_keys::excluded, 0};
    }
    THRAND_DETAIL_UNROLL
    for (const keyed_place x : four) {
      list.offer(x);
      if (list.count >= lowest_keys::most_k) list.settle();
    }
  }
  const keyed_place own = list.settle();
  if (lane < all.k) row.output[lane] = own.place;
}

template <class Pools>
bool can_select_few(const Pools& pools, std::int64_t k) {
  return k <= lowest_keys::most_k && pools.longest < std::int64_t{1} << 31;
}

// Each pool has more than k weights above zero, or is empty.
template <gpu_policy Policy, class Pools, class Weights>
void select_few(Policy& policy, const Pools& pools, const Weights& weights, std::int64_t k) {
  constexpr auto each = std::int64_t{shared_rows::least_share} * shared_rows::block_warps;
  const auto longest =
      static_cast<std::int64_t>(shared_rows::row_cost + pools.longest / shared_rows::round + 1);
  int processors = 0;
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, current_device()),
        "count the multiprocessors");
  const std::int64_t blocks = cuda::ceil_div(
      most_picks(pools.count, longest, each * processors * shared_rows::resident_blocks), each);
  const std::int64_t warps = blocks * shared_rows::block_warps;

  const scratch<shared_rows::row, Policy> rows{policy, pools.count};
  const std::int64_t tiles = pools.count / growing_sums<std::uint64_t>::tile + 1;
  // The seed, the count of tiles that are done, the sums before each tile, then those within.
  const scratch<std::uint64_t, Policy> sums{policy, 2 + tiles + pools.count};
  const scratch<shared_rows::open_row, Policy> open{policy, warps};
  const scratch<keyed_place, Policy> parts{policy, 2 * warps * k};
  check(cudaMemsetAsync(sums.data(), 0, 3 * sizeof(std::uint64_t), stream_of(policy)),
        "clear a weighted batch's scratch memory");
  const shared_rows all{
      rows.data(),
      sums.data(),
      {sums.data() + 2 + tiles, sums.data() + 2, reinterpret_cast<std::uint32_t*>(sums.data() + 1)},
      open.data(),
      parts.data(),
      static_cast<std::uint32_t>(pools.count),
      static_cast<std::uint32_t>(k)};
  detail::extend(policy, all.work, list_row<Pools>{pools, all}, pools.count);
  launch(policy, select_few_kernel<Weights>, blocks, all, weights);
  launch(policy, join_parts_kernel<>, blocks, all);
}

}  // namespace thrand::detail
