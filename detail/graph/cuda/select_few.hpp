// Weighted draws of up to 32 edges from each of many rows, whose lengths differ widely. The rows
// are laid end to end, and each warp takes an equal share. A second kernel joins the parts of the
// rows that several warps have shared.
#pragma once

#include <thrand/detail/graph/cuda/extend_sums.hpp>
#include <thrand/detail/graph/cuda/least_keys.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

struct shared_rows {
  // Work counts in rounds. A row costs a few besides its own, which come first.
  static constexpr std::uint64_t round = 4 * warp_threads, row_cost = 8, least_share = 16;
  static constexpr std::uint32_t block_warps = block_threads / warp_threads;
  static constexpr std::int64_t most_blocks = 1056;

  struct alignas(16) row {
    segment_span span;
    key row_key;
    std::int64_t* output;
  };
  // The row that a warp has begun and not ended.
  struct open_row {
    std::uint32_t number, last_warp;  // which is 0 if there is no such row
  };

  row* rows;
  growing_sums<std::uint64_t> work;
  open_row* open;      // by warp
  keyed_place* parts;  // for each warp, k of a row that it continues, and then k of its open row
  std::uint32_t count, k;

  [[nodiscard]] __device__ __forceinline__ keyed_place& part(std::uint32_t warp, bool is_open,
                                                             std::uint32_t rank) const {
    return parts[(2 * warp + (is_open ? 1 : 0)) * k + rank];
  }

  // The row that has this unit of work. A warp searches together.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t row_at(std::uint64_t unit) const {
    std::uint32_t first = 0;
    THRAND_DETAIL_NO_UNROLL
    for (int shift = (31 - __clz(count)) / 5 * 5; shift >= 0; shift -= 5) {
      const std::uint64_t r = first + (std::uint64_t{threadIdx.x % warp_threads} << shift);
      const bool has_begun = r < count && work.before(static_cast<std::uint32_t>(r)) <= unit;
      first += static_cast<std::uint32_t>(__popc(__ballot_sync(~0U, has_begun)) - 1) << shift;
    }
    return first;
  }

  __device__ __forceinline__ void put(const row& of, const warp_list& list) const {
    const std::uint32_t lane = threadIdx.x % warp_threads;
    if (lane < k) of.output[lane] = list.own.place;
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
    const segment_span span = pools.span(r);
    if (span.size == 0) return 0;
    all.rows[r] = {span, pools.key_of(r), pools.output_of(r)};
    return shared_rows::row_cost + (span.size - 1) / shared_rows::round + 1;
  }

  __device__ __forceinline__ void finish(std::uint64_t /*total*/) const {}
};

template <class Weights>
__global__ void __launch_bounds__(block_threads, 4)
    select_few_kernel(shared_rows all, Weights weights) {
  using search = least_keys<Weights>;
  __shared__ typename search::group queues[shared_rows::block_warps][search::queue_size];
  const std::uint32_t lane = threadIdx.x % warp_threads;
  // Neighbours go to different blocks, so that little work still reaches all multiprocessors.
  const std::uint32_t warp = threadIdx.x / warp_threads * gridDim.x + blockIdx.x;
  const std::uint64_t total = all.work.before(all.count);
  const std::uint64_t share =
      max_of(total / (gridDim.x * shared_rows::block_warps) + 1, +shared_rows::least_share);
  const std::uint64_t low = warp * share, high = min_of(low + share, total);

  shared_rows::open_row open{0, 0};
  THRAND_DETAIL_NO_UNROLL
  for (std::uint64_t unit = low; unit < high;) {
    const std::uint32_t r = all.row_at(unit);
    const std::uint64_t start = all.work.before(r) + shared_rows::row_cost;
    if (start >= high) break;
    const shared_rows::row row = all.rows[r];
    unit = all.work.before(r + 1);
    const auto place_of = [&](std::uint64_t u) {
      return min_of(static_cast<std::int64_t>((u - start) * shared_rows::round), row.span.size);
    };
    warp_list list{exponential_keys{row.row_key}, all.k};
    search{weights,        row.span, place_of(max_of(low, start)),
           place_of(high), list,     queues[threadIdx.x / warp_threads]}
        .run();
    if (start >= low && unit <= high) {
      all.put(row, list);
      continue;
    }
    if (lane < all.k) all.part(warp, start >= low, lane) = list.own;
    if (start >= low) open = {r, static_cast<std::uint32_t>((unit - 1) / share)};
  }
  if (lane == 0) all.open[warp] = open;
}

THRAND_DETAIL_ON_USE
__global__ void __launch_bounds__(block_threads) join_parts_kernel(shared_rows all) {
  const std::uint32_t lane = threadIdx.x % warp_threads;
  const std::uint32_t warp = threadIdx.x / warp_threads * gridDim.x + blockIdx.x;
  const shared_rows::open_row open = all.open[warp];
  if (open.last_warp == 0) return;
  const shared_rows::row row = all.rows[open.number];
  warp_list list{exponential_keys{row.row_key}, all.k};
  if (lane < all.k) list.own = all.part(warp, true, lane);
  // A lane takes a part, and offers its keys for as long as they count.
  for (std::uint32_t first = warp + 1; first <= open.last_warp; first += warp_threads) {
    for (std::uint32_t rank = 0; rank < all.k; ++rank) {
      const keyed_place x =
          first + lane <= open.last_warp ? all.part(first + lane, false, rank) : keyed_place{};
      const std::uint32_t limit = min_of(list.kth_key(), exponential_keys::excluded - 1);
      if (__ballot_sync(~0U, x.exp_key <= limit) == 0) break;
      list.offer(x, limit);
    }
  }
  all.put(row, list);
}

// Each pool has more than k weights above zero, or is empty.
template <gpu_policy Policy, class Pools, class Weights>
void select_few(Policy& policy, const Pools& pools, const Weights& weights, std::int64_t k) {
  constexpr auto each =
      static_cast<std::int64_t>(shared_rows::least_share * shared_rows::block_warps);
  const auto longest =
      static_cast<std::int64_t>(shared_rows::row_cost + pools.longest / shared_rows::round + 1);
  const std::int64_t blocks =
      cuda::ceil_div(most_picks(pools.count, longest, each * shared_rows::most_blocks), each);
  const std::int64_t warps = blocks * shared_rows::block_warps;

  const scratch<shared_rows::row, Policy> rows{policy, pools.count};
  const std::int64_t tiles = pools.count / growing_sums<std::uint64_t>::tile + 1;
  // The count of tiles that are done, then the sums before each tile, then those within.
  const scratch<std::uint64_t, Policy> sums{policy, 1 + tiles + pools.count};
  const scratch<shared_rows::open_row, Policy> open{policy, warps};
  const scratch<keyed_place, Policy> parts{policy, 2 * warps * k};
  check(cudaMemsetAsync(sums.data(), 0, 2 * sizeof(std::uint64_t), stream_of(policy)),
        "clear a weighted batch's scratch memory");
  const shared_rows all{
      rows.data(),
      {sums.data() + 1 + tiles, sums.data() + 1, reinterpret_cast<std::uint32_t*>(sums.data())},
      open.data(),
      parts.data(),
      static_cast<std::uint32_t>(pools.count),
      static_cast<std::uint32_t>(k)};
  detail::extend(policy, all.work, list_row<Pools>{pools, all}, pools.count);
  launch(policy, select_few_kernel<Weights>, blocks, all, weights);
  launch(policy, join_parts_kernel<>, blocks, all);
}

}  // namespace thrand::detail
