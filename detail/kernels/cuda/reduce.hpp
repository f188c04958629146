// The fixed tree on the GPU. Loads, teams, warps and blocks each own a subtree, and one or two
// more launches join those of the blocks.
#pragma once

#include <thrand/detail/kernels/cuda/launch.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/special_modes.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>
#include <thrand/detail/runtime/cuda/result_slot.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <cuda/cmath>
#include <new>

namespace thrand::detail {

// The tree over the first `count` lanes, in lane 0.
template <class Mode, std::uint32_t Lanes = warp_threads, class T, class Op>
__device__ __forceinline__ T warp_tree(T x, std::uint32_t count, Op& op) {
  THRAND_DETAIL_UNROLL
  for (std::uint32_t distance = 1; distance < Lanes; distance *= 2) {
    const T right =
        shuffled(x, [=](std::uint32_t word) { return __shfl_down_sync(~0U, word, distance); });
    if (threadIdx.x % warp_threads + distance < count) x = combine<Mode>(op, x, right);
  }
  return x;
}

// The tree over this team's part of a tile, in its first thread.
template <mode Mode, class T, source Source, class Op>
__device__ __forceinline__ T team_tree(const Source& source, std::int64_t first, std::uint32_t size,
                                       std::uint32_t per_thread, Op& op) {
  using tuning = reduce_tuning<Source, T>;
  constexpr std::uint32_t items_per_load = Mode::items_per_load;
  constexpr std::uint32_t step = tuning::team * items_per_load;
  const std::uint32_t member = threadIdx.x % tuning::team;
  const std::uint32_t start = (threadIdx.x - member) * per_thread;
  if (!Mode::aligned && start >= size) return T{};
  const std::uint32_t team_items = tuning::team * per_thread;

  cursor auto values = source.template cursor<Mode>(first, start + member * items_per_load);
  tree_builder<Mode, T, tuning::height> tree;
  std::uint32_t steps = 0;
  auto left = static_cast<int>(Mode::aligned ? team_items : min_of(team_items, size - start));
  THRAND_DETAIL_NO_UNROLL
  do {
    const int count = Mode::aligned ? Mode::items_per_load
                                    : min_of(left - static_cast<int>(member * items_per_load),
                                             Mode::items_per_load);
    T x{};
    if (count > 0) {
      values.load(count);
      x = unrolled_tree<Mode, T>(values, count, op);
    }
    const std::uint32_t loads =
        Mode::aligned ? step / items_per_load
                      : min_of(static_cast<std::uint32_t>(left + Mode::items_per_load - 1), step) /
                            items_per_load;
    x = warp_tree<Mode, tuning::team>(x, loads, op);
    if (member == 0) tree.push(steps, x, op);
    ++steps;
    values.advance(step);
    left -= static_cast<int>(step);
  } while (left > 0);
  return member == 0 ? tree.root(steps, op) : T{};
}

// Writes the tree over each tile to out[block], or calls finish(op(init, tree)) if there is only
// one.
template <class Source, class T, class Op, class Finish>
__global__ void __launch_bounds__(block_threads, (reduce_tuning<Source, T>::resident_blocks))
    reduce_kernel(fault_route route, Source source, std::int64_t n, std::uint32_t per_thread,
                  T init, Op op, T* out, Finish finish) {
  using tuning = reduce_tuning<Source, T>;
  using kernel = kernel_of<Source, T, Op, Finish>;
  using fast = kernel_mode<tuning::items_per_load, true, tuning::table_copies, kernel>;
  using mode = kernel_mode<tuning::unaligned_items, false>;
  constexpr std::uint32_t warps = block_threads / warp_threads;

  follow(route);
  const std::uint32_t tile = block_threads * per_thread;
  const auto first = static_cast<std::int64_t>(std::uint64_t{blockIdx.x} * tile);
  const auto size = static_cast<std::uint32_t>(min_of<std::int64_t>(n - first, tile));
  T x{};
  const auto fits = [&]<class Mode>(Mode /*aligned*/) {
    return size == tile && per_thread >= Mode::items_per_load &&
           source.template is_aligned<Mode>(first, tile);
  };
  const auto read = [&]<class Mode>(Mode /*aligned*/) {
    x = team_tree<Mode, T>(source, first, size, per_thread, op);
  };
  if (!read_if_any_fits(shortcut_modes<fast::items_per_load, kernel>(shortcuts_of<Source>{}), fits,
                        read)) {
    x = __builtin_expect(fits(fast{}), true)
            ? team_tree<fast, T>(source, first, size, per_thread, op)
            : team_tree<mode, T>(source, first, size, per_thread, op);
  }

  // per_thread is a power of two.
  const std::uint32_t threads =
      (size + per_thread - 1) >> (31 - __clz(static_cast<int>(per_thread)));
  const std::uint32_t warp = threadIdx.x / warp_threads;
  if constexpr (tuning::team == 1) {
    const std::uint32_t before = min_of(warp * warp_threads, threads);
    x = warp_tree<mode>(x, min_of(threads - before, warp_threads), op);
  }

  __shared__ shared_cell<T> subtrees[warps];
  if (threadIdx.x % warp_threads == 0) subtrees[warp].set(x);
  __syncthreads();
  if (warp != 0) return;
  x = subtrees[threadIdx.x % warps].get();
  x = warp_tree<mode, warps>(x, (threads + warp_threads - 1) / warp_threads, op);
  if (threadIdx.x != 0) return;
  if (gridDim.x == 1) return finish(with_init<mode>(op, init, x));
  new (out + blockIdx.x) T(x);
}

// The range is not empty. Calls `launched` while the scratch memory is still held.
template <class Policy, class Source, class T, class Op, class Finish, class Launched>
void launch_reduction(Policy& policy, const Source& source, std::int64_t n, const T& init,
                      const Op& op, const Finish& finish, const Launched& launched) {
  const auto end = [&](auto kernel, auto last, std::int64_t size,
                       std::uint32_t per_thread) THRAND_DETAIL_PER_LIBRARY {
    launch_routed(policy, kernel, 1, last, size, per_thread, init, op, nullptr, finish);
    launched();
  };

  const auto kernel = reduce_kernel<Source, T, Op, Finish>;
  const std::uint32_t per_thread = reduce_tuning<Source, T>::per_thread(n);
  const std::int64_t blocks = cuda::ceil_div(n, std::int64_t{block_threads} * per_thread);
  if (blocks == 1) return end(kernel, source, n, per_thread);

  using partials = data_source<const T*>;
  using tuning = reduce_tuning<partials, T>;
  const std::int64_t groups = tuning::groups(blocks);
  const std::int64_t last = groups == 0 ? blocks : groups;
  const std::uint32_t per_joining_thread = tuning::per_thread(last, 1);
  if (last > std::int64_t{block_threads} * per_joining_thread) {
    throw std::length_error{"thrand: the range is too long for one reduction"};
  }
  const scratch<T, Policy> subtrees{policy, groups + blocks};
  T* const of_blocks = subtrees.data() + groups;
  const auto join = reduce_kernel<partials, T, Op, Finish>;
  launch_routed(policy, kernel, blocks, source, n, per_thread, init, op, of_blocks, finish);
  if (groups != 0) {
    launch_routed(policy, join, groups, partials{of_blocks}, blocks, tuning::items_per_load, init,
                  op, subtrees.data(), finish);
  }
  end(join, partials{subtrees.data()}, last, per_joining_thread);
}

template <gpu_policy Policy, class Source, class T, class Op>
T reduce_on(Policy& policy, const Source& source, std::int64_t n, const T& init, const Op& op) {
  refuse_capture(thrust::cuda_cub::stream(policy));
  const result_slot slot;
  // Waits before the scratch goes back, since a policy's allocator need not know about streams.
  launch_reduction(policy, source, n, init, op, store_at<T>{slot.as<T>()},
                   [&] { wait_and_check(policy, "finish a reduction"); });
  return *slot.as<T>();
}

template <gpu_policy Policy, class Source, class T, class Op, class Finish>
void reduce_then_on(Policy& policy, const Source& source, std::int64_t n, const T& init,
                    const Op& op, const Finish& finish) {
  launch_reduction(policy, source, n, init, op, finish, [&] { wait_if_blocking(policy); });
}

}  // namespace thrand::detail
