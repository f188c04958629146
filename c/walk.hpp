// Visits the elements of an output, with the place of each in the arrays that go along with it.
#pragma once

#include "call.hpp"

#include <thrand/detail/kernels/dispatch.hpp>

#include <cstdlib>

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

// The same for a kernel. Axes that run on into each other are one.
class walk {
 public:
  // The output is not empty. With `by_memory`, the first axis is that with the least stride in the
  // output. Otherwise the order is row-major.
  walk(const layout& given, bool by_memory);

  [[nodiscard]] int64 size() const { return size_; }
  [[nodiscard]] THRAND_DETAIL_INLINE const place& step() const { return steps_[0]; }
  [[nodiscard]] THRAND_DETAIL_INLINE int64 columns() const {
    return static_cast<int64>(extents_[0].of.value);
  }

  // Element i, or with `first` = 1 the start of row i. Unless the walk is a grid constant, the loop
  // must be unrolled, or each thread would copy the walk to its stack.
  template <int Unrolled = most_axes>
  [[nodiscard]] THRAND_DETAIL_INLINE place at(int64 i, int first = 0) const {
    place found = start_;
    auto rest = static_cast<std::uint64_t>(i);
#ifdef __CUDA_ARCH__
#pragma unroll Unrolled
#endif
    for (int axis = first; axis < most_axes; ++axis) {
      if (axis >= rank_) break;
      const auto [outer, own] = extents_[axis].of.divide(rest);
      found.move(static_cast<int64>(own), steps_[axis]);
      rest = outer;
    }
    return found;
  }

 private:
  struct extent {
    detail::divisor of{1};
  };

  place start_;
  int rank_ = 0;
  int64 size_ = 1;
  extent extents_[most_axes];
  place steps_[most_axes];
};

// Calls a copy of the job for each element of a run, so that it can keep what neighbours share.
template <class Job>
struct runs {
  walk elements;
  Job job;
  int64 length;
  detail::divisor in_row{static_cast<std::uint64_t>((elements.columns() + length - 1) / length)};
  int64 count = elements.size() / elements.columns() * static_cast<int64>(in_row.value);

  THRAND_DETAIL_INLINE void operator()(int64 run) const {
    const auto [row, number] = in_row.divide(static_cast<std::uint64_t>(run));
    const int64 first = static_cast<int64>(number) * length;
    place where = elements.template at<1>(static_cast<int64>(row), 1);
    where.move(first, elements.step());
    Job own = job;
    THRAND_DETAIL_NO_UNROLL
    for (int64 left = detail::min_of(length, elements.columns() - first); left != 0; --left) {
      own(where);
      where.move(1, elements.step());
    }
  }
};

#ifdef __CUDACC__
template <class Job>
__global__ void __launch_bounds__(detail::block_threads)
    runs_kernel(detail::fault_route route, const __grid_constant__ runs<Job> all) {
  detail::follow(route);
  const int64 run = int64{blockIdx.x} * detail::block_threads + threadIdx.x;
  if (run < all.count) all(run);
}
#endif

// Calls job(place) for each element. A thread of the GPU takes `together` neighbours.
template <class Job>
void for_each_place(exec_policy& exec, const layout& given, const Job& job,
                    [[maybe_unused]] int together = 1) {
#ifdef __CUDACC__
  const runs<Job> all{{given, true}, job, together};
  detail::launch_routed(exec, runs_kernel<Job>,
                        cuda::ceil_div(all.count, int64{detail::block_threads}), all);
#else
  const runs<Job> all{{given, true}, job, 512};
  detail::chunks{all.count}.for_each(exec, [&](int64 /*chunk*/, int64 first, int64 last) {
    for (; first != last; ++first) all(first);
  });
#endif
}

}  // namespace thrand::c
