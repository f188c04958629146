// A block of a random tensor, as rows of consecutive elements.
#pragma once

#include <thrand/detail/fusion/rows.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace thrand::detail {

// An element's place in its random sequence, its place in the output, and the number of its key. As
// a step, it is how far each moves.
struct tensor_place {
  std::int64_t from = 0, to = 0, key = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE tensor_place after(std::int64_t steps,
                                                        const tensor_place& step) const {
    return {from + steps * step.from, to + steps * step.to, key + steps * step.key};
  }

  bool operator==(const tensor_place&) const = default;
};

// It has room for so many axes beside that of the rows.
template <std::size_t Room>
class tensor_rows {
 public:
  // One element.
  explicit tensor_rows(tensor_place start) : start_{start} {}

  // Repeats all so far `extent` times, from the innermost axis on.
  void add_axis(std::int64_t extent, tensor_place step) {
    if (extent == 1) return;
    if (extent_.size() == 1) stride_ = step.to;
    if (extent_.rows == 1 && step == tensor_place{}.after(extent_.columns, {1, stride_})) {
      extent_.columns *= extent;
      return;
    }
    extent_.rows *= extent;
    for (axis* inner = axes_; inner != axes_ + count_; ++inner) {
      if (step != tensor_place{}.after(inner->size(), inner->step)) continue;
      inner->extent = {inner->extent.value * static_cast<std::uint64_t>(extent)};
      return;
    }
    // Rows are numbered in the order in which they lie in memory.
    int i = count_++;
    for (; i > 0 && std::abs(axes_[i - 1].step.to) > std::abs(step.to); --i)
      axes_[i] = axes_[i - 1];
    axes_[i] = {{static_cast<std::uint64_t>(extent)}, step};
  }

  [[nodiscard]] row_extent extent() const { return extent_; }

  // Between the outputs of a row.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t stride() const { return stride_; }

  // Whether neighbouring rows lie closer in memory than neighbours in a row.
  [[nodiscard]] bool is_transposed() const {
    return count_ != 0 && std::abs(axes_[0].step.to) < std::abs(stride_);
  }

  // Whether the rows are those of a matrix, and follow each other in one sequence.
  [[nodiscard]] bool is_padded_matrix() const {
    const tensor_place step = axes_[0].step;
    return count_ == 1 && stride_ == 1 && step.from == extent_.columns && step.to >= step.from &&
           step.key == 0;
  }

  // Whether all rows start on a packet, and as far into a vector as the first.
  [[nodiscard]] bool keeps_alignment(int packet, int vector) const {
    bool all = start_.from % packet == 0;
    for (int i = 0; i < count_; ++i) {
      all &= axes_[i].step.from % packet == 0 && axes_[i].step.to % vector == 0;
    }
    return all;
  }

  // The start of a row.
  THRAND_DETAIL_INLINE tensor_place operator[](std::int64_t row) const {
    tensor_place place = start_;
    auto rest = static_cast<std::uint64_t>(row);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < static_cast<int>(Room); ++i) {
      if (i + 1 >= count_) return place.after(static_cast<std::int64_t>(rest), axes_[i].step);
      const auto [outer, own] = axes_[i].extent.divide(rest);
      place = place.after(static_cast<std::int64_t>(own), axes_[i].step);
      rest = outer;
    }
    return place;
  }

 private:
  struct axis {
    divisor extent{1};
    tensor_place step;

    [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(extent.value); }
  };

  tensor_place start_;
  row_extent extent_{1, 1};
  std::int64_t stride_ = 1;
  int count_ = 0;
  axis axes_[Room];
};

}  // namespace thrand::detail
