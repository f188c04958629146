// thrand's consumers under Thrust's own policies.
#include "support/support.hpp"

#include <thrust/execution_policy.h>

#include <span>

namespace {

namespace views = thrand::views;

constexpr int64 n = 20011;
constexpr thrand::key key{9};
const thrand::normal<float> normal;

auto normals() { return views::random(key, normal, n); }

struct positive {
  THRAND_HOST_DEVICE bool operator()(float x) const { return x > 0; }
};

template <class Array>
std::vector<float> on_host(const Array& array) {
  if constexpr (requires { array.to_host(); }) {
    return array.to_host();
  } else {
    return array;
  }
}

// What the consumers give, in one list. `room` is an array that the policy can reach.
template <class Policy, class Array>
std::vector<double> results(const Policy& policy, Array room) {
  const auto z = normals();
  const auto kept = z | views::filter(positive{});
  std::vector<double> found{thrand::sum(policy, z).get(),
                            static_cast<double>(thrand::count(policy, kept).get()),
                            thrand::moments(policy, kept | views::take(99)).get().variance(),
                            thrand::reduce(policy, z, 1.0).get(),
                            thrand::sum(policy, z, thrand::shard{n, 1, 2}).get().subtrees[0]};
  const auto note = [&](const auto& values) {
    found.insert(found.end(), values.begin(), values.end());
  };
  note(thrand::histogram(policy, z, 10, -1, 1).to_host());
  thrand::fill(policy, key.fold_in(1), normal, room);
  found.push_back(static_cast<double>(thrand::copy(policy, kept, room).get()));
  note(on_host(room));
  thrand::inclusive_scan(policy, room, room);
  thrand::reduce_into(policy, z.begin(), z.end(), room.begin());
  note(on_host(room));
  return found;
}

}  // namespace

TEST_CASE("consumers give the same bits under Thrust's policies") {
  const auto z = normals();
  const auto wanted = results(exec(), thrand::uvector<float>(n, exec()));
  CHECK(results(thrust::device, thrand::uvector<float>(n, exec())) == wanted);
  CHECK(results(thrust::host, std::vector<float>(n)) == wanted);
  CHECK(thrand::sum(thrust::seq, z).get() == wanted[0]);
  CHECK(thrand::to_uvector(thrust::device, z).to_host() == test::one_by_one(z.begin(), n));
}

TEST_CASE("fill gives a container, a span or a view the first elements of a sequence") {
  const auto z = normals();
  auto v = test::filled(n + 2, 7.f);
  auto wanted = test::one_by_one(z.begin(), n + 2);
  thrand::fill(exec(), key, normal, v);
  CHECK(v.to_host() == wanted);

  thrand::fill(exec(), key, normal, v | views::slice(1, n + 1));
  std::copy_n(z.begin(), n, wanted.begin() + 1);
  CHECK(v.to_host() == wanted);

  std::vector<float> few(3, 7.f);
  thrand::fill(thrust::host, key, normal, std::span{few}.first(2));
  CHECK(few == std::vector{z[0], z[1], 7.f});
  CHECK(thrand::sum(thrust::host, thrand::view{few.begin(), 3} | views::slice(2, 3)).get() == 7);
}

#ifdef __CUDACC__
TEST_CASE("a consumer's result follows the stream of Thrust's policy") {
  const auto z = normals();
  const thrand::stream other{thrand::non_blocking};
  const auto total = thrand::sum(thrust::cuda::par_nosync.on(other), z);
  CHECK(total.stream() == thrand::stream_ref{other});
  CHECK(total.get() == thrand::sum(exec(), z).get());
}

TEST_CASE("a consumer has ended when it returns under a policy that blocks") {
  const thrand::stream other{thrand::non_blocking};
  thrand::scalar<float> total{thrand::exec_policy{other}};
  thrand::sum(thrust::cuda::par.on(other), views::random(key, normal, 4096), total);
  CHECK(cudaStreamQuery(other) == cudaSuccess);
}
#endif
