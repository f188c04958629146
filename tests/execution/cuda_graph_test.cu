// Capture into CUDA graphs, and replay.
#include "support/cuda/blocking_stream.hpp"
#include "support/cuda/graph.hpp"
#include "support/support.hpp"

namespace {

using doctest::Contains;
using test::cuda_graph;
using thrand::exec_policy;

constexpr int n = 100'000;

template <class Key>
auto normals(const Key& key) {
  return make_random_iterator(key, thrand::normal<float>{});
}

__global__ void draw(thrand::device_key key, float* out) {
  *out = thrand::draws(key.get(), thrand::normal<float>{}, 7)();
}

}  // namespace

TEST_CASE("a fused transform is one kernel on the policy's stream, and empty input needs none") {
  thrand::uvector<float> v(n, exec());
  const auto z = normals(thrand::key{1});
  const cuda_graph fused{exec().stream(),
                         [&] { thrust::transform(exec(), z, z + n, v.begin(), test::square{}); }};
  CHECK(fused.operations() == 1);
  const cuda_graph empty{exec().stream(), [&] {
                           thrust::transform(exec(), z, z, v.begin(), test::square{});
                           thrust::reduce(exec(), z, z);
                           thrand::fill_2d(exec(), thrand::key{}, thrand::normal<float>{}, v.data(),
                                           0, 5, 5);
                           const thrand::uvector<float> none(z, z, exec());
                           thrand::uvector<float> copy(none, exec());
                           copy.shrink_to_fit();
                         }};
  CHECK(empty.operations() == 0);
}

TEST_CASE("each replay draws what the host generator would, also after a reseed") {
  thrand::device_generator generator{42, exec()};
  thrand::uvector<float> values(n, exec());
  thrand::scalar<float> sum{exec()}, from_kernel{exec()};
  const cuda_graph step{exec().stream(), [&] {
                          const auto z = normals(generator.key());
                          thrust::copy_n(exec(), z, n, values.begin());
                          thrand::reduce_into(exec(), z, z + n, sum);
                          draw<<<1, 1, 0, exec().stream()>>>(generator.key(), from_kernel.data());
                          generator.advance(exec());
                        }};
  const auto replays_follow = [&](thrand::generator host) {
    for (int i = 0; i < 3; ++i) {
      step.replay();
      const thrand::key key = host.next();
      CHECK((values.to_host() == test::one_by_one(normals(key), n)));
      CHECK(sum.get() == thrust::reduce(thrust::host, normals(key), normals(key) + n));
      CHECK(from_kernel.get() == thrand::draws(key, thrand::normal<float>{}, 7)());
    }
  };
  replays_follow(thrand::generator{42});
  generator.reseed(exec(), 7);
  replays_follow(thrand::generator{7});
  CHECK_THROWS_WITH_AS(*normals(generator.key()), Contains("only on the device"), std::logic_error);
}

TEST_CASE("a captured decoding step fills rows and picks from them afresh at each replay") {
  constexpr int rows = 4;
  thrand::device_generator generator{42, exec()};
  thrand::uvector<float> logits(n, exec());
  thrand::uvector<int> picks(rows, exec());
  const auto decode = [&](const auto& key) {
    const auto matrix = logits | thrand::views::rows(n / rows);
    thrand::fill_rows(exec(), key, thrand::normal<float>{}, matrix);
    thrand::categorical(exec(), key, matrix, picks);
  };
  const cuda_graph step{exec().stream(), [&] {
                          decode(generator.key());
                          generator.advance(exec());
                        }};
  thrand::generator host{42};
  for (int i = 0; i < 3; ++i) {
    step.replay();
    const std::vector<int> replayed = picks.to_host();
    decode(host.next());
    CHECK(replayed == picks.to_host());
  }
}

TEST_CASE("a capture forks, and makes vectors on the driver's pool or an arena") {
  const auto z = normals(thrand::key{1});
  thrand::uvector<char> buffer(1 << 22, exec());
  const thrand::arena_resource arena{buffer.data(), buffer.size()};
  const thrand::stream_pool streams{2};
  for (const auto resource : {thrand::default_resource(), thrand::resource_ref{arena}}) {
    auto sums = test::filled(2, 0.f);
    const cuda_graph both{exec().stream(), [&] {
                            thrand::fork(exec().stream(), streams);
                            for (int i = 0; i < 2; ++i) {
                              const exec_policy policy{streams[i], resource};
                              thrand::uvector<float> v(z + i, z + n, policy);
                              v.reserve(std::size_t{2} * n);
                              thrand::reduce_into(policy, v.begin(), v.end(), sums.begin() + i);
                            }
                            thrand::join(exec().stream(), streams);
                          }};
    both.replay();
    both.replay();
    CHECK(sums.to_host() == std::vector{thrust::reduce(thrust::host, z, z + n),
                                        thrust::reduce(thrust::host, z + 1, z + n)});
  }
}

TEST_CASE("what cannot be captured throws, and leaves the capture whole") {
  thrand::pool_resource pool;
  thrand::device_resource plain;
  thrand::scalar<int> value{1, exec()};
  const auto make_on = [](thrand::resource_ref resource) {
    return thrand::uvector<int>(1, exec_policy{exec().stream(), resource});
  };
  const cuda_graph step{
      exec().stream(), [&] {
        CHECK_THROWS_WITH_AS(make_on(pool), Contains("pool_resource cannot"), std::logic_error);
        CHECK_THROWS_WITH_AS(make_on(plain), Contains("device_resource cannot"), std::logic_error);
        CHECK_THROWS_WITH_AS(static_cast<void>(value.get()), Contains("captured"),
                             std::logic_error);
        CHECK_THROWS_WITH_AS(thrand::uvector<int>({1, 2}, exec()), Contains("captured"),
                             std::logic_error);
        const auto z = normals(thrand::key{1});
        CHECK_THROWS_WITH_AS(thrust::reduce(exec(), z, z + n), Contains("captured"),
                             std::logic_error);
        value.set(2);
      }};
  CHECK(value.get() == 1);
  step.replay();
  CHECK(value.get() == 2);
}

TEST_CASE("other streams go on using a pool while one is captured") {
  const thrand::stream captured, other;
  thrand::pool_resource pool;
  thrand::scalar<int> value{1, exec_policy{captured, pool}};
  static_cast<void>(thrand::uvector<char>(1000, exec_policy{captured, pool}));
  const cuda_graph step{captured, [&] {
                          value.set(2);
                          thrand::uvector<int> v({3}, exec_policy{other, pool});
                          v.resize(1 << 22);
                          CHECK(v.element(0) == 3);
                          const auto z = normals(thrand::key{1});
                          CHECK(thrust::reduce(exec_policy{other, pool}, z, z + n) ==
                                thrust::reduce(thrust::host, z, z + n));
                        }};
  CHECK(step.operations() == 1);
  step.replay();
  CHECK(value.get() == 2);
}

TEST_CASE("a blocking stream is captured with objects that were made outside it") {
  const test::blocking_stream stream;
  const exec_policy policy{stream};
  thrand::device_generator generator{42, exec_policy{}};
  thrand::scalar<float> sum{exec()};
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  const cuda_graph step{stream, [&] {
                          generator.advance(policy);
                          sum.set_stream(stream);
                          const auto z = normals(generator.key());
                          thrand::reduce_into(policy, z, z + n, sum);
                        }};
  step.replay();
  thrand::generator host{42};
  host.next();
  const auto z = normals(host.next());
  CHECK(sum.get() == thrust::reduce(thrust::host, z, z + n));
}
