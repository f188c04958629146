// Every call of CUB's gives on a random iterator what it gives on a buffer. The count of blocks
// shows when a new CCCL no longer finds the overloads that give it packets.
#include "support/calls.hpp"

#include <cub/cub.cuh>

namespace {

using test::high, test::last_odd, test::square;
using plus = cuda::std::plus<>;
using greater = cuda::std::greater<>;

// Segments of 0, 1, 4, 9 and so on elements, for as long as there are any.
struct segment_start {
  int64 n;
  THRAND_HOST_DEVICE int operator()(int64 j) const {
    return static_cast<int>(cuda::std::min(n, j * (j - 1) * (2 * j - 1) / 6));
  }
};

auto starts(int64 n) {
  return thrust::make_transform_iterator(thrust::counting_iterator<int64>{0}, segment_start{n});
}

int segments(int64 n) { return static_cast<int>(cuda::std::min(n, int64{64})); }

template <class Table>
void add_cub(Table& table) {
  CUB_CALL(DeviceReduce::Sum, x, s.a, s.n);
  CUB_CALL(DeviceReduce::Max, x, s.a, s.n);
  CUB_CALL(DeviceReduce::ArgMax, x, s.a, s.counts, s.n);
  CUB_CALL(DeviceReduce::TransformReduce, x, s.a, s.n, plus{}, square{}, 3);
  CUB_CALL(DeviceReduce::ReduceByKey, s.keys, s.a, x, s.b, s.counts, plus{}, s.n);
  CUB_CALL(DeviceSegmentedReduce::Sum, x, s.a, segments(s.n), starts(s.n), starts(s.n) + 1);
  CUB_CALL(DeviceScan::InclusiveSum, x, s.a, s.n);
  CUB_CALL(DeviceScan::ExclusiveScan, x, s.a, last_odd{}, 9, s.n);
  CUB_CALL(DeviceSelect::If, x, s.a, s.counts, s.n, high{});
  CUB_CALL(DeviceSelect::Flagged, s.data, x, s.a, s.counts, s.n);
  CUB_CALL(DeviceSelect::Unique, x, s.a, s.counts, s.n);
  CUB_CALL(DevicePartition::If, x, s.a, s.counts, s.n, high{});
  CUB_CALL(DeviceRunLengthEncode::Encode, x, s.a, s.b, s.counts, s.n);
  CUB_CALL(DeviceHistogram::HistogramEven, x, s.counts, 7, 1, 7, s.n);
  CUB_CALL(DeviceMergeSort::SortKeysCopy, x, s.a, s.n, greater{});
  CUB_CALL(DeviceTransform::Transform, x, s.a, s.n, square{});
  CUB_CALL(DeviceTransform::Transform, cuda::std::tuple{s.data, x}, s.a + 1, s.n, plus{});
#if THRUST_VERSION >= 300500
  // Rows of one length go to a thread, a warp or a block.
  CUB_CALL(DeviceSegmentedReduce::Sum, x, s.a, s.n / 12, 12);
  CUB_CALL(DeviceSegmentedReduce::Sum, x, s.a, s.n / 101, 101);
  CUB_CALL(DeviceSegmentedReduce::Sum, x, s.a, s.n / 5000, 5000);
  CUB_CALL(DeviceTransform::TransformIf, cuda::std::tuple{x}, s.a, s.n, high{}, square{});
#endif
}

// Each thread notes its items. Only the first `takers` threads load.
template <cub::BlockLoadAlgorithm Way, int Threads, int Items, class It>
__global__ void load_tile(It first, int end, int takers, int* out) {
  using load = cub::BlockLoad<int, Threads, Items, Way>;
  __shared__ typename load::TempStorage storage;
  if (static_cast<int>(threadIdx.x) >= takers) return;
  int whole[Items], part[Items];
  load{storage}.Load(first, whole);
  load{storage}.Load(first, part, end, -1);
  for (int i = 0; i < Items; ++i) out[threadIdx.x * Items + i] = 10 * whole[i] + part[i];
}

template <cub::BlockLoadAlgorithm Way, int Threads, int Items>
void compare_loads(int takers) {
  constexpr int size = Threads * Items;
  const auto digits = make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{0, 7});
  for (const int start : {0, 1, 2, 3}) {
    for (const int end : {0, 1, size / 2 + 1, size}) {
      INFO(Threads, " threads of ", Items, ", from ", start, " to ", end);
      const thrand::uvector<int> buffer(digits + start, digits + start + size, exec());
      auto got = test::filled(size, 0), wanted = test::filled(size, 0);
      cudaStream_t on = exec().stream();
      load_tile<Way, Threads, Items>
          <<<1, Threads, 0, on>>>(digits + start, end, takers, got.data());
      load_tile<Way, Threads, Items>
          <<<1, Threads, 0, on>>>(buffer.data(), end, takers, wanted.data());
      CHECK(got.to_host() == wanted.to_host());
    }
  }
}

struct scaled_sum {
  const int* scales;

  template <class Tuple>
  THRAND_HOST_DEVICE int operator()(const Tuple& x) const {
    using cuda::std::get;
    return scales[get<0>(x) % 64] * (get<0>(x) + get<1>(x)) + get<2>(x);
  }
};

// What differs from lane to lane in a striped load.
enum class own : std::uint8_t { key, start, bound, end, scale, array };

__global__ void count_wrong_items(own what, int* wrong) {
  constexpr int threads = 64, size = 6;
  const auto thread = static_cast<int>(threadIdx.x);
  const auto if_own = [&](own part) { return what == part ? thread : 0; };
  // Every lane has these at the same address. An index keeps them out of registers.
  int scales[threads];
  for (int& scale : scales) scale = 1 + if_own(own::scale);
  int stored[threads * size];
  for (int& x : stored) x = if_own(own::array);

  const auto x = make_random_iterator(thrand::key{1U + if_own(own::key)},
                                      thrand::uniform_int<int>{0, 50 + if_own(own::bound)}) +
                 4L * if_own(own::start);
  const auto first = thrust::make_transform_iterator(
      thrust::make_zip_iterator(x, thrust::make_reverse_iterator(x + 1000), &stored[0]),
      scaled_sum{scales});
  const int end = threads * size - 5 * if_own(own::end);
  int whole[size], part[size];
  using load = cub::BlockLoad<int, threads, size, cub::BLOCK_LOAD_STRIPED>;
  load{}.Load(first, whole);
  load{}.Load(first, part, end, -1);
  for (int i = 0, at = thread; i < size; ++i, at += threads) {
    if (whole[i] != first[at] || part[i] != (at < end ? first[at] : -1)) atomicAdd(wrong, 1);
  }
}

}  // namespace

TEST_CASE("lanes that load stripes from iterators of their own each get their own items") {
  for (const own what : {own::key, own::start, own::bound, own::end, own::scale, own::array}) {
    INFO(static_cast<int>(what));
    thrand::scalar<int> wrong{0, exec()};
    count_wrong_items<<<1, 64, 0, exec().stream()>>>(what, wrong.data());
    CHECK(wrong.get() == 0);
  }
}

TEST_CASE(
    "every call of CUB's gives on a random iterator what it gives on a buffer, from packets") {
  test::call_table table{test::digits()};
  add_cub(table);
  table.compare();
}

TEST_CASE("a user's own kernel gets the items of a buffer from BlockLoad, also in part of a warp") {
  compare_loads<cub::BLOCK_LOAD_DIRECT, 40, 7>(33);
  compare_loads<cub::BLOCK_LOAD_DIRECT, 64, 8>(64);
  compare_loads<cub::BLOCK_LOAD_STRIPED, 44, 5>(44);
  compare_loads<cub::BLOCK_LOAD_STRIPED, 64, 8>(37);
}
