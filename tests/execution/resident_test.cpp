// Results and generators that stay on the device.
#include "support/support.hpp"

#include <thrust/device_vector.h>

namespace {

using doctest::Contains;

constexpr thrand::normal<float> normal{};

struct draw_twice {
  thrand::device_key key;

  THRAND_HOST_DEVICE float operator()(int64 id) const {
    auto next = thrand::draws(key.get(), thrand::normal<float>{}, id);
    next();
    return next();
  }
};

template <class Key>
std::vector<float> normals(const Key& key, int64 start = 0) {
  return test::by_packets(make_random_iterator(key, normal) + start, 5000);
}

}  // namespace

TEST_CASE("a reduction into a scalar has the bits of one to the host, for stored data too") {
  const auto z = make_random_iterator(thrand::key{1}, normal) + 1;
  const thrand::uvector<float> stored(z, z + 1'000'003, exec());
  thrand::scalar<float> sum{exec()};
  for (const int64 n : {0, 1, 1000, 1'000'003}) {
    CAPTURE(n);
    const float expected = thrust::reduce(thrust::host, z, z + n, 0.25f);
    thrand::reduce_into(exec(), z, z + n, sum, 0.25f);
    CHECK(sum.get() == expected);
    sum.set(0);
    thrand::reduce_into(exec(), stored.begin(), stored.begin() + n, sum, 0.25f);
    CHECK(sum.get() == expected);
  }
}

TEST_CASE("a reduction goes into an element of an array, or a scalar on another stream") {
  const auto z = make_random_iterator(thrand::key{1}, normal);
  const double expected =
      thrust::transform_reduce(thrust::host, z, z + 99'999, test::square{}, 0.0, cuda::std::plus{});
  auto sums = test::filled(3, -1.0);
  const thrand::stream other;
  thrand::scalar<double> sum{thrand::exec_policy{other}};
  thrand::transform_reduce_into(exec(), z, z + 99'999, sums.begin(), test::square{});
  thrand::transform_reduce_into(exec(), z, z + 99'999, sums.data() + 2, test::square{});
  thrand::transform_reduce_into(exec(), z, z + 99'999, sum, test::square{});
  thrust::device_vector<double, thrand::allocator<double>> theirs(1, exec());
  thrand::transform_reduce_into(exec(), z, z + 99'999, theirs.begin(), test::square{});
  CHECK(thrand::uvector<double>(theirs, exec()).element(0) == expected);
  CHECK(sum.get() == expected);
  CHECK(sums.to_host() == std::vector{expected, -1.0, expected});

  CHECK_THROWS_WITH_AS(thrand::transform_reduce_into(exec(), z + 1, z, sum, test::square{}),
                       Contains("ends before"), std::invalid_argument);
  double* const nowhere = nullptr;
  CHECK_THROWS_WITH_AS(thrand::transform_reduce_into(exec(), z, z, nowhere, test::square{}),
                       Contains("nowhere"), std::invalid_argument);
}

TEST_CASE("a device generator gives the keys of a host generator") {
  thrand::generator host{42};
  thrand::device_generator device{42, exec()};
  for (int i = 0; i < 3; ++i) {
    const thrand::key key = host.next();
    CHECK(normals(device.key()) == normals(key));
    CHECK(normals(device.key(), (int64{4} << 32) - 7) == normals(key, (int64{4} << 32) - 7));
    device.advance(exec());
  }
  CHECK(to_string(thrand::generator{device.state()}) == to_string(host));

  const thrand::device_generator resumed{host.state(), exec()};
  CHECK(normals(resumed.key()) == normals(host.next()));
  device.reseed(exec(), 7);
  CHECK(normals(device.key()) == normals(thrand::generator{7}.next()));
}

TEST_CASE("a device key splits, folds in, and serves functors, matrices and Thrust's own calls") {
  const thrand::device_generator device{42, exec()};
  const thrand::key key = thrand::generator{42}.next();
  CHECK(normals(device.key().split<3>()[2].fold_in(-1, 5)) ==
        normals(key.split<3>()[2].fold_in(-1, 5)));
  CHECK(normals(device.key().fold_in("dropout", 2)) == normals(key.fold_in("dropout", 2)));
  CHECK(normals(device.key().fold_in(std::string{"noise"})) == normals(key.fold_in("noise")));

  auto expected = thrand::draws(key, normal, 9);
  expected();
  CHECK(test::tabulated<float>(10, draw_twice{device.key()}).element(9) == expected());

  thrand::uvector<float> v(5000, exec());
  thrand::fill_2d(exec(), device.key(), normal, v.data(), 100, 50, 50);
  CHECK(v.to_host() == normals(key));

  const auto z = make_random_iterator(device.key(), normal);
  CHECK(test::tabulated<float>(1, [z] THRAND_HOST_DEVICE(int64) { return z[4999]; }).element(0) ==
        normals(key).back());
}
