// The kernel for rows. A team of 1 to 32 neighbouring threads takes one part of a row.
#pragma once

#include <thrand/detail/fusion/rows.hpp>
#include <thrand/detail/kernels/cuda/launch.hpp>

#include <bit>
#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

struct row_team {
  int size, member;
};

// All threads run `job(team, part)`, so it may wait for the warp or the block. Those that are left
// over get an empty part.
template <class Job>
__global__ void __launch_bounds__(block_threads, resident_blocks_of<Job>)
    rows_kernel([[maybe_unused]] fault_route route, Job job, row_parts parts, int team_bits) {
  if constexpr (Job::may_fault) follow(route);
  const auto i = static_cast<std::int64_t>(
      (std::uint64_t{blockIdx.x} * block_threads + threadIdx.x) >> team_bits);
  const bool is_left_over = i >= parts.count();
  row_part part = parts[is_left_over ? 0 : i];
  if (is_left_over) part.size = 0;
  const int size = 1 << team_bits;
  job(row_team{size, static_cast<int>(threadIdx.x) & (size - 1)}, part);
}

template <class Policy, class Job>
void launch_rows(Policy& policy, const Job& job, const row_parts& parts, std::int64_t team) {
  launch_routed<Job::may_fault>(policy, rows_kernel<Job>,
                                cuda::ceil_div(parts.count(), block_threads / team), job, parts,
                                std::countr_zero(static_cast<std::uint64_t>(team)));
}

}  // namespace thrand::detail
