// The tree of docs/bits.md, written from its definition.
#pragma once

#include <thrand/config.hpp>

#include <bit>
#include <cstdint>

namespace test {

using wide = std::uint64_t;

// Neither associative nor commutative, so its result is a fingerprint of the tree.
struct fingerprint {
  THRAND_HOST_DEVICE wide operator()(wide left, wide right) const {
    return (left ^ left >> 29) * 0x9e3779b97f4a7c15 + right;
  }
};

template <class T, class Leaf, class Op>
T tree(Leaf leaf, std::int64_t first, std::int64_t n, Op op) {  // NOLINT(misc-no-recursion)
  if (n == 1) return leaf(first);
  const auto m = static_cast<std::int64_t>(std::bit_floor(static_cast<wide>(n - 1)));
  return op(tree<T>(leaf, first, m, op), tree<T>(leaf, first + m, n - m, op));
}

// For subtrees that may be empty.
template <class Op>
auto skipping_gaps(Op op) {
  return [=]<class Optional>(const Optional& left, const Optional& right) {
    if (left && right) return Optional{op(*left, *right)};
    return left ? left : right;
  };
}

}  // namespace test
