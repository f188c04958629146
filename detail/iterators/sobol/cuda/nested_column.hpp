// A column of 32 neighbouring points under the nested scramble. By itself, a coordinate takes five
// Philox blocks. Here the first two come from tables, and a column of floats shares the last.
#pragma once

#include <thrand/detail/iterators/sobol/columns.hpp>
#include <thrand/detail/kernels/cuda/tuning.hpp>

#include <concepts>
#include <cstdint>

namespace thrand::detail {

// All threads of a block make their columns together. Those that are `width` apart have the same
// dimension.
template <class T, class Kernel>
class nested_column {
  using plain_column = linear_column<std::uint32_t, 0, 5>;

 public:
  static constexpr int stride_bits = plain_column::stride_bits, steps = plain_column::steps;
  static constexpr std::uint32_t width = 8;

  __device__ __forceinline__ nested_column(const nested_scrambler& scramble, const divisor& rows,
                                           std::uint64_t index)
      : tree_{scramble.tree_of(static_cast<std::uint32_t>(rows.divide(index).remainder))},
        plain_{unscrambled{}, rows, index} {
    fill_tables();
    if constexpr (is_float) last_flips_ = last_flips(digits_of_least());
  }

  __device__ __forceinline__ void load(int /*count*/) {}
  __device__ __forceinline__ void advance(std::uint32_t n) { plain_.advance(n); }

  __device__ __forceinline__ T operator[](int /*i*/) const {
    const std::uint32_t digits = plain_[0];
    std::uint32_t reversed = shift_in(0, nested_scrambler::subtree(tree_, digits, 21), digits, 21);
    reversed = shift_in(reversed, nested_scrambler::subtree(tree_, digits, 14), digits, 14);
    const uint4 second = shared().second_subtrees[entry_of(digits)];
    reversed = shift_in(reversed, {second.x, second.y, second.z, second.w}, digits, 7);
    const std::uint32_t flips = shared().first_flips[entry_of(digits)] | __brev(reversed) >> 7;
    return coordinate_of<T>(digits ^ flips ^ (is_float ? last_flips_ : last_flips(digits)));
  }

 private:
  // A float keeps a digit past the 28th only if the first five are zeros. That is so for just one
  // point of a column.
  static constexpr bool is_float = std::same_as<T, float>;

  struct tables {
    // For each value of the first seven digits, in each dimension.
    uint4 second_subtrees[128 * width];
    std::uint32_t first_flips[128 * width];
    // For five digits, complemented: the nodes on their path, as bits of a subtree's first word.
    std::uint32_t paths[32];
  };

  __device__ __forceinline__ static tables& shared() {
    __shared__ tables of_block;
    return of_block;
  }

  __device__ __forceinline__ static std::uint32_t entry_of(std::uint32_t digits) {
    return (digits >> 25) * width + threadIdx.x % width;
  }

  __device__ __forceinline__ void fill_tables() const {
    const block root = nested_scrambler::subtree(tree_, 0, 0);
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = threadIdx.x; i < 128 * width; i += block_threads) {
      const std::uint32_t digits = i / width << 25;
      const block second = nested_scrambler::subtree(tree_, digits, 7);
      shared().second_subtrees[i] = {second[0], second[1], second[2], second[3]};
      shared().first_flips[i] = nested_scrambler::shift_in(0, root, digits, 0);
    }
    if (threadIdx.x < 32) {
      std::uint32_t path = 0;
      for (int above = 1; above <= 5; ++above) path |= 1U << ((63 - threadIdx.x) >> above);
      shared().paths[threadIdx.x] = path;
    }
    __syncthreads();
  }

  // Of the point that is the least once it is scrambled.
  [[nodiscard]] __device__ __forceinline__ std::uint32_t digits_of_least() const {
    std::uint32_t to_zero = 0;
    THRAND_DETAIL_UNROLL
    for (int digit = 0; digit < 5; ++digit) {
      to_zero |= shared().first_flips[entry_of(to_zero)] & 1U << (31 - digit);
    }
    plain_column each = plain_;
    std::uint32_t nearest = ~0U;
    THRAND_DETAIL_UNROLL
    for (int step = 0; step < steps; ++step) {
      nearest = min_of(nearest, each[0] ^ to_zero);
      each.advance(0);
    }
    return nearest ^ to_zero;
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t last_flips(std::uint32_t digits) const {
    const block bits = nested_scrambler::subtree(tree_, digits, 28);
    return nested_scrambler::shift_in(0, bits, digits, 28) >> 28;
  }

  // As nested_scrambler::shift_in, but from the right, and with five levels at once.
  __device__ __forceinline__ static std::uint32_t shift_in(std::uint32_t reversed, const block& bits,
                                                           std::uint32_t digits, int top) {
    const std::uint32_t five = ~digits >> (27 - top), six = ~digits >> (26 - top);
    const std::uint32_t lowest = (digits >> (31 - top) & 1) == 0 ? +bits[2] : +bits[3];
    reversed = __funnelshift_l(lowest << six % 32, reversed, 1);
    reversed = __funnelshift_l(bits[1] << five % 32, reversed, 1);
    // The sum carries each level's bit to its highest place: 1, 3, 7, 15 and 31. The product and
    // one more carry move those to 27 through 31.
    const std::uint32_t spread = ((bits[0] & shared().paths[five % 32]) + 0x7fff7f74U) & 0x8000808aU;
    return __funnelshift_l(spread * 0x02408001U + (1U << 26), reversed, 5);
  }

  philox4x32 tree_;
  plain_column plain_;
  std::uint32_t last_flips_ = 0;
};

}  // namespace thrand::detail
