// How a warp writes the results of a scan from shared memory, side by side.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/cuda/store.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// A warp writes `count` results from `place` on, in rows of 32. A lane finds its own in cell(row).
template <class Job, class Cell>
__device__ __forceinline__ void write_rows(Job& job, std::int64_t place, std::uint32_t count,
                                           Cell cell) {
  const std::uint32_t lane = threadIdx.x % warp_threads;
  const auto write = [&](int row) {
    if constexpr (std::is_same_v<decltype(job.out), typename Job::value_type*>) {
      store_past_cache(job.out + (place + lane) + std::int64_t{row} * 32, cell(row).get());
    } else {
      job.write(place + lane + std::int64_t{row} * 32, cell(row).get());
    }
  };
  __syncwarp();
  constexpr int batch = 4;
  const auto rows = static_cast<int>((count + 31 - lane) / 32);
  int row = 0;
  THRAND_DETAIL_NO_UNROLL
  for (; row + batch <= static_cast<int>(count / 32); row += batch) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) write(row + i);
  }
  THRAND_DETAIL_NO_UNROLL
  for (; row < rows; ++row) write(row);
}

// The same for all the items of a warp, a vector at a time, if the output allows that.
template <class Job, class Storage>
__device__ __forceinline__ bool write_vectors(Job& job, std::int64_t place, const Storage* rooms) {
  using value_type = typename Job::value_type;
  constexpr std::uint32_t vectors = sizeof rooms->cells / vector_bytes;
  if constexpr (std::is_same_v<decltype(job.out), value_type*> && packs_into_vectors<value_type> &&
                vectors != 0) {
    if (reinterpret_cast<std::uintptr_t>(job.out) % vector_bytes != 0) return false;
    const std::uint32_t lane = threadIdx.x % warp_threads;
    __syncwarp();
    THRAND_DETAIL_UNROLL
    for (std::size_t row = 0; row < vectors; ++row) {
      const auto* const from =
          reinterpret_cast<const uint4*>(rooms + lane / vectors + row * (32 / vectors));
      store_past_cache(reinterpret_cast<uint4*>(job.out + place) + lane + row * 32,
                       from[lane % vectors]);
    }
    return true;
  } else {
    return false;
  }
}

}  // namespace thrand::detail
