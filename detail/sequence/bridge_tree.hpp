// The tree of a Brownian bridge. A node is a stretch of steps, and its value is their sum, scaled to
// one step's variance. It splits after the greatest power of two below its length: one more normal
// and a rotation give the values of both parts. So the map from normals to steps is orthogonal.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail {

inline constexpr int bridge_levels = 16;

// It is also the order in which a walk from the first step to the last reads the normals: the root,
// and then each split before those within its parts. The widest splits have the first normals.
struct bridge_tree {
  std::int64_t first;  // the normal of the root
  std::uint32_t steps;
  // Which steps a reader is for. Readers that work together must agree on them.
  std::uint32_t from = 0;
  std::int64_t count = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t size() const { return steps; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t end() const {
    return static_cast<std::uint64_t>(first) + steps;
  }
  [[nodiscard]] THRAND_DETAIL_INLINE int height() const {
    return 32 - cuda::std::countl_zero(steps - 1);
  }

  // For the split at step `start + 2^level`.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t normal_of(std::uint32_t start, int level) const {
    return first + (1 + ((steps - 1) >> (level + 1)) + (start >> (level + 1)));
  }

  THRAND_DETAIL_INLINE std::uint32_t operator()(std::uint32_t k) const {
    std::int64_t normal = first;
    std::uint32_t start = 0;
    for (int level = height() - 1; k != 0; --level) {
      const std::uint32_t half = 1U << level;
      if (start + half >= steps) continue;
      normal = normal_of(start, level);
      // The first part has one split fewer than steps.
      const bool is_later = k > half;
      k -= is_later ? half : 1;
      start += is_later ? half : 0;
    }
    return static_cast<std::uint32_t>(normal);
  }
};

// Goes through the steps of a bridge. Each takes one split on average, if it follows the one before.
template <real T>
class bridge_walk {
 public:
  // `later` keeps, for each level, the value of the part that is still to come. It is no member, since
  // indexing it would move all members out of a GPU's registers.
  template <class Read>
  THRAND_DETAIL_INLINE T step(const bridge_tree& tree, std::uint32_t t, T (&later)[bridge_levels],
                              T mean, Read& read) {
    std::uint32_t start = t;
    int level = 0;
    T value{};
    if (t == next_) [[likely]] {
      level = cuda::std::countr_zero(t);
      value = later[level];
    } else {
      start = 0;
      level = tree.height();
      value = sub(read(0, tree.first), mean);
      reads_ = 1;
    }
    THRAND_DETAIL_NO_UNROLL
    while (--level >= 0) {
      const std::uint32_t half = 1U << level, length = tree.steps - start;
      T cos = static_cast<T>(0.70710678118654752), sin = cos;
      if (length < 2 * half) [[unlikely]] {
        if (length <= half) continue;
        cos = root_of_ratio(half, length);
        sin = root_of_ratio(length - half, length);
      }
      const T z = sub(read(reads_, tree.normal_of(start, level)), mean);
      const T earlier = fma(cos, value, mul(sin, z));
      later[level] = value = fma(sin, value, -mul(cos, z));
      const bool is_later = (t & half) != 0;
      if (!is_later) value = earlier;
      reads_ += is_later ? half : 1;
      start += t & half;
    }
    next_ = t + 1;
    return add(value, mean);
  }

 private:
  THRAND_DETAIL_COLD static T root_of_ratio(std::uint32_t part, std::uint32_t whole) {
    return sqrt(div(static_cast<T>(part), static_cast<T>(whole)));
  }

  std::uint32_t next_ = ~0U;
  std::uint32_t reads_ = 0;
};

}  // namespace thrand::detail
