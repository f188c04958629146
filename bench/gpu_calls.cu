#include "calls.hpp"

#include <cub/cub.cuh>

namespace {

struct row_start {
  THRAND_HOST_DEVICE int operator()(int row) const { return row << 10; }
};

auto starts() {
  return thrust::make_transform_iterator(thrust::counting_iterator<int>{0}, row_start{});
}

#define BENCH_CUB(name, ...)                                                              \
  BENCH_CALL(thrand::run_cub(e, [&](void* scratch, std::size_t& bytes, cudaStream_t on) { \
    return cub::name(scratch, bytes, __VA_ARGS__, on);                                    \
  }))

const bool calls_registered = [] {
  using bench::square;
  bench::describe("gpu-calls");
  const bench::call_list list{+[] { return thrand::exec_policy{}; }, 1 << 29, ""};
  bench::add_thrust_calls(list);

  const auto sum = BENCH_CUB(DeviceReduce::Sum, x, s.out, s.n);
  const auto scan = BENCH_CUB(DeviceScan::InclusiveSum, x, s.out, s.n);
  list.add("cub::DeviceReduce::Sum", sum);
  list.add("cub::DeviceReduce::Sum, from an odd start", sum, 1);
  list.add(
      "cub::DeviceReduce::TransformReduce",
      BENCH_CUB(DeviceReduce::TransformReduce, x, s.out, s.n, cuda::std::plus<>{}, square{}, 0.f));
  list.add("cub::DeviceReduce::ArgMax", BENCH_CUB(DeviceReduce::ArgMax, x, s.out, s.counts, s.n));
  list.add("cub::DeviceSegmentedReduce::Sum",
           BENCH_CUB(DeviceSegmentedReduce::Sum, x, s.out, s.n >> 10, starts(), starts() + 1));
  list.add("cub::DeviceScan::InclusiveSum", scan);
  list.add("cub::DeviceScan::InclusiveSum, from an odd start", scan, 1);
  list.add("cub::DeviceSelect::If",
           BENCH_CUB(DeviceSelect::If, x, s.out, s.counts, s.n, bench::above<0>{}));
  list.add("cub::DeviceHistogram::HistogramEven",
           BENCH_CUB(DeviceHistogram::HistogramEven, x, s.counts, 257, -4.f, 4.f, s.n));
  list.add("cub::DeviceTransform::Transform",
           BENCH_CUB(DeviceTransform::Transform, x, s.out, s.n, square{}));
  return true;
}();

}  // namespace
