// A column of neighbouring points under the nested scramble. By itself, a coordinate takes five
// Philox blocks. Here the first two come from tables, and 32 floats share the last.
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
  using plain_column = linear_column<std::uint32_t, 0, 7>;

 public:
  static constexpr int stride_bits = plain_column::stride_bits, steps = plain_column::steps;
  static constexpr std::uint32_t width = 8;

  __device__ __forceinline__ nested_column(const nested_scrambler& scramble, const divisor& rows,
                                           std::uint64_t index)
      : tree_{scramble.tree_of(static_cast<std::uint32_t>(rows.divide(index).remainder))},
        plain_{unscrambled{}, rows, index} {
    fill_tables();
    start_run();
  }

  __device__ __forceinline__ void load(int /*count*/) {}

  __device__ __forceinline__ void advance(std::uint32_t n) {
    plain_.advance(n);
    if (plain_.step() % run == 0 && plain_.step() != steps) start_run();
  }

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
  // point of a run.
  static constexpr int run = 32;
  static constexpr bool is_float = std::same_as<T, float>;

  struct tables {
    // For each value of the first seven digits, in each dimension.
    uint4 second_subtrees[128 * width];
    std::uint32_t first_flips[128 * width];
    // For each value of six digits, the way to their flips in a subtree: see `shift_in`. The copies
    // keep threads out of each other's banks.
    uint4 paths[64 * width];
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
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t i = threadIdx.x; i < 64 * width; i += block_threads) {
      const std::uint32_t leaf = 64 + i / width, to_top = 1U << 31 >> leaf % 32;
      std::uint32_t upper = 0;
      for (int above = 2; above <= 6; ++above) upper |= 1U << (leaf >> above);
      shared().paths[i] = {upper, 1U << 31 >> leaf / 2 % 32, leaf < 96 ? to_top : 0,
                           leaf < 96 ? 0 : to_top};
    }
    __syncthreads();
  }

  // Finds the point that is the least once it is scrambled.
  __device__ __forceinline__ void start_run() {
    if constexpr (!is_float) return;
    std::uint32_t to_zero = 0;
    THRAND_DETAIL_UNROLL
    for (int digit = 0; digit < 5; ++digit) {
      to_zero |= shared().first_flips[entry_of(to_zero)] & 1U << (31 - digit);
    }
    plain_column each = plain_.as_start();
    std::uint32_t nearest = ~0U;
    THRAND_DETAIL_UNROLL
    for (int step = 0; step < run; ++step) {
      nearest = min_of(nearest, each[0] ^ to_zero);
      each.advance(0);
    }
    last_flips_ = last_flips(nearest ^ to_zero);
  }

  [[nodiscard]] __device__ __forceinline__ std::uint32_t last_flips(std::uint32_t digits) const {
    const block bits = nested_scrambler::subtree(tree_, digits, 28);
    return nested_scrambler::shift_in(0, bits, digits, 28) >> 28;
  }

  // As nested_scrambler::shift_in, but from the right, and with five levels at once.
  __device__ __forceinline__ static std::uint32_t shift_in(std::uint32_t reversed,
                                                           const block& bits, std::uint32_t digits,
                                                           int top) {
    const uint4 path = shared().paths[(digits >> (26 - top)) % 64 * width + threadIdx.x % width];
    // The products are shifts, on a unit that has less to do.
    reversed = __funnelshift_l(bits[2] * path.z + bits[3] * path.w, reversed, 1);
    reversed = __funnelshift_l(bits[1] * path.y, reversed, 1);
    // The sum carries each upper level's bit to its highest place: 1, 3, 7, 15 and 31. The product
    // and one more carry move those to 27 through 31.
    const std::uint32_t spread = ((bits[0] & path.x) + 0x7fff7f74U) & 0x8000808aU;
    return __funnelshift_l(spread * 0x02408001U + (1U << 26), reversed, 5);
  }

  philox4x32 tree_;
  plain_column plain_;
  std::uint32_t last_flips_ = 0;
};

}  // namespace thrand::detail
