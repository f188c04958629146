// A distribution's `table`, copied to shared memory. Addresses there have 32 bits, which saves an
// instruction an element. With one copy of each row, threads meet in its banks, and that slows a
// kernel that also reads or writes arrays. With eight they never do.
#pragma once

#include <thrand/detail/kernels/cuda/tuning.hpp>
#include <thrand/detail/math/table.hpp>

#include <cstdint>

namespace thrand::detail {

// Gives one kernel a shared array of its own. Under -G or -rdc, one that kernels have in
// common is also charged to others, which then no longer fit.
template <class... Part>
struct kernel_of;

template <class Table, int Copies, class Kernel = void>
class shared_table {
  using stored = stored_table<Table, float, 1>;

 public:
  // All threads of the block call it, before any reads a row.
  __device__ __forceinline__ static void copy() {
    for (std::uint32_t i = threadIdx.x; i < stored::size; i += block_threads) {
      const auto row = table_rows<Table, float>()[i];
      THRAND_DETAIL_UNROLL
      for (std::uint32_t j = 0; j < Copies; ++j) rows()[i * Copies + (i % Copies ^ j)] = row;
    }
    __syncthreads();
  }

  template <int First>
  __device__ __forceinline__ static typename stored::row at(std::uint32_t index) {
    using row = typename stored::row;
    auto base = static_cast<std::uint32_t>(__cvta_generic_to_shared(rows() + threadIdx.x % Copies) -
                                           sizeof(row) * First * Copies);
    // Left whole, the base is computed once for all look-ups of a thread.
    if constexpr (Copies > 1) asm("" : "+r"(base));
    return *static_cast<const row*>(
        __cvta_shared_to_generic(base + index * std::uint32_t{Copies * sizeof(row)}));
  }

 private:
  __device__ __forceinline__ static typename stored::row* rows() {
    __shared__ typename stored::row of_block[stored::size * Copies];
    return of_block;
  }
};

// A sequence of one element a word, on the block's copy of its table.
template <class Sequence, int Copies, class Kernel>
struct with_shared_table : Sequence {
  using rows = shared_table<typename Sequence::distribution_type::table, Copies, Kernel>;
  static_assert(Sequence::packet_size == 4 && !requires(Sequence s) { s.dist.suffices(0U); });

  __device__ __forceinline__ with_shared_table(const Sequence& plain) : Sequence{plain} {
    rows::copy();
  }

  template <class Block>
  __device__ __forceinline__ auto packet_of(const Block& words, std::uint64_t /*index*/) const {
    typename Sequence::packet values;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < 4; ++i) values[i] = this->dist.from_word(words[i], rows{});
    return values;
  }
};

template <class Sequence>
concept has_table =
    requires(Sequence s, shared_table<typename Sequence::distribution_type::table, 1> rows) {
      s.dist.from_word(std::uint32_t{}, rows);
    };

}  // namespace thrand::detail
