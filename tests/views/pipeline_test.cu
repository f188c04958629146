// What pipelines promise on a GPU alone: no waits, graphs, CUB, lambdas, and very long ranges.
#include "support/cuda/graph.hpp"
#include "support/cuda/stall.hpp"
#include "support/support.hpp"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include <algorithm>
#include <cmath>
#include <numeric>

// Many programs have such a helper, and the library must not pick it up.
void check(cudaError_t status, const char* what);

namespace {

namespace views = thrand::views;

constexpr int n = 300'000;

struct is_even {
  THRAND_HOST_DEVICE bool operator()(int x) const { return x % 2 == 0; }
};

template <class Key>
auto squares(const Key& key) {
  return views::random(key, thrand::uniform_int<int>{0, 9}, n) | views::transform(test::square{});
}

// The results of each consumer, for one key.
struct results {
  thrand::uvector<int> all{n, exec()}, even{n, exec()}, running{n, exec()}, before{n, exec()};
  thrand::uvector<int64> counts{82, exec()};
  thrand::scalar<int64> sum{exec()}, count{exec()}, kept{exec()};
  thrand::scalar<int> largest{exec()};
  thrand::scalar<thrand::summary<int>> moments{exec()};

  template <class Key>
  void enqueue(const Key& key) {
    const auto evens = squares(key) | views::filter(is_even{});
    thrand::copy(exec(), squares(key), all);
    thrand::copy(exec(), evens, even, kept);
    thrand::inclusive_scan(exec(), squares(key), running);
    thrand::exclusive_scan(exec(), squares(key), before, 5);
    thrand::histogram(exec(), squares(key), counts);
    thrand::sum(exec(), squares(key), sum);
    thrand::count(exec(), evens, count);
    thrand::reduce(exec(), evens, 0, cuda::maximum<>{}, largest);
    thrand::moments(exec(), squares(key), moments);
  }

  void check(const thrand::key& key) const {
    auto x = test::one_by_one(squares(key).begin(), n);
    std::vector<int> scanned(n);
    const int64 total = std::accumulate(x.begin(), x.end(), 0);
    CHECK((all.to_host() == x));
    std::inclusive_scan(x.begin(), x.end(), scanned.begin());
    CHECK((running.to_host() == scanned));
    std::exclusive_scan(x.begin(), x.end(), scanned.begin(), 5);
    CHECK((before.to_host() == scanned));
    CHECK(counts.element(49) == std::count(x.begin(), x.end(), 49));
    CHECK(sum.get() == total);
    CHECK(moments.get().mean() == doctest::Approx(static_cast<double>(total) / n).epsilon(1e-15));

    std::erase_if(x, [](int square) { return square % 2 != 0; });
    CHECK(count.get() == std::ssize(x));
    CHECK(kept.get() == std::ssize(x));
    CHECK(std::equal(x.begin(), x.end(), even.to_host().begin()));
    CHECK(largest.get() == 64);
  }
};

template <class View>
__global__ void read_last(View values, int* out) {
  *out = values[values.size() - 1];
}

int64 sum_with_lambdas(const thrand::key& key) {
  const auto terms = squares(key) | views::enumerate |
                     views::filter([] __host__ __device__(int64 i, int /*x*/) { return i < 10; }) |
                     views::transform([] __device__(int64 i, int x) -> int64 { return i * x; });
  return thrand::sum(exec(), terms).get();
}

}  // namespace

TEST_CASE("consumers return while their stream is stalled") {
  results found;
  const thrand::key key{1};
  CHECK(test::returns_at_once(exec().stream(), [&] { found.enqueue(key); }));
  found.check(key);

  CHECK(test::returns_at_once(exec().stream(), [&] {
    const auto evens = squares(key) | views::filter(is_even{});
    static_cast<void>(thrand::to_uvector(exec(), squares(key)));
    static_cast<void>(thrand::histogram(exec(), evens, 10, 0, 100));
    static_cast<void>(thrand::moments(exec(), evens));
    static_cast<void>(thrand::moments(exec(), evens, thrand::shard{n, 1, 3}));
    static_cast<void>(thrand::inclusive_scan(exec(), evens, found.running));
  }));
}

TEST_CASE("a graph of consumers gives the results of a fresh key at each replay") {
  thrand::device_generator generator{42, exec()};
  results found;
  const test::cuda_graph step{exec().stream(), [&] {
                                found.enqueue(generator.key());
                                generator.advance(exec());
                              }};
  thrand::generator host{42};
  for (int i = 0; i < 3; ++i) {
    step.replay();
    found.check(host.next());
  }
}

TEST_CASE("the stages of a pipeline are one kernel") {
  thrand::uvector<int> out(n, exec());
  const auto values = views::zip(squares(thrand::key{1}), squares(thrand::key{2})) |
                      views::transform(cuda::std::plus<int>{}) | views::slice(3, n);
  CHECK(
      test::cuda_graph{exec().stream(), [&] { thrand::copy(exec(), values, out); }}.operations() ==
      1);
}

TEST_CASE("CUB takes the iterators of a view, and a kernel takes the view") {
  const auto values = squares(thrand::key{3});
  const auto x = test::one_by_one(values.begin(), n);
  const int total = std::accumulate(x.begin(), x.end(), 0);
  thrand::uvector<int> out(n, exec());
  thrand::scalar<int> result{exec()};

  thrand::run_cub(exec(), [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceReduce::Sum(scratch, bytes, values.begin(), result.data(), n, stream);
  });
  CHECK(result.get() == total);
  thrand::run_cub(exec(), [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, values.begin(), out.data(), n, stream);
  });
  CHECK(out.element(n - 1) == total);
  thrand::run_cub(exec(), [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSelect::If(scratch, bytes, values.begin(), out.data(), result.data(), n,
                                 is_even{}, stream);
  });
  CHECK(result.get() == std::count_if(x.begin(), x.end(), is_even{}));
  read_last<<<1, 1, 0, exec().stream()>>>(values, result.data());
  CHECK(result.get() == x.back());
}

TEST_CASE("stages take extended lambdas") {
  const thrand::key key{4};
  int64 expected = 0;
  for (int64 i = 0; i < 10; ++i) expected += i * squares(key)[i];
  CHECK(sum_with_lambdas(key) == expected);
}

// Three standard errors are passed by chance once in 370 keys.
TEST_CASE("the mean of 1e11 float uniforms is within its statistical error") {
  constexpr int64 many = 100'000'000'000;
  const auto uniforms = views::random(thrand::key{42}, thrand::uniform<float>{}, many);
  const auto found = thrand::moments(exec(), uniforms).get();
  const double error = std::sqrt(1.0 / 12 / many);
  CHECK(found.count() == many);
  CHECK(found.standard_error() / error == doctest::Approx(1).epsilon(1e-5));
  CHECK(std::abs(found.mean() - 0.5) < 3 * error);
  CHECK(std::abs(thrand::sum(exec(), uniforms).get() / double{many} - 0.5) < 3 * error);
}
