// An output that overlaps an input is right, or refused with the input whole.
#include "support/support.hpp"

#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>

#include <numeric>

namespace {

namespace views = thrand::views;

constexpr int64 n = 10'000;

struct is_odd {
  THRAND_HOST_DEVICE bool operator()(int64 x) const { return x % 2 != 0; }
};

struct ramp {
  thrand::uvector<int64> v = thrand::to_uvector(exec(), views::iota(n));
  thrand::uvector<int64> w = thrand::to_uvector(exec(), views::iota(n));

  void check_whole() const {
    std::vector<int64> expected(n);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK((v.to_host() == expected));
  }
};

}  // namespace

TEST_CASE_FIXTURE(ramp, "consumers refuse an output that overlaps the input out of step") {
  const auto front = v | views::slice(0, n - 1), back = v | views::slice(1, n);
  const auto squares = front | views::transform(test::square{});
  const auto order = thrand::make_shuffle_iterator(thrand::key{1}, n);
  CHECK_REFUSED("overlap", thrand::copy(exec(), v | views::filter(is_odd{}), v));
  CHECK_REFUSED("overlap", thrand::inclusive_scan(exec(), v | views::filter(is_odd{}), v));
  CHECK_REFUSED("overlap", thrand::copy(exec(), front, back));
  CHECK_REFUSED("overlap", thrand::copy(exec(), back, v.data()));
  CHECK_REFUSED("overlap", thrand::copy(exec(), squares, back));
  CHECK_REFUSED("overlap", thrand::inclusive_scan(exec(), front, back));
  CHECK_REFUSED("overlap", thrand::exclusive_scan(exec(), squares, back));
  CHECK_REFUSED("overlap", thrand::copy(exec(), views::zip(front, front),
                                        views::zip(w | views::take(n - 1), back)));
  CHECK_REFUSED("overlap",
                thrand::copy(exec(), views::counted(thrust::make_reverse_iterator(v.end()), n), v));
  CHECK_REFUSED(
      "overlap",
      thrand::copy(exec(), views::counted(thrust::make_permutation_iterator(v.begin(), order), n),
                   v));
  CHECK_REFUSED("overlap",
                thrand::copy(exec(), views::counted(reinterpret_cast<int*>(v.data()), n), v));
  CHECK_REFUSED("overlap", thrand::histogram(exec(), v, v));
  CHECK_REFUSED("overlap", thrand::histogram(exec(), squares, v | views::slice(5, 9), 0, 10));
  check_whole();
}

TEST_CASE_FIXTURE(ramp, "samplers and Thrust's fused calls refuse one too") {
  const thrand::key key{1};
  const auto both = thrust::make_zip_iterator(w.begin(), v.begin());
  const auto squares = thrust::make_transform_iterator(v.begin(), test::square{});
  CHECK_REFUSED("overlap", thrand::shuffle_copy(exec(), key, both, both + n, both));
  CHECK_REFUSED("overlap", thrand::sample(exec(), key, squares, squares + n, v.begin() + 5, 10));
  CHECK_REFUSED("overlap",
                thrand::weighted_sample(exec(), key, squares, squares + n, v.begin(), 10));
  const auto z = make_random_iterator(key, thrand::bits<std::uint8_t>{});
  CHECK_REFUSED("overlap", thrust::transform(exec(), z, z + 99, v.begin(), v.begin() + 1,
                                             cuda::std::plus<>{}));
  CHECK_REFUSED("overlap", thrust::copy_n(exec(),
                                          make_random_iterator<thrand::poisson<int64>>(
                                              key, thrand::by_row(v.begin(), 2)),
                                          n, v.begin()));
  check_whole();
}

TEST_CASE_FIXTURE(ramp, "an output may be its input position by position, or lie beside it") {
  thrand::copy(exec(), views::zip(v | views::transform(test::square{}), v), views::zip(v, w));
  CHECK((v.element(n - 1) == (n - 1) * (n - 1) && w.element(n - 1) == n - 1));
  for (int swaps = 1; swaps <= 2; ++swaps) {
    thrand::copy(exec(), views::zip(v, w), views::zip(w, v));
    CHECK((v.element(3) == (swaps == 1 ? 3 : 9) && w.element(3) == (swaps == 1 ? 9 : 3)));
  }
  thrand::inclusive_scan(exec(), w, w);
  CHECK(w.element(n - 1) == n * (n - 1) / 2);

  const auto backward = views::counted(thrust::make_reverse_iterator(w.begin() + 3), 3);
  thrand::inclusive_scan(exec(), backward, backward);
  CHECK(w.element(0) == 0 + 1 + 3);

  CHECK(thrand::copy(exec(), v | views::slice(0, 10) | views::filter(is_odd{}),
                     v | views::slice(10, 15))
            .get() == 5);
  CHECK(v.element(14) == 81);
}

TEST_CASE_FIXTURE(ramp, "graph samplers refuse an output that overlaps the graph") {
  namespace graph = thrand::graph;
  const graph::csr_view loops{n - 1, n - 1, w.data(), v.data()};
  const thrand::key key{1};
  CHECK_REFUSED("overlaps the graph", graph::random_walks_into(exec(), key, loops, views::iota(5),
                                                               {.steps = 1}, v | views::take(10)));
  thrand::uvector<int64> counts(3, exec());
  const graph::batch_arrays out{
      .vertices = v, .vertex_offsets = {counts.data(), 2}, .edge_offsets = {counts.data() + 2, 1}};
  CHECK_REFUSED("overlaps the graph",
                graph::sample_neighbors_into(exec(), key, loops, views::iota(5), {}, out));
  check_whole();
}
