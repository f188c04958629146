// Faults in kernels that are not the library's, in graphs, and on several streams.
#include "support/cuda/graph.hpp"
#include "support/support.hpp"

#include <thrust/extrema.h>
#include <thrust/scan.h>

#include <cmath>
#include <future>

namespace {

namespace views = thrand::views;
using thrand::exec_policy;
using thrand::uvector;

constexpr int n = 300'000;
constexpr const char* cause = "stddev must be finite and not negative, at element 77";

struct one_bad {
  uvector<float> deviations = test::filled(n, 1.f);
  uvector<float> out{n, exec()};

  one_bad() {
    deviations.set_element(77, -1);
    deviations.set_element(n - 1, -1);
    exec().stream().synchronize();
  }

  [[nodiscard]] auto normals() const {
    return make_random_iterator<thrand::normal<float>>(thrand::key{1}, 0.f, deviations.begin());
  }
};

__global__ void draw_one(float deviation, float* out) {
  extern __shared__ float own[];
  own[0] = deviation;
  *out = thrand::draws(thrand::key{1}, thrand::normal<float>{0, own[0]}, 0)();
}

}  // namespace

TEST_CASE_FIXTURE(one_bad, "a bad float comes out as NaN, and the others as they should") {
  thrust::copy_n(exec(), normals(), n, out.begin());
  CHECK_REFUSED(cause, out.to_host());
  CHECK(std::isnan(out.element(77)));
  CHECK(out.element(78) == make_random_iterator(thrand::key{1}, thrand::normal<float>{})[78]);
}

TEST_CASE_FIXTURE(one_bad, "Thrust's own kernels and a user's report faults too") {
  thrust::inclusive_scan(exec(), normals(), normals() + n, out.begin());
  CHECK_REFUSED(cause, exec().stream().synchronize());
  CHECK_REFUSED(cause, thrust::max_element(exec(), normals(), normals() + n));
  for (const std::size_t shared_bytes : {std::size_t{4}, sizeof(thrand::detail::route_note)}) {
    draw_one<<<1, 1, shared_bytes, exec().stream()>>>(-1, out.data());
    CHECK_REFUSED("stddev must be finite", out.element(0));
    CHECK(std::isnan(out.element(0)));
  }
}

TEST_CASE_FIXTURE(one_bad, "each replay of a graph reports its fault, on whichever stream") {
  const thrand::stream other;
  uvector<int64> picks(1, exec());
  const test::cuda_graph fill{exec().stream(),
                              [&] { thrust::copy_n(exec(), normals(), n, out.begin()); }};
  const test::cuda_graph sample{exec().stream(), [&] {
                                  thrand::weighted_sample(exec(), thrand::key{1},
                                                          deviations.begin(), deviations.end(),
                                                          picks.begin(), 1);
                                }};
  for (const thrand::stream_ref stream : {exec().stream(), thrand::stream_ref{other}}) {
    fill.replay(stream);
    CHECK_REFUSED(cause, stream.synchronize());
    sample.replay(stream);
    CHECK_REFUSED("weight 77 is negative", stream.synchronize());
    CHECK_NOTHROW(stream.synchronize());
  }
}

TEST_CASE_FIXTURE(one_bad, "a fault follows the vector that it spoilt to another stream") {
  const thrand::stream other;
  const exec_policy elsewhere{other};
  thrand::copy(elsewhere, views::counted(normals(), n), out);
  CHECK_REFUSED(cause, out.to_host());
  thrand::copy(exec(), views::counted(normals(), n), out);
  CHECK_REFUSED(cause, thrand::sum(elsewhere, out).get());
  CHECK_NOTHROW(exec().stream().synchronize());
}

TEST_CASE_FIXTURE(one_bad, "each thread hears of its own stream's faults, and of no other's") {
  const auto thrown = [this](int size) {
    const thrand::stream stream;
    int count = 0;
    for (int i = 0; i < 200; ++i) {
      try {
        static_cast<void>(thrand::sum(exec_policy{stream}, views::counted(normals(), size)).get());
      } catch (const std::invalid_argument&) {
        ++count;
      }
    }
    return count;
  };
  std::future<int> threads[4];
  for (int i = 0; i < 4; ++i)
    threads[i] = std::async(std::launch::async, thrown, i % 2 == 0 ? 77 : 78);
  for (int i = 0; i < 4; ++i) CHECK(threads[i].get() == (i % 2 == 0 ? 0 : 200));
}

TEST_CASE("when all elements are bad, the first is named") {
  const int64 size = test::goes_large() ? 1 << 26 : 1 << 14;
  const auto coins = make_random_iterator<thrand::bernoulli>(thrand::key{1}, 2.);
  CHECK_THROWS_WITH(thrust::count(exec(), coins + 5, coins + size, true),
                    "thrand::bernoulli: p must be from 0 to 1, at element 5");
}
