#include "walk.hpp"

#include <thrand/detail/algorithms/tensor.hpp>

#include <algorithm>
#include <numeric>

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

walk::walk(const layout& given, bool by_memory) : start_{given.start} {
  int order[most_axes];
  std::iota(std::begin(order), std::end(order), 0);
  const axes& strides = given.strides[by_memory ? in_output : in_order];
  std::ranges::sort(order, {}, [&](int axis) { return std::abs(strides[axis]); });
  for (const int axis : order) {
    auto count = static_cast<std::uint64_t>(given.shape[axis]);
    if (count == 1) continue;
    size_ *= given.shape[axis];
    place past;
    if (rank_ != 0) past.move(static_cast<int64>(extents_[rank_ - 1].of.value), steps_[rank_ - 1]);
    if (rank_ != 0 && past == given.step(axis)) {
      count *= extents_[rank_ - 1].of.value;
    } else {
      steps_[rank_++] = given.step(axis);
    }
    extents_[rank_ - 1].of = {count};
  }
}

}  // namespace thrand::c
