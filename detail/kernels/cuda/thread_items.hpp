// The elements that one thread of a scan holds until their prefix is known.
#pragma once

#include <thrand/detail/kernels/cuda/look_back.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace thrand::detail {

template <class Source, class Job>
class thread_items {
  using value_type = typename Job::value_type;
  using carried = typename Job::carried;

 public:
  using tuning = scan_tuning<Source, value_type>;
  using mode = kernel_mode<tuning::items_per_load, false>;
  static constexpr int length = tuning::length;

  // Without a filter, the only gaps are past the end of the range. They change no result there, so
  // they repeat an element, for the operator's sake, and nodes need no count.
  template <class Count>
  using node = std::conditional_t<Job::is_filtered, maybe<carried, Count>, carried>;

  // The spare bytes keep neighbouring threads in different banks.
  struct storage {
    alignas(vector_bytes) alignas(value_type) shared_cell<value_type> cells[length];
    unsigned char spare[vector_bytes];
  };

  __device__ __forceinline__ explicit thread_items(storage& room) : cells_{room.cells} {}

  // Bit i says whether there is a result i.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t kept() const {
    return Job::is_filtered ? kept_ : ~0U;
  }

  template <bool Aligned>
  __device__ __forceinline__ void load(const Source& source, std::int64_t first,
                                       std::uint32_t size) {
    constexpr int items_per_load = tuning::items_per_load;
    THRAND_DETAIL_NO_UNROLL
    for (int start = 0; start < length; start += items_per_load) {
      const std::uint32_t offset = threadIdx.x * length + start;
      const int left = Aligned ? items_per_load : static_cast<int>(size - offset);
      cursor auto values = source.template cursor<kernel_mode<items_per_load, Aligned>>(
          first, left > 0 ? offset : 0);
      hold<items_per_load>(values, start, left);
    }
  }

  // For a mode whose cursors the whole block makes together.
  template <class Mode>
  __device__ __forceinline__ void load_with_one_cursor(const Source& source, std::int64_t first) {
    cursor auto values = source.template cursor<Mode>(first, threadIdx.x * length);
    THRAND_DETAIL_NO_UNROLL
    for (int start = 0; start < length; start += Mode::items_per_load) {
      hold<Mode::items_per_load>(values, start, Mode::items_per_load);
      values.advance(Mode::items_per_load);
    }
  }

  __device__ __forceinline__ node<std::uint32_t> total(Job& job) {
    if constexpr (Job::scans) {
      value_type held[group];
      return walk<false, 0, length>(job, {}, held);
    } else {
      return {{}, static_cast<std::uint32_t>(__popc(kept_))};
    }
  }

  // Replaces the elements by their results.
  __device__ __forceinline__ void scan(Job& job, const maybe<carried>& before) {
    value_type held[group];
    walk<true, 0, length>(job, before, held);
  }

  // Moves the elements to consecutive cells, which may be other threads'. The whole warp calls it.
  __device__ __forceinline__ void close_gaps(shared_cell<value_type>* to) {
    value_type values[length];
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < length; ++i) values[i] = cells_[i].get();
    __syncwarp();
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < length; ++i) {
      if ((kept_ & 1U << i) != 0) to++->set(values[i]);
    }
  }

 private:
  static_assert(length <= 32);

  // The elements of one load from shared memory.
  static constexpr int group =
      min_of<int>(length, static_cast<int>(std::bit_floor(vector_bytes / sizeof(value_type) | 1)));

  // Loads the elements from `start` on, of which `left` exist.
  template <int Items, class Cursor>
  __device__ __forceinline__ void hold(Cursor& values, int start, int left) {
    const int count = max_of(min_of(left, Items), 1);
    values.load(count);
    maybe<value_type> found[Items];
    std::uint32_t kept = 0;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i) {
      found[i] = i < count ? values[i] : found[0];
      if (found[i].count && i < left) kept |= 1U << i;
    }
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i) cells_[start + i].set(found[i].value);
    kept_ |= kept << start;
  }

  // Returns a subtree, after scanning it if asked to. `held` has the current group.
  template <bool Scans, int First, int Size>
  __device__ __forceinline__ node<std::uint32_t> walk(Job& job, const maybe<carried>& before,
                                                      value_type (&held)[group]) {
    if constexpr (Size == group) {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < group; ++i) held[i] = cells_[First + i].get();
    }
    node<std::uint32_t> subtree;
    if constexpr (Size > 1) {
      const auto left = walk<Scans, First, Size / 2>(job, before, held);
      const auto middle = Scans ? followed_by<mode>(job.op, before, left) : before;
      subtree =
          combine<mode>(job.op, left, walk<Scans, First + Size / 2, Size / 2>(job, middle, held));
    } else {
      value_type& x = held[First % group];
      const std::uint32_t mark = kept_ >> First & 1;
      const carried leaf = Job::node_of(x, mark != 0);
      if constexpr (Job::is_filtered) {
        subtree = {leaf, mark};
      } else {
        subtree = leaf;
      }
      if (Scans && (!Job::is_filtered || mark != 0)) x = job.template result<mode>(before, leaf);
    }
    if constexpr (Scans && Size == group) {
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < group; ++i) cells_[First + i].set(held[i]);
    }
    return subtree;
  }

  shared_cell<value_type>* cells_;
  std::uint32_t kept_ = 0;
};

}  // namespace thrand::detail
