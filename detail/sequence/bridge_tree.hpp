// The tree of a Brownian bridge. A node is a stretch of steps, and its value is their sum, scaled
// to one step's variance. It splits after the greatest power of two below its length: one more
// normal and a rotation give the values of both parts. So the map from normals to steps is
// orthogonal.
#pragma once

#include <thrand/detail/distributions/parameters.hpp>

#include <cuda/std/bit>

namespace thrand::detail {

inline constexpr int bridge_levels = 16;

#define THRAND_DETAIL_NO_STEP \
  "thrand::brownian_bridge: a value lies outside the bridge: give as many steps as are taken"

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

// Goes through the steps of a bridge. Each takes one split on average, if it follows the one
// before.
//
// `later` keeps, for each level, the value of the part that is still to come. It is no member,
// since indexing it would move all members out of a GPU's registers.
template <real T>
class bridge_walk {
 public:
  THRAND_DETAIL_INLINE bridge_walk(const bridge_tree& tree, T mean) : tree_{tree}, mean_{mean} {}

  template <class Read>
  THRAND_DETAIL_INLINE T step(std::int64_t t, T (&later)[bridge_levels], Read& read) {
    if (static_cast<std::uint64_t>(t) >= tree_.steps) [[unlikely]] {
      require(false, THRAND_DETAIL_NO_STEP);
      return invalid_value<T>();
    }
    return add(node(static_cast<std::uint32_t>(t), 0, later, read), mean_);
  }

  // Calls f with the steps that the tree names.
  THRAND_DETAIL_ANY_SPACE
  template <class Read, class F>
  THRAND_DETAIL_INLINE void for_each(Read& read, F& f) {
    const std::int64_t first = tree_.from, count = tree_.count;
    T later[bridge_levels];
    THRAND_DETAIL_NO_UNROLL
    for (std::int64_t t = first; t - first < count;) {
      if constexpr (Read::is_quick) {
        const auto end = static_cast<std::uint32_t>(first + min_of(count, tree_.steps - first));
        auto start = static_cast<std::uint32_t>(t);
        if (t % 8 == 0 && t + 8 <= end) {
          THRAND_DETAIL_NO_UNROLL
          for (; start + 8 <= end; start += 8) {
            const T value = node(start, 3, later, read);
            read.prepare(reads_, 7);
            expand<3>(start, value, read, f);
          }
          t = start;
          continue;
        }
      }
      f(step(t++, later, read));
    }
  }

 private:
  struct parts {
    T earlier, later;
  };

  static constexpr auto root_half = static_cast<T>(0.70710678118654752);

  // The value of the 2^lowest steps from t on.
  template <class Read>
  THRAND_DETAIL_INLINE T node(std::uint32_t t, int lowest, T (&later)[bridge_levels], Read& read) {
    std::uint32_t start = t;
    int level = 0;
    T value{};
    if (t == next_) [[likely]] {
      level = cuda::std::countr_zero(t);
      value = later[level];
    } else {
      start = 0;
      level = tree_.height();
      read.prepare(0, 1);
      value = sub(read(0, tree_.first), mean_);
      reads_ = 1;
    }
    THRAND_DETAIL_NO_UNROLL
    while (--level >= lowest) {
      const std::uint32_t half = 1U << level, length = tree_.steps - start;
      T cos = root_half, sin = root_half;
      if (length < 2 * half) [[unlikely]] {
        if (length <= half) continue;
        cos = root_of_ratio(half, length);
        sin = root_of_ratio(length - half, length);
      }
      read.prepare(reads_, 1);
      const parts both = split(start, level, value, cos, sin, read);
      later[level] = both.later;
      value = both.earlier;
      if ((t & half) != 0) {
        value = both.later;
        reads_ += half - 1;
        start += half;
      }
    }
    next_ = t + (1U << lowest);
    return value;
  }

  template <class Read>
  THRAND_DETAIL_INLINE parts split(std::uint32_t start, int level, T value, T cos, T sin,
                                   Read& read) {
    const T z = sub(read(reads_++, tree_.normal_of(start, level)), mean_);
    return {fma(cos, value, mul(sin, z)), fma(sin, value, -mul(cos, z))};
  }

  // Calls f with the steps of a node whose length is a power of two.
  THRAND_DETAIL_ANY_SPACE
  template <int Level, class Read, class F>
  THRAND_DETAIL_INLINE void expand(std::uint32_t start, T value, Read& read, F& f) {
    if constexpr (Level == 0) {
      f(add(value, mean_));
    } else {
      const parts both = split(start, Level - 1, value, root_half, root_half, read);
      expand<Level - 1>(start, both.earlier, read, f);
      expand<Level - 1>(start + (1U << (Level - 1)), both.later, read, f);
    }
  }

  THRAND_DETAIL_COLD static T root_of_ratio(std::uint32_t part, std::uint32_t whole) {
    return sqrt(div(static_cast<T>(part), static_cast<T>(whole)));
  }

  bridge_tree tree_;
  T mean_;
  std::uint32_t next_ = ~0U;  // the step after the last one taken
  std::uint32_t reads_ = 0;   // the number of the next read
};

}  // namespace thrand::detail
