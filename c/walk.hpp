// Visits the elements of an output, with the place of each in the arrays that go along with it.
#pragma once

#include "call.hpp"

#include <thrand/detail/algorithms/indexed.hpp>

namespace thrand::c {

inline constexpr int most_parameters = 4;

// What moves along the axes of an output.
enum track : std::uint8_t {
  in_output,
  in_order,     // the row-major position
  in_sequence,  // among the values of its key
  in_keys,
  in_inputs,  // one for each
  tracks = in_inputs + most_parameters
};

struct place {
  int64 at[tracks]{};

  THRAND_DETAIL_INLINE int64 operator[](int track) const { return at[track]; }

  THRAND_DETAIL_INLINE void move(int64 times, const place& step) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < tracks; ++i) at[i] += times * step.at[i];
  }

  bool operator==(const place&) const = default;
};

// The strides of each track.
struct layout {
  axes shape;
  axes strides[tracks]{};
  place start;

  // The axes that have no keys count through the sequence, in row-major order.
  layout(const tensor& out, const checked_keys& keys);

  [[nodiscard]] place step(int axis) const;
};

// The same for a kernel, in row-major order. Axes that run on into each other are one.
class walk {
 public:
  // The output is not empty.
  explicit walk(const layout& given);

  [[nodiscard]] int64 size() const { return size_; }

  // The last axis is number 0.
  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int64 extent(int axis) const { return static_cast<int64>(extents_[axis].of.value); }
  [[nodiscard]] const place& step(int axis) const { return steps_[axis]; }
  [[nodiscard]] const place& start() const { return start_; }

  // The first element of each row along the last axis.
  [[nodiscard]] walk rows() const;

  // Unrolled, so that a thread need not copy the walk to its stack.
  [[nodiscard]] THRAND_DETAIL_INLINE place at(int64 i) const {
    place found = start_;
    auto rest = static_cast<std::uint64_t>(i);
    THRAND_DETAIL_UNROLL
    for (int axis = 0; axis < most_axes; ++axis) {
      if (axis >= rank_) break;
      const auto [outer, own] = extents_[axis].of.divide(rest);
      found.move(static_cast<int64>(own), steps_[axis]);
      rest = outer;
    }
    return found;
  }

 private:
  struct length {
    detail::divisor of{1};
  };

  place start_;
  int rank_ = 0;
  int64 size_ = 1;
  length extents_[most_axes];
  place steps_[most_axes];
};

template <class Job>
struct at_place {
  walk elements;
  Job job;

  THRAND_DETAIL_INLINE void operator()(int64 i) const { job(elements.at(i)); }
};

// Calls job(place) for each element.
template <class Job>
void for_each_place(exec_policy& exec, const layout& given, const Job& job) {
  const walk elements{given};
  detail::for_each_index(exec, elements.size(), at_place<Job>{elements, job});
}

}  // namespace thrand::c
