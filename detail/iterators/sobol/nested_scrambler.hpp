#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/keys/any_key.hpp>

#include <cstdint>

namespace thrand::detail {

// Owen, "Randomly permuted (t, m, s)-nets and (t, s)-sequences" (1995): each digit is flipped by a
// random bit of its own for each value of the digits above it. Those bits form a binary tree, and a
// Philox block holds seven levels of it. Each dimension is an item, and has a tree of its own.
class nested_scrambler {
 public:
  template <any_key Key>
  THRAND_DETAIL_INLINE explicit nested_scrambler(const Key& k)
      : nested_scrambler{derive_item(read_key(k), purpose::sobol, 0), 0} {}

  THRAND_DETAIL_INLINE std::uint32_t operator()(std::uint32_t dimension,
                                                std::uint32_t digits) const {
    const philox4x32 tree = tree_of(dimension);
    std::uint32_t flips = 0;
    // From the last digit up, so that each flip is shifted in at the top.
    THRAND_DETAIL_UNROLL
    for (int top = 28; top >= 0; top -= 7) {
      flips = shift_in(flips, subtree(tree, digits, top), digits, top);
    }
    return digits ^ flips;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE philox4x32 tree_of(std::uint32_t dimension) const {
    return origin_.in_subsequence(first_ + dimension);
  }

  // The levels from digit `top` on, under the digits before it.
  THRAND_DETAIL_INLINE static block subtree(philox4x32 tree, std::uint32_t digits, int top) {
    tree.step(node_of(digits, 0, top));
    return tree.words();
  }

  // Puts the flips of that subtree before those of the later digits.
  THRAND_DETAIL_INLINE static std::uint32_t shift_in(std::uint32_t flips, const block& bits,
                                                     std::uint32_t digits, int top) {
    const int last = min_of(6, 31 - top);
    const std::uint32_t leaf = node_of(digits, top, last);
    THRAND_DETAIL_UNROLL
    for (int depth = last; depth >= 0; --depth) {
      const std::uint32_t node = leaf >> (last - depth);
      const std::uint32_t word = depth < 6 ? +bits[depth / 5] : (node < 96 ? +bits[2] : +bits[3]);
      flips = flips >> 1 | word >> node % 32 << 31;
    }
    return flips;
  }

 private:
  template <class Key>
  THRAND_DETAIL_INLINE nested_scrambler(const Key& first, std::uint64_t block_number)
      : origin_{first.seed(), first.subsequence(), block_number}, first_{first.subsequence()} {}

  // A one, followed by `count` digits from digit `from`.
  THRAND_DETAIL_INLINE static std::uint32_t node_of(std::uint32_t digits, int from, int count) {
    return static_cast<std::uint32_t>(join(digits << from, 1) >> (32 - count));
  }

  philox4x32 origin_;
  std::uint64_t first_;
};

}  // namespace thrand::detail
