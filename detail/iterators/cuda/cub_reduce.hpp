// CUB reduces a partial tile, and so any short segment, without a load that could be overloaded.
// This takes the place of the class with which a block or warp of its kernels reads its share. The
// operator must be commutative there, so a thread may take any items.
#pragma once

#include <thrand/detail/iterators/keeps_packets.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>

#if THRAND_DETAIL_KNOWN_CCCL(300000)

#include <cub/agent/agent_reduce.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>
#include <cub/warp/warp_reduce.cuh>

#include <cstdint>

namespace thrand::detail {

// What ArgMin and ArgMax read. The base is the iterator's first member.
template <class Base, class Offset, class Value>
  requires is_random<Base>
struct source_traits<cub::ArgIndexInputIterator<Base, Offset, Value>> {
  using iterator = cub::ArgIndexInputIterator<Base, Offset, Value>;
  static constexpr bool is_random = true;

  struct how {
    THRAND_DETAIL_ANY_SPACE
    template <class Mode, class X>
    THRAND_DETAIL_INLINE typename iterator::value_type apply(Offset position, X&& x) {
      typename iterator::value_type pair;
      pair.key = position;
      pair.value = x;
      return pair;
    }
  };

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    iterator moved = it;
    moved.normalize();
    return detail::map(how{}, position_source<Offset>{it - moved},
                       detail::make_source(reinterpret_cast<const Base&>(moved)));
  }
};

// `Team` is the collective that joins the results of so many threads.
template <class Policy, class Team, int Threads, class It, class Offset, class Op, class T, class F>
class cub_reduce_agent {
  static constexpr int threads = Threads;
  using tuning = reduce_tuning<source_for<It>, T>;

 public:
  using TempStorage = typename Team::TempStorage;

  __device__ __forceinline__ cub_reduce_agent(TempStorage& storage, It first, Op op, F f = {})
      : storage_{storage}, first_{first}, op_{op}, how_{f} {}

  // NOLINTBEGIN(readability-identifier-naming): the names are CUB's
  // A segment may be short. Short loads then keep more threads busy, and more blocks resident.
  __device__ __forceinline__ T ConsumeRange(Offset begin, Offset end) {
    return reduce<tuning::unaligned_items>(begin, end - begin);
  }

  __device__ __forceinline__ T ConsumeTiles(cub::GridEvenShare<Offset>& share) {
    share.template BlockInit<threads * Policy::ITEMS_PER_THREAD, cub::GRID_MAPPING_RAKE>();
    return reduce<tuning::items_per_load>(
        share.block_offset, min_of(share.block_end, share.num_items) - share.block_offset);
  }

  // NOLINTEND(readability-identifier-naming)

 private:
  struct as_total {
    F f;

    template <class Mode>
    __device__ __forceinline__ T apply(const value_of<It>& x) {
      return f(x);
    }
  };

  // The threads take turns by load. The result is in the first.
  template <int Items>
  __device__ __forceinline__ T reduce(std::int64_t first, std::int64_t size) {
    using fast = kernel_mode<Items, true>;
    using slow = kernel_mode<tuning::unaligned_items, false>;
    const auto source = detail::map(how_, detail::make_source(first_));
    const auto thread =
        static_cast<int>(threads == Policy::BLOCK_THREADS ? threadIdx.x : threadIdx.x % threads);

    // The aligned middle of the range.
    int lead = 0;
    if constexpr (Items > slow::items_per_load) {
      THRAND_DETAIL_NO_UNROLL
      while (lead < source.packet_size && !source.template is_aligned<fast>(first + lead, 1))
        ++lead;
    }
    auto middle = static_cast<std::uint32_t>(
                      max_of<std::int64_t>(min_of<std::int64_t>(size - lead, 1U << 31), 0)) /
                  Items * Items;
    if (middle == 0 || !source.template is_aligned<fast>(first + lead, middle)) middle = lead = 0;

    T total{};
    int busy = static_cast<int>(min_of<std::uint32_t>(middle / Items, threads));
    if (middle != 0) {
      std::uint32_t offset = thread * Items;
      cursor auto values = source.template cursor<fast>(first + lead, offset);
      THRAND_DETAIL_NO_UNROLL
      for (; offset < middle; offset += threads * Items) {
        add<fast>(total, offset >= threads * Items, values, Items);
        values.advance(threads * Items);
      }
    }

    // What lies before it, and then after it. Busy threads stay side by side.
    THRAND_DETAIL_NO_UNROLL
    for (std::int64_t done = lead != 0 ? 0 : middle; done < size;) {
      const std::int64_t end = done < lead ? lead : size;
      const auto part =
          static_cast<int>(min_of<std::int64_t>(end - done, threads * slow::items_per_load));
      const int offset = thread * slow::items_per_load;
      cursor auto values = source.template cursor<slow>(first + done, offset);
      if (offset < part)
        add<slow>(total, thread < busy, values, min_of(part - offset, slow::items_per_load));
      busy = max_of(busy, (part + slow::items_per_load - 1) / slow::items_per_load);
      done += part;
      if (done == lead) done += middle;
    }
    return Team{storage_}.Reduce(total, op_, busy);
  }

  template <class Mode, class Cursor>
  __device__ __forceinline__ void add(T& total, bool has_total, Cursor& values, int count) {
    values.load(count);
    T x = unrolled_tree<Mode, T>(values, count, op_);
    if (has_total) x = op_(total, x);
    total = x;
  }

  TempStorage& storage_;
  It first_;
  Op op_;
  as_total how_;
};

template <class Policy, class It, class Offset, class Op, class T, class F>
using cub_block_agent =
    cub_reduce_agent<Policy, cub::BlockReduce<T, Policy::BLOCK_THREADS, Policy::BLOCK_ALGORITHM>,
                     Policy::BLOCK_THREADS, It, Offset, Op, T, F>;

template <class Policy, class It, class Offset, class Op, class T, class F>
using cub_warp_agent = cub_reduce_agent<Policy, cub::WarpReduce<T, Policy::WARP_THREADS>,
                                        Policy::WARP_THREADS, It, Offset, Op, T, F>;

}  // namespace thrand::detail

// Before CCCL 3.2 these classes also had the type of the output.
#if THRUST_VERSION < 300200
#define THRAND_DETAIL_WITH_OUTPUT(...) __VA_ARGS__,
#else
#define THRAND_DETAIL_WITH_OUTPUT(...)
#endif

// clang-format off
#define THRAND_DETAIL_REPLACE_AGENT(theirs, ours)                                         \
  template <class Policy, ::thrand::detail::has_packets It,                               \
            THRAND_DETAIL_WITH_OUTPUT(class Out) class Offset, class Op, class T, class F> \
  struct theirs<Policy, It, THRAND_DETAIL_WITH_OUTPUT(Out) Offset, Op, T, F>              \
      : ::thrand::detail::ours<Policy, It, Offset, Op, T, F> {                            \
    using base = ::thrand::detail::ours<Policy, It, Offset, Op, T, F>;                    \
    using base::base;                                                                     \
  }
// clang-format on

CUB_NAMESPACE_BEGIN
namespace detail::reduce {

THRAND_DETAIL_REPLACE_AGENT(AgentReduce, cub_block_agent);
#if THRUST_VERSION >= 300100
THRAND_DETAIL_REPLACE_AGENT(AgentWarpReduce, cub_warp_agent);
#endif

}  // namespace detail::reduce
CUB_NAMESPACE_END

#undef THRAND_DETAIL_REPLACE_AGENT
#undef THRAND_DETAIL_WITH_OUTPUT

#endif
