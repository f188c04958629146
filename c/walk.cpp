#include "walk.hpp"

#include <thrand/detail/algorithms/tensor.hpp>

#include <algorithm>

namespace thrand::c {

layout::layout(const tensor& out, const checked_keys& keys) : shape{out.shape} {
  strides[in_output] = out.strides;
  strides[in_order] = strides[in_sequence] = detail::dense_strides(shape);
  std::fill_n(strides[in_sequence].begin(), keys.rank, 0);
  strides[in_keys] = keys.strides;
}

place layout::step(int axis) const {
  place each;
  for (int i = 0; i < tracks; ++i) each.at[i] = strides[i][axis];
  return each;
}

walk::walk(const layout& given) : start_{given.start} {
  for (int axis = most_axes; axis-- != 0;) {
    auto count = static_cast<std::uint64_t>(given.shape[axis]);
    if (count == 1) continue;
    size_ *= given.shape[axis];
    place past;
    if (rank_ != 0) past.move(extent(rank_ - 1), steps_[rank_ - 1]);
    if (rank_ != 0 && past == given.step(axis)) {
      count *= extents_[rank_ - 1].of.value;
    } else {
      steps_[rank_++] = given.step(axis);
    }
    extents_[rank_ - 1].of = {count};
  }
}

walk walk::rows() const {
  walk outer = *this;
  if (rank_ == 0) return outer;
  outer.size_ /= extent(0);
  --outer.rank_;
  std::shift_left(outer.extents_, outer.extents_ + rank_, 1);
  std::shift_left(outer.steps_, outer.steps_ + rank_, 1);
  return outer;
}

}  // namespace thrand::c
