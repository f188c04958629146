#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/views/slice.hpp>

#include <cstdint>
#include <cuda/cmath>
#include <utility>

namespace thrand {

/// One of `count` consecutive parts of a range of `total` elements, cut where reductions can be
/// joined without changing a bit. Their sizes differ by less than 2%, or by one element.
class shard {
 public:
  static constexpr std::int64_t max_count = 1 << 24;

  shard() = default;

  shard(std::int64_t total, std::int64_t index, std::int64_t count)
      : total_{total}, index_{index}, count_{count} {
    detail::require(total >= 0, "thrand::shard: the size of the range is negative");
    detail::require(count >= 1 && count <= max_count,
                    "thrand::shard: the number of shards must be from 1 to 2^24");
    detail::require(index >= 0 && index < count,
                    "thrand::shard: the index must be from 0 to one below the number of shards");
  }

  [[nodiscard]] std::int64_t total() const { return total_; }
  [[nodiscard]] std::int64_t index() const { return index_; }
  [[nodiscard]] std::int64_t count() const { return count_; }

  [[nodiscard]] std::int64_t first() const { return start_of(index_); }
  [[nodiscard]] std::int64_t last() const { return start_of(index_ + 1); }
  [[nodiscard]] std::int64_t size() const { return last() - first(); }

  /// The power of two at whose multiples the cuts lie. A shard has up to 256 such stretches.
  [[nodiscard]] std::int64_t grain() const {
    std::int64_t size = 1;
    while (total_ / size / count_ >= 256) size *= 2;
    return size;
  }

 private:
  [[nodiscard]] std::int64_t start_of(std::int64_t index) const {
    if (index == count_) return total_;
    return cuda::ceil_div(total_, grain()) * index / count_ * grain();
  }

  std::int64_t total_ = 0;
  std::int64_t index_ = 0;
  std::int64_t count_ = 1;
};

namespace views {

/// `range | slice(part)` has the elements of a shard.
[[nodiscard]] inline auto slice(const shard& part) { return slice(part.first(), part.last()); }

template <class Range>
[[nodiscard]] auto slice(Range&& range, const shard& part) {
  return views::slice(part)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
